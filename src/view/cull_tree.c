/* Culls through the index, in four steps. Each leaves to the next what it cannot be sure of:
 *
 * 1. Nodes. A leaf that is wholly in view and at one level has its indices copied unread.
 * 2. The points in the other leaves. A point lacks the instance's rotation, so a mesh that is off
 *    its origin could have its centre anywhere within that offset.
 * 3. The records of the doubtful, in floats, and in batches so that their cache misses overlap.
 * 4. Those records in doubles. */
#include "../spatial/traversal.h"
#include "culler.h"

enum { DOUBT_BATCH = 128 };

typedef struct tree_culler {
  culler base;
  quad_planes absolute_planes;
  f32x4 mesh_offset;
  vector doubtful; /* over `doubtful_indices` */
  uint32_t doubtful_indices[DOUBT_BATCH + MAX_LEAF + 4];
} tree_culler;

/* A node's note holds its span of levels, and a bit for each plane that it is not wholly inside.
 * Two more bits say that it may cross the limits of detail_rules, and may be partly hidden. */
enum {
  LAST_LEVEL_SHIFT = 11,
  LEVEL_MASK = (1 << LAST_LEVEL_SHIFT) - 1,
  PLANES_SHIFT = 22,
  ALL_PLANES = (1 << FRUSTUM_PLANES) - 1,
  CROSSES_LIMITS = 1 << FRUSTUM_PLANES,
  MAY_HIDE = CROSSES_LIMITS << 1,
};

INLINE level_span span_in_note(uint32_t note) {
  return (level_span){note & LEVEL_MASK, note >> LAST_LEVEL_SHIFT & LEVEL_MASK};
}

/* Four children of a node. */
typedef struct quad_boxes {
  f32x4 center[3], half[3];
  f32x4 least_size, size, slack;
} quad_boxes;

INLINE quad_boxes load_boxes(const culler *self, const index_node *node, uint32_t first) {
  quad_boxes boxes = {.least_size = load4(node->min[SIZE] + first),
                      .size = load4(node->max[SIZE] + first)};
  f32x4 magnitude = boxes.size * self->mesh.reach;
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    const f32x4 low = load4(node->min[axis] + first) * 0.5F;
    const f32x4 high = load4(node->max[axis] + first) * 0.5F;
    boxes.center[axis] = low + high;
    boxes.half[axis] = high - low;
    magnitude += abs4(boxes.center[axis]) + boxes.half[axis];
  }
  boxes.slack = magnitude * FLOAT_SLACK + LEAST_SLACK;
  return boxes;
}

/* Returns the boxes that are outside one of these planes, and gives the planes that cross each. */
INLINE i32x4 boxes_outside(const tree_culler *self, const quad_boxes *boxes, uint32_t planes,
                           i32x4 *crossing) {
  const quad_mesh *mesh = &self->base.mesh;
  /* A sphere that holds its instance's position is in view if that is. */
  const f32x4 inner_margin =
      boxes->size * max4(splat(0), self->mesh_offset - mesh->radius) + boxes->slack;
  f32x4 most = splat(INFINITY);
  for (; planes; planes &= planes - 1) {
    const int plane = __builtin_ctz(planes);
    const f32x4 *normal = self->base.planes.of[plane];
    const f32x4 depth = dot4(normal, boxes->center) + normal[3];
    const f32x4 spread = dot4(self->absolute_planes.of[plane], boxes->half);
    *crossing |= ~(i32x4)(depth - spread > inner_margin) & (i32x4)wasm_i32x4_splat(1 << plane);
    most = min4(most, depth + spread);
  }
  return -most > boxes->size * mesh->reach + boxes->slack;
}

INLINE interval distance_to_boxes(const tree_culler *self, const quad_boxes *boxes) {
  const culler *base = &self->base;
  f32x4 nearest[3];
  f32x4 furthest[3];
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    const f32x4 from_eye = abs4(boxes->center[axis] - base->eye[axis]);
    nearest[axis] = max4(splat(0), from_eye - boxes->half[axis]) * base->units[axis];
    furthest[axis] = (from_eye + boxes->half[axis]) * base->units[axis];
  }
  const f32x4 far = sqrt4(dot4(furthest, furthest));
  const f32x4 slack = distance_slack(base, far, boxes->slack + boxes->size * self->mesh_offset);
  return (interval){sqrt4(dot4(nearest, nearest)) - slack, far + slack};
}

