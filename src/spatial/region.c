/* As in culling, floats settle the clear cases and doubles the rest. */
#include "region.h"

#include "buffer_order.h"
#include "instance_box.h"
#include "quad.h"
#include "traversal.h"

typedef struct region_search {
  const ib_buffer *buffer;
  const region_query *query;
  mesh_set meshes;
  uint32_t layer_mask;
  vector *found;

  /* The same, four times over. */
  quad_mesh mesh;
  f32x4 min[3], max[3], radius, mesh_offset;
} region_search;

INLINE bool touches_region(const region_query *query, const float *record, bool rotated,
                           const mesh_shape *mesh) {
  const box3 *region = &query->box;
  if (query->as_boxes) {
    const instance_box box = ib_instance_box(record, rotated, &mesh->box);
    return query->radius > 0 ? ib_box_touches_sphere(&box, region->min, query->radius)
                             : ib_box_touches_box(&box, region);
  }
  double gaps[3];
  record_place(record, rotated, mesh->center, gaps);
  const double reach = query->radius + mesh->radius * record_point(record)[SIZE];
  for (int axis = 0; axis < 3; axis++) {
    gaps[axis] =
        greater(0, greater(region->min[axis] - gaps[axis], gaps[axis] - region->max[axis]));
    if (gaps[axis] > reach) return false; /* even if its square would vanish */
  }
  return sqrt(dot3(gaps, gaps)) <= reach;
}

/* There must be room in `found`. */
static void search_exactly(region_search *self, uint32_t index) {
  const ib_buffer *buffer = self->buffer;
  const float *record = store_record(&buffer->store, index);
  if (!(store_layers(&buffer->store, index) & self->layer_mask)) return;
  const mesh_shape *mesh = mesh_of(&self->meshes, &buffer->store, index);
  if (mesh_exists(mesh) && record_is_valid(record, buffer->rotated) &&
      touches_region(self->query, record, buffer->rotated, mesh))
    ((uint32_t *)self->found->items)[self->found->count++] = index;
}

/* How far points lie outside the region, or inside it if negative, give or take `slack`. Along each
 * axis, `lows` are tried against the box's lower side and `highs` against its upper. */
typedef struct quad_distance {
  f32x4 distance, slack;
} quad_distance;

INLINE quad_distance distance_outside(const region_search *self, const f32x4 lows[3],
                                      const f32x4 highs[3]) {
  f32x4 gaps[3];
  f32x4 inside = splat(-INFINITY);
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    const f32x4 gap = max4(self->min[axis] - lows[axis], highs[axis] - self->max[axis]);
    inside = max4(inside, gap);
    gaps[axis] = max4(gap, splat(0));
  }
  const f32x4 outside = sqrt4(dot4(gaps, gaps));
  return (quad_distance){outside + min4(inside, splat(0)) - self->radius,
                         (outside + self->radius) * FLOAT_SLACK};
}

/* Returns the spheres among `*bits` that are in doubt, and leaves there those that surely touch. */
INLINE uint32_t test_spheres(const region_search *self, const quad *four, uint32_t *bits) {
  const quad_distance to = distance_outside(self, four->center, four->center);
  const f32x4 gap = to.distance - four->radius;
  const uint32_t doubt = *bits & ~lanes(abs4(gap) > to.slack + four->slack);
  *bits &= ~doubt & lanes((i32x4)gap);
  return doubt;
}

