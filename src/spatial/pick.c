/* Floats rule out the nodes and the spheres that a ray surely misses. Doubles decide the rest. */
#include "pick.h"

#include "quad.h"
#include "traversal.h"

typedef struct picker {
  const ib_buffer *buffer;
  ray3 ray;
  mesh_set meshes;
  uint32_t layer_mask;
  double limit;    /* shrinks to the nearest hit, unless all are wanted */
  int32_t nearest; /* an index, or PICK_MISSED */
  vector *all;
  bool out_of_memory;

  /* The same, four times over. The origin is a float and the rest of the double, so that a ray far
   * from the world's origin is as precise as one near it. */
  quad_mesh mesh;
  f32x4 origin[3], origin_rest[3], origin_slack;
  f32x4 direction[3], inverse_direction[3];
} picker;

/* Turns the ray into the instance's frame and leaves the scale on the box, so a flat instance
 * divides nothing by zero. A mere point is not turned, so all those at one place are met alike. */
static double distance_to(const picker *self, const float *record, const mesh_shape *mesh) {
  const box3 box = ib_record_scaled_box(record, &mesh->box);
  ray3 local = self->ray;
  for (int axis = 0; axis < 3; axis++) local.origin[axis] -= record[POSITION + axis];
  if (self->buffer->rotated && record_point(record)[SIZE] * mesh_reach(mesh) > 0) {
    double rotation[3][3];
    ib_record_rotation(record, true, rotation);
    const ray3 unturned = local;
    for (int axis = 0; axis < 3; axis++) {
      const double column[3] = {rotation[0][axis], rotation[1][axis], rotation[2][axis]};
      local.origin[axis] = dot3(column, unturned.origin);
      local.direction[axis] = dot3(column, unturned.direction);
    }
  }
  return ib_ray_enters(&local, &box);
}

static bool would_count(const picker *self, double distance, uint32_t index) {
  if (distance != self->limit) return distance < self->limit;
  return distance < INFINITY && index < (uint32_t)self->nearest;
}

static void pick_exactly(picker *self, uint32_t index) {
  const record_store *store = &self->buffer->store;
  const float *record = store_record(store, index);
  if (!(store_layers(store, index) & self->layer_mask)) return;
  const mesh_shape *mesh = mesh_of(&self->meshes, store, index);
  if (!mesh_exists(mesh) || !record_is_valid(record, self->buffer->rotated)) return;
  const double distance = distance_to(self, record, mesh);
  if (!would_count(self, distance, index)) return;
  if (self->all) {
    vector *all = self->all;
    self->out_of_memory |= !vector_reserve(all, all->count + 1, sizeof(instance_hit));
    if (!self->out_of_memory)
      ((instance_hit *)all->items)[all->count++] = (instance_hit){distance, index};
  } else {
    self->limit = distance;
    self->nearest = (int32_t)index;
  }
}

INLINE f32x4 from_origin(const picker *self, f32x4 coordinates, int axis) {
  return (coordinates - self->origin[axis]) - self->origin_rest[axis];
}

/* A bit for each of four spheres that the ray's line may meet. */
INLINE uint32_t line_may_meet(const picker *self, const f32x4 center[3], f32x4 radius) {
  const f32x4 *d = self->direction;
  const f32x4 to[3] = {from_origin(self, center[0], 0), from_origin(self, center[1], 1),
                       from_origin(self, center[2], 2)};
  const f32x4 across[3] = {to[1] * d[2] - to[2] * d[1], to[2] * d[0] - to[0] * d[2],
                           to[0] * d[1] - to[1] * d[0]};
  const f32x4 magnitude = abs4(to[0]) + abs4(to[1]) + abs4(to[2]) + radius;
  const f32x4 reach = radius + magnitude * FLOAT_SLACK + self->origin_slack;
  return lanes(dot4(across, across) > reach * reach) ^ ALL_LANES;
}

/* Passes over fours of records that are surely missed, and returns where it stopped. */
INLINE uint32_t skip_misses(const picker *self, uint32_t first, uint32_t end) {
  const uint32_t stride = self->buffer->store.stride;
  const bool rotated = self->buffer->rotated;
  const float *records = store_record(&self->buffer->store, first);
  for (; first + 4 <= end; first += 4, records += 4 * stride) {
    quad four;
    quad_load(&four, consecutive_rows(records, stride), rotated, &self->mesh);
    if (line_may_meet(self, four.center, four.radius + four.slack)) break;
  }
  return first;
}

static void pick_by_scan(picker *self) {
  for (uint32_t first = 0, end = self->buffer->store.count; first < end;) {
    first = skip_misses(self, first, end);
    for (const uint32_t stop = least_of(first + 4, end); first < stop; first++) {
      pick_exactly(self, first);
    }
  }
}