/* Narrows a span of levels for each box. Returns those that are beyond the limits of detail_rules,
 * and notes those that may be. */
INLINE i32x4 narrow_levels(const tree_culler *self, const quad_boxes *boxes, level_span span,
                           i32x4 *first, i32x4 *last, i32x4 *crossing) {
  const cull_rules *rules = self->base.rules;
  detail_verdict verdict = {.widened = distance_to_boxes(self, boxes)};
  if (rules->detail.in_use) {
    const interval radius = {boxes->least_size * self->base.mesh.radius,
                             boxes->size * splat(rules->meshes.largest_radius)};
    verdict = judge_detail(&self->base, verdict.widened, radius);
    *crossing |= ~verdict.within_limits & CROSSES_LIMITS;
  }
  /* A true comparison is -1. */
  for (uint32_t level = span.first; level < span.last; level++) {
    const f32x4 threshold = splat(rules->thresholds[level]);
    *first -= verdict.widened.least >= threshold;
    *last += verdict.widened.most < threshold;
  }
  return verdict.beyond_limits;
}

/* Drops the children that are hidden, and unsettles those that may be in part. */
static void test_occluders(const tree_culler *self, const index_node *node, node_verdict *verdict) {
  for (uint32_t first = 0; first < FAN_OUT; first += 4) {
    const uint32_t touched = verdict->touched >> first & ALL_LANES;
    if (!touched) continue;
    const quad_boxes points = load_boxes(&self->base, node, first);
    oriented_boxes boxes = {0};
    UNROLLED for (int axis = 0; axis < 3; axis++) {
      boxes.center[axis] = points.center[axis];
      boxes.half[axis] = points.half[axis] + points.size * self->base.mesh.reach + points.slack;
    }
    uint32_t in_front = 0;
    verdict->touched &=
        ~(ib_boxes_hidden(&self->base.occlusion, &boxes, touched, &in_front) << first);
    verdict->inside &= ~((ALL_LANES ^ in_front) << first);
    for (uint32_t lane = 0; lane < 4; lane++) {
      if (!(in_front >> lane & 1)) verdict->notes[first + lane] |= MAY_HIDE << PLANES_SHIFT;
    }
  }
}

INLINE void view_test_node(void *query, const index_node *node, uint32_t note,
                           node_verdict *verdict) {
  const tree_culler *self = query;
  const cull_rules *rules = self->base.rules;
  const level_span span = span_in_note(note);
  uint32_t dropped = 0;
  uint32_t settled = 0;
  for (uint32_t child = 0; child < FAN_OUT; child += 4) {
    const quad_boxes boxes = load_boxes(&self->base, node, child);
    i32x4 crossing = {0};
    dropped |= lanes(boxes_outside(self, &boxes, note >> PLANES_SHIFT & ALL_PLANES, &crossing))
               << child;
    i32x4 first = (i32x4){0} + (int32_t)span.first;
    i32x4 last = (i32x4){0} + (int32_t)span.last;
    if (span.first < span.last || note >> PLANES_SHIFT & CROSSES_LIMITS) {
      dropped |= lanes(narrow_levels(self, &boxes, span, &first, &last, &crossing)) << child;
    }
    dropped |= lanes(first == (int32_t)rules->level_count) << child;
    settled |= lanes((crossing == 0) & (first == last)) << child;
    store_indices(verdict->notes + child,
                  first | last << LAST_LEVEL_SHIFT | crossing << PLANES_SHIFT);
  }
  verdict->touched = children_in_layers(node->any_layers, rules->layer_mask) & ~dropped;
  verdict->inside = children_in_layers(node->all_layers, rules->layer_mask) & settled;
  if (note >> PLANES_SHIFT & MAY_HIDE) test_occluders(self, node, verdict);
}

/* Step 3, and then step 4. */
static bool test_doubtful(tree_culler *self) {
  const uint32_t count = self->doubtful.count;
  self->doubtful.count = 0;
  if (!count) return !self->base.out_of_memory;
  store_warm_records(&self->base.buffer->store, self->doubtful_indices, count);
  store_indices(self->doubtful_indices + count, (i32x4){0});
  return ib_culler_test_records(&self->base, self->doubtful_indices, count, false);
}