INLINE void region_test_node(void *query, const index_node *node, uint32_t note,
                             node_verdict *verdict) {
  const region_search *self = query;
  (void)note;
  uint32_t outside = 0;
  uint32_t inside = 0;
  for (uint32_t first = 0; first < FAN_OUT; first += 4) {
    const f32x4 size = load4(node->max[SIZE] + first);
    f32x4 min[3];
    f32x4 max[3];
    f32x4 magnitude = size * self->mesh.reach;
    UNROLLED for (int axis = 0; axis < 3; axis++) {
      min[axis] = load4(node->min[axis] + first);
      max[axis] = load4(node->max[axis] + first);
      magnitude += max4(-min[axis], max[axis]);
    }
    const f32x4 slack = magnitude * FLOAT_SLACK + LEAST_SLACK;
    const quad_distance nearest = distance_outside(self, max, min);
    const quad_distance furthest = distance_outside(self, min, max);
    outside |= lanes(nearest.distance > size * self->mesh.reach + slack + nearest.slack) << first;
    inside |= lanes(-furthest.distance > size * self->mesh_offset + slack + furthest.slack)
              << first;
    store_indices(verdict->notes + first, (i32x4){0});
  }
  verdict->touched = children_in_layers(node->any_layers, self->layer_mask) & ~outside;
  /* With kinds, each instance must be asked whether it has a mesh. */
  if (self->meshes.by_kind) inside = 0;
  verdict->inside = children_in_layers(node->all_layers, self->layer_mask) & inside;
}

INLINE bool region_visit_leaf(void *query, const cluster *parent, uint32_t leaf, bool inside,
                              uint32_t note) {
  region_search *self = query;
  (void)note;
  const leaf_view view = cluster_leaf(parent, leaf);
  if (!vector_reserve(self->found, self->found->count + MAX_LEAF + 4, sizeof(uint32_t)))
    return false;
  for (uint32_t first = 0; first < view.count; first += 4) {
    uint32_t bits = first_lanes(view.count - first);
    if (!inside) {
      bits &= bytes_sharing_bits(wasm_v128_load32_zero(view.layers + first), self->layer_mask);
      const quad four = quad_of_points(view.points + first, &self->mesh, self->mesh_offset);
      uint32_t doubt = test_spheres(self, &four, &bits);
      if (self->meshes.by_kind || self->query->as_boxes) {
        doubt |= bits;
        bits = 0;
      }
      for (; doubt; doubt &= doubt - 1) {
        search_exactly(self, view.indices[first + (uint32_t)__builtin_ctz(doubt)]);
      }
    }
    append_lanes(self->found, load_indices(view.indices + first), bits);
  }
  return true;
}

static bool search_by_scan(region_search *self) {
  const record_store *store = &self->buffer->store;
  self->found->count = 0;
  for (uint32_t first = 0; first < store->count; first += 4) {
    uint32_t bits = first_lanes(store->count - first);
    if (bits == ALL_LANES) {
      quad four;
      quad_load(&four, consecutive_rows(store_record(store, first), store->stride),
                self->buffer->rotated, &self->mesh);
      const uint32_t doubt = test_spheres(self, &four, &bits);
      bits |= doubt;
    }
    if (bits && !vector_reserve(self->found, self->found->count + 4, sizeof(uint32_t)))
      return false;
    for (; bits; bits &= bits - 1) search_exactly(self, first + (uint32_t)__builtin_ctz(bits));
  }
  return true;
}

bool ib_find_in_region(ib_buffer *buffer, const region_query *query, uint32_t layer_mask,
                       vector *out) {
  *out = (vector){0};
  region_search self;
  self.buffer = buffer;
  self.query = query;
  self.meshes = ib_mesh_set(&query->meshes);
  self.layer_mask = layer_mask;
  self.found = out;
  self.mesh = quad_mesh_around(&self.meshes);
  self.radius = splat(query->radius);
  self.mesh_offset = splat(self.meshes.by_kind ? 0 : self.meshes.common.offset);
  for (int axis = 0; axis < 3; axis++) {
    self.min[axis] = splat(query->box.min[axis]);
    self.max[axis] = splat(query->box.max[axis]);
  }

  index_tree *tree = ib_index_begin(&buffer->index, &buffer->store, buffer->rotated, 1);
  const traversal_shape region = {region_test_node, region_visit_leaf, NULL};
  const bool answered =
      tree && traverse(&tree_root(tree)->node, 0, region, &self) && ib_sort_indices(tree, out);
  ib_index_end();
  if (answered || search_by_scan(&self)) return true;
  ib_vector_release(out);
  return false;
}