/* The slab test, on each child's box grown by the reach of its largest instance. */
INLINE void ray_test_node(void *query, const index_node *node, uint32_t note,
                          node_verdict *verdict) {
  const picker *self = query;
  (void)note;
  *verdict = (node_verdict){0};
  for (uint32_t first = 0; first < FAN_OUT; first += 4) {
    const f32x4 reach = load4(node->max[SIZE] + first) * self->mesh.reach;
    f32x4 low[3];
    f32x4 high[3];
    f32x4 magnitude = reach;
    UNROLLED for (int axis = 0; axis < 3; axis++) {
      low[axis] = from_origin(self, load4(node->min[axis] + first), axis);
      high[axis] = from_origin(self, load4(node->max[axis] + first), axis);
      magnitude += max4(abs4(low[axis]), abs4(high[axis]));
    }
    const f32x4 margin = reach + magnitude * FLOAT_SLACK + self->origin_slack;
    f32x4 enters = splat(0);
    f32x4 leaves = splat(INFINITY);
    UNROLLED for (int axis = 0; axis < 3; axis++) {
      const f32x4 one = (low[axis] - margin) * self->inverse_direction[axis];
      const f32x4 other = (high[axis] + margin) * self->inverse_direction[axis];
      enters = max4(enters, min4(one, other));
      leaves = min4(leaves, max4(one, other));
    }
    /* Near overflow, floats rule nothing out. */
    const i32x4 trusted = margin < splat(1e30);
    store4(verdict->distances + first, (f32x4)((i32x4)enters & trusted));
    verdict->touched |= lanes((enters <= leaves) | ~trusted) << first;
  }
  verdict->touched &= children_in_layers(node->any_layers, self->layer_mask);
}

/* A pool of instances parked at one point has one distance, and only its lowest index can win. */
static bool parked_pool_may_count(const picker *self, const index_node *node, uint32_t child) {
  box3 box;
  for (int axis = 0; axis < 3; axis++) {
    box.min[axis] = box.max[axis] = node->min[axis][child];
    if (node->min[axis][child] != node->max[axis][child]) return true;
  }
  return would_count(self, ib_ray_enters(&self->ray, &box), node->lowest[child]);
}

INLINE bool ray_still_wants(void *query, const index_node *node, uint32_t child, float distance) {
  const picker *self = query;
  if (!would_count(self, distance, node->lowest[child])) return false;
  return node->max[SIZE][child] * mesh_reach(&self->meshes.common) > 0 ||
         parked_pool_may_count(self, node, child);
}

INLINE bool ray_visit_leaf(void *query, const cluster *parent, uint32_t leaf, bool inside,
                           uint32_t note) {
  picker *self = query;
  (void)inside;
  (void)note;
  const leaf_view view = cluster_leaf(parent, leaf);
  for (uint32_t first = 0; first < view.count; first += 4) {
    f32x4 points[4];
    load_columns(points, consecutive_rows((const float *)(view.points + first), 4), 0);
    uint32_t bits = line_may_meet(self, points, points[SIZE] * self->mesh.reach);
    for (bits &= first_lanes(view.count - first); bits; bits &= bits - 1) {
      pick_exactly(self, view.indices[first + (uint32_t)__builtin_ctz(bits)]);
    }
  }
  return !self->out_of_memory;
}

static void prepare_picker(picker *self, const ib_buffer *buffer, const pick_query *query,
                           uint32_t layer_mask) {
  const mesh_set meshes = ib_mesh_set(&query->meshes);
  *self = (picker){
      .buffer = buffer,
      .ray = query->ray,
      .meshes = meshes,
      .layer_mask = layer_mask,
      .limit = query->distance,
      .nearest = PICK_MISSED,
      .mesh = quad_mesh_around(&meshes),
      .origin_slack = splat(LEAST_SLACK),
  };
  for (int axis = 0; axis < 3; axis++) {
    const double origin = query->ray.origin[axis];
    const double direction = query->ray.direction[axis];
    self->origin[axis] = splat(origin);
    self->origin_rest[axis] = splat(origin - self->origin[axis][0]);
    self->origin_slack += abs4(self->origin[axis]) * (float)DOUBLE_SLACK;
    self->direction[axis] = splat(direction);
    /* Nudged off zero by far less than the slack, so that no product is 0 times infinity. */
    self->inverse_direction[axis] = splat(1 / (fabs(direction) < 1e-20 ? 1e-20 : direction));
  }
}

static void cast_ray(picker *self, ib_buffer *buffer) {
  const index_tree *tree = ib_index_begin(&buffer->index, &buffer->store, buffer->rotated, 1);
  const traversal_shape ray = {ray_test_node, ray_visit_leaf, ray_still_wants};
  const bool answered = tree && traverse(&tree_root(tree)->node, 0, ray, self);
  ib_index_end();
  if (answered) return;
  /* If the hits found no room, the trees can now give up theirs. */
  if (self->all) self->all->count = 0;
  self->out_of_memory = false;
  pick_by_scan(self);
}

int32_t ib_pick(ib_buffer *buffer, pick_query *query, uint32_t layer_mask) {
  picker self;
  prepare_picker(&self, buffer, query, layer_mask);
  cast_ray(&self, buffer);
  query->distance = self.limit;
  return self.nearest;
}

bool ib_pick_all(ib_buffer *buffer, const pick_query *query, uint32_t layer_mask, vector *out) {
  picker self;
  prepare_picker(&self, buffer, query, layer_mask);
  *out = (vector){0};
  self.all = out;
  cast_ray(&self, buffer);
  if (self.out_of_memory) ib_vector_release(out);
  return !self.out_of_memory;
}