/* How far the centre of any of a leaf's spheres may be from where its point puts it. */
INLINE f32x4 leaf_slack(const tree_culler *self, const cluster *parent, uint32_t leaf) {
  const summary box = node_child(&parent->node, leaf);
  const f32x4 corner = max4(abs4(box.min), abs4(box.max));
  const f32x4 magnitude =
      splat(corner[0] + corner[1] + corner[2]) + corner[SIZE] * self->base.mesh.reach;
  return magnitude * FLOAT_SLACK + LEAST_SLACK + corner[SIZE] * self->mesh_offset;
}

/* A plane or a threshold. Points whose measure is below `low` are surely on one side of it, and
 * those above `high` on the other. */
typedef struct boundary {
  f32x4 terms[6]; /* a plane and the mesh's radius; or the eye and the units */
  f32x4 low, high;
} boundary;

/* Step 2 for the commonest leaf, which only one boundary runs through. `below` is used only for a
 * threshold. Everything is copied, so that it is not read again after every store. */
INLINE void split_leaf(tree_culler *self, leaf_view view, boundary edge, bool is_threshold,
                       vector *below, vector *above) {
  vector lists[2] = {*(is_threshold ? below : above), *above};
  for (uint32_t first = 0; first < view.count; first += 4) {
    f32x4 points[4];
    load_columns(points, consecutive_rows((const float *)(view.points + first), 4), 0);
    const f32x4 *terms = edge.terms;
    const f32x4 from_eye[3] = {(points[0] - terms[0]) * terms[3], (points[1] - terms[1]) * terms[4],
                               (points[2] - terms[2]) * terms[5]};
    const f32x4 measure = is_threshold ? dot4(from_eye, from_eye)
                                       : dot4(terms, points) + terms[3] + points[SIZE] * terms[4];
    const uint32_t bits = first_lanes(view.count - first);
    const uint32_t low_bits = lanes(measure < edge.low) & bits;
    const uint32_t high_bits = lanes(measure > edge.high) & bits;
    const i32x4 indices = load_indices(view.indices + first);
    if (is_threshold) append_lanes(&lists[0], indices, low_bits);
    append_lanes(&lists[1], indices, high_bits);
    const uint32_t doubt = bits ^ low_bits ^ high_bits;
    if (doubt) append_lanes(&self->doubtful, indices, doubt);
  }
  if (is_threshold) below->count = lists[0].count;
  above->count = lists[1].count;
}

/* False, having done nothing, if the leaf is not of that kind. */
INLINE bool split_if_simple(tree_culler *self, const cluster *parent, uint32_t leaf,
                            uint32_t note) {
  const culler *base = &self->base;
  const level_span span = span_in_note(note);
  const uint32_t planes = note >> PLANES_SHIFT;
  if ((uint32_t)__builtin_popcount(planes) + span.last - span.first != 1 ||
      span.last == base->rules->level_count ||
      (base->rules->detail.in_use && !(planes & ALL_PLANES)) ||
      !(parent->node.all_layers[leaf] & base->rules->layer_mask)) {
    return false;
  }
  const leaf_view view = cluster_leaf(parent, leaf);
  vector *kept = &base->kept[span.first];
  f32x4 slack = leaf_slack(self, parent, leaf);
  if (planes) {
    const f32x4 *plane = base->planes.of[__builtin_ctz(planes)];
    const boundary edge = {
        {plane[0], plane[1], plane[2], plane[3], base->mesh.radius}, -slack, slack};
    split_leaf(self, view, edge, false, NULL, kept);
    return true;
  }
  /* With one bound on the error for the whole leaf, distances can stay squared. */
  const f32x4 threshold = splat(base->rules->thresholds[span.first]);
  slack = distance_slack(base, threshold, slack);
  const bool may_overflow = !(threshold[0] < 1e18F && slack[0] < base->largest_unit[0] * 1e30F);
  if (may_overflow || !(slack[0] < threshold[0])) return false;
  const f32x4 *eye = base->eye;
  const f32x4 *units = base->units;
  const boundary edge = {{eye[0], eye[1], eye[2], units[0], units[1], units[2]},
                         (threshold - slack) * (threshold - slack),
                         (threshold + slack) * (threshold + slack)};
  split_leaf(self, view, edge, true, kept, kept + 1);
  return true;
}

/* Step 2 for any leaf. */
static void test_each_point(tree_culler *self, leaf_view view, uint32_t note) {
  culler *base = &self->base;
  const mesh_set *meshes = &base->rules->meshes;
  quad_mesh mesh = base->mesh;
  f32x4 offset = self->mesh_offset;
  for (uint32_t first = 0; first < view.count; first += 4) {
    uint32_t bits =
        first_lanes(view.count - first) &
        bytes_sharing_bits(wasm_v128_load32_zero(view.layers + first), base->rules->layer_mask);
    const i32x4 indices = load_indices(view.indices + first);
    if (meshes->by_kind) {
      uint32_t own[4];
      store_indices(own, indices & ((i32x4){0, 1, 2, 3} < (int32_t)(view.count - first)));
      bits &= quad_mesh_gather(&mesh, meshes, &base->buffer->store, own);
      offset = mesh.reach - mesh.radius;
    }
    const quad four = quad_of_points(view.points + first, &mesh, offset);
    uint32_t doubt =
        note >> PLANES_SHIFT & ALL_PLANES ? test_frustum(&base->planes, &four, &bits) : 0;
    if (note >> PLANES_SHIFT & MAY_HIDE) {
      /* Only its record has an instance's box. But if its position shows, so does that. */
      const f32x4 *at = four.center;
      doubt |= bits & (meshes->hold_origin ? ib_points_behind(&base->occlusion, at[0], at[1], at[2])
                                           : ALL_LANES);
      bits &= ~doubt;
    }
    doubt |= keep_by_rules(base, span_in_note(note), &four, indices, bits, false);
    if (doubt) append_lanes(&self->doubtful, indices, doubt);
  }
}

static bool test_points(tree_culler *self, const cluster *parent, uint32_t leaf, uint32_t note) {
  if (!ib_culler_reserve(&self->base, span_in_note(note), MAX_LEAF)) return false;
  if (note >> PLANES_SHIFT & MAY_HIDE || !split_if_simple(self, parent, leaf, note))
    test_each_point(self, cluster_leaf(parent, leaf), note);
  return self->doubtful.count < DOUBT_BATCH || test_doubtful(self);
}

/* Step 1. It writes sixteen at a time, and the spare room too: a loop whose length seldom changes
 * is never mispredicted. What it reads past the indices is still inside the cluster. */
INLINE void copy_leaf(uint32_t *to, const cluster *parent, uint32_t leaf) {
  const leaf_view view = cluster_leaf(parent, leaf);
  const uint32_t *end = to + view.capacity;
  if (parent->consecutive_leaves >> leaf & 1) {
    i32x4 indices = (i32x4){0, 1, 2, 3} + (int32_t)parent->node.lowest[leaf];
    for (; to < end; to += 16) {
      UNROLLED for (int k = 0; k < 16; k += 4, indices += 4) store_indices(to + k, indices);
    }
    return;
  }
  for (const uint32_t *from = view.indices; to < end; to += 16, from += 16) {
    UNROLLED for (int k = 0; k < 16; k += 4) store_indices(to + k, load_indices(from + k));
  }
}

INLINE bool view_visit_leaf(void *query, const cluster *parent, uint32_t leaf, bool inside,
                            uint32_t note) {
  tree_culler *self = query;
  if (!inside) return test_points(self, parent, leaf, note);
  vector *kept = &self->base.kept[span_in_note(note).first];
  const uint32_t count = kept->count;
  if (!vector_reserve(kept, count + MAX_LEAF, sizeof(uint32_t))) return false;
  kept->count = count + parent->leaf_counts[leaf];
  copy_leaf((uint32_t *)kept->items + count, parent, leaf);
  return true;
}

bool ib_cull_tree(const ib_buffer *buffer, const index_tree *tree, const cull_rules *rules,
                  const camera *view, vector *kept) {
  tree_culler self;
  ib_culler_init(&self.base, buffer, rules, view, kept);
  for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    for (int axis = 0; axis < 3; axis++) {
      self.absolute_planes.of[plane][axis] = abs4(self.base.planes.of[plane][axis]);
    }
  }
  self.mesh_offset = splat(rules->meshes.common.offset);
  for (uint32_t level = 0; level < rules->level_count; level++) kept[level].count = 0;
  self.doubtful = (vector){.items = self.doubtful_indices};
  const traversal_shape shape = {view_test_node, view_visit_leaf, NULL};
  const uint32_t crossing =
      ALL_PLANES | (rules->detail.in_use ? CROSSES_LIMITS : 0) | (view->occluders ? MAY_HIDE : 0);
  const uint32_t note = rules->threshold_count << LAST_LEVEL_SHIFT | crossing << PLANES_SHIFT;
  return traverse(&tree_root(tree)->node, note, shape, &self) && test_doubtful(&self);
}
