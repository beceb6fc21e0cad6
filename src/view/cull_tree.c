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

/* A node's note holds its span of levels, and whether it is wholly in the frustum. */
enum { LAST_LEVEL_SHIFT = 12, LEVEL_MASK = (1 << LAST_LEVEL_SHIFT) - 1, IN_FRUSTUM = 1 << 24 };

INLINE level_span span_in_note(uint32_t note) {
  return (level_span){note & LEVEL_MASK, note >> LAST_LEVEL_SHIFT & LEVEL_MASK};
}

/* Four children of a node. */
typedef struct quad_boxes {
  f32x4 center[3], half[3];
  f32x4 size, slack;
} quad_boxes;

INLINE quad_boxes load_boxes(const culler *self, const index_node *node, uint32_t first) {
  quad_boxes boxes = {.size = load4(node->max[SIZE] + first)};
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

/* Returns the boxes that are outside, and gives those inside. */
INLINE i32x4 boxes_outside(const tree_culler *self, const quad_boxes *boxes, i32x4 *inside) {
  f32x4 least = splat(INFINITY);
  f32x4 most = splat(INFINITY);
  UNROLLED for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    const f32x4 *normal = self->base.planes.of[plane];
    const f32x4 depth = dot4(normal, boxes->center) + normal[3];
    const f32x4 spread = dot4(self->absolute_planes.of[plane], boxes->half);
    least = min4(least, depth - spread);
    most = min4(most, depth + spread);
  }
  /* A sphere that holds its instance's position is in view if that is. */
  const f32x4 gap = max4(splat(0), self->mesh_offset - self->base.mesh.radius);
  *inside = least > boxes->size * gap + boxes->slack;
  return -most > boxes->size * self->base.mesh.reach + boxes->slack;
}

/* Narrows a span of levels for each box. */
INLINE void narrow_levels(const tree_culler *self, const quad_boxes *boxes, level_span span,
                          i32x4 *first, i32x4 *last) {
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
  const f32x4 least = sqrt4(dot4(nearest, nearest)) - slack;
  const f32x4 most = far + slack;
  /* A true comparison is -1. */
  for (uint32_t level = span.first; level < span.last; level++) {
    const f32x4 threshold = splat(base->rules->thresholds[level]);
    *first -= least >= threshold;
    *last += most < threshold;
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
    i32x4 in_frustum = ~(i32x4){0};
    if (!(note & IN_FRUSTUM)) dropped |= lanes(boxes_outside(self, &boxes, &in_frustum)) << child;
    i32x4 first = (i32x4){0} + (int32_t)span.first;
    i32x4 last = (i32x4){0} + (int32_t)span.last;
    if (span.first < span.last) narrow_levels(self, &boxes, span, &first, &last);
    dropped |= lanes(first == (int32_t)rules->level_count) << child;
    settled |= lanes(in_frustum & (first == last)) << child;
    store_indices(verdict->notes + child,
                  first | last << LAST_LEVEL_SHIFT | (in_frustum & IN_FRUSTUM));
  }
  verdict->touched = children_in_layers(node->any_layers, rules->layer_mask) & ~dropped;
  verdict->inside = children_in_layers(node->all_layers, rules->layer_mask) & settled;
}

/* Step 3, and then step 4. */
static bool test_doubtful(tree_culler *self) {
  culler *base = &self->base;
  const record_store *store = &base->buffer->store;
  const uint32_t *indices = self->doubtful_indices;
  const uint32_t count = self->doubtful.count;
  self->doubtful.count = 0;
  if (!count) return !base->out_of_memory;
  if (!ib_culler_reserve(base, all_levels(base), count)) return false;
  store_warm_records(store, indices, count);

  store_indices(self->doubtful_indices + count, (i32x4){0});
  for (uint32_t first = 0; first < count; first += 4, indices += 4) {
    const four_rows records = {{store_record(store, indices[0]), store_record(store, indices[1]),
                                store_record(store, indices[2]), store_record(store, indices[3])}};
    quad four;
    quad_load(&four, records, base->buffer->rotated, &base->mesh);
    uint32_t bits = first_lanes(count - first);
    uint32_t doubt = test_frustum(&base->planes, &four, &bits);
    doubt |= keep_at_levels(base, all_levels(base), &four, load_indices(indices), bits, false);
    for (; doubt; doubt &= doubt - 1) ib_culler_test_exactly(base, indices[__builtin_ctz(doubt)]);
  }
  return !base->out_of_memory;
}

/* Step 2 for the commonest leaf when there are many levels: all of it counts, and one threshold
 * runs through it. One bound on the error serves the whole leaf, so distances can stay squared.
 * False, having done nothing, if that bound is too wide to be of use. */
INLINE bool split_at_threshold(tree_culler *self, const cluster *parent, uint32_t leaf,
                               uint32_t level) {
  const culler *base = &self->base;
  const summary box = node_child(&parent->node, leaf);
  const f32x4 corner = max4(abs4(box.min), abs4(box.max));
  const f32x4 magnitude =
      splat(corner[0] + corner[1] + corner[2]) + corner[SIZE] * base->mesh.reach;
  const f32x4 threshold = splat(base->rules->thresholds[level]);
  const f32x4 slack = distance_slack(
      base, threshold, magnitude * FLOAT_SLACK + LEAST_SLACK + corner[SIZE] * self->mesh_offset);
  if (!(slack[0] < threshold[0] && threshold[0] < 1e18F)) return false;
  const f32x4 surely_near = (threshold - slack) * (threshold - slack);
  const f32x4 surely_far = (threshold + slack) * (threshold + slack);

  /* Copied, so that they are not read again after every store. */
  const f32x4 eye[3] = {base->eye[0], base->eye[1], base->eye[2]};
  const f32x4 units[3] = {base->units[0], base->units[1], base->units[2]};
  vector near = base->kept[level];
  vector far = base->kept[level + 1];
  const leaf_view view = cluster_leaf(parent, leaf);
  for (uint32_t first = 0; first < view.count; first += 4) {
    f32x4 from_eye[4];
    load_columns(from_eye, consecutive_rows((const float *)(view.points + first), 4), 0);
    UNROLLED for (int axis = 0; axis < 3; axis++) from_eye[axis] =
        (from_eye[axis] - eye[axis]) * units[axis];
    const f32x4 squared = dot4(from_eye, from_eye);
    const uint32_t bits = first_lanes(view.count - first);
    const uint32_t near_bits = lanes(squared < surely_near) & bits;
    const uint32_t far_bits = lanes(squared > surely_far) & bits;
    const i32x4 indices = load_indices(view.indices + first);
    append_lanes(&near, indices, near_bits);
    append_lanes(&far, indices, far_bits);
    if (bits != (near_bits | far_bits))
      append_lanes(&self->doubtful, indices, bits ^ near_bits ^ far_bits);
  }
  base->kept[level].count = near.count;
  base->kept[level + 1].count = far.count;
  return true;
}

/* Step 2. */
static bool test_points(tree_culler *self, const cluster *parent, uint32_t leaf, uint32_t note) {
  culler *base = &self->base;
  const leaf_view view = cluster_leaf(parent, leaf);
  const level_span span = span_in_note(note);
  if (!ib_culler_reserve(base, span, view.count)) return false;
  const uint32_t layer_mask = base->rules->layer_mask;
  const bool all_in_layers = parent->node.all_layers[leaf] & layer_mask;
  const bool split = (note & IN_FRUSTUM) && all_in_layers && span.last == span.first + 1 &&
                     span.last < base->rules->level_count &&
                     split_at_threshold(self, parent, leaf, span.first);
  for (uint32_t first = 0; !split && first < view.count; first += 4) {
    f32x4 points[4];
    load_columns(points, consecutive_rows((const float *)(view.points + first), 4), 0);
    const f32x4 magnitude =
        abs4(points[0]) + abs4(points[1]) + abs4(points[2]) + points[SIZE] * base->mesh.reach;
    const quad four = {
        .center = {points[0], points[1], points[2]},
        .radius = points[SIZE] * base->mesh.radius,
        .slack = magnitude * FLOAT_SLACK + LEAST_SLACK + points[SIZE] * self->mesh_offset,
    };
    uint32_t bits = first_lanes(view.count - first);
    if (!all_in_layers) {
      bits &= bytes_sharing_bits(wasm_v128_load32_zero(view.layers + first), layer_mask);
    }
    const i32x4 indices = load_indices(view.indices + first);
    uint32_t doubt = note & IN_FRUSTUM ? 0 : test_frustum(&base->planes, &four, &bits);
    doubt |= keep_at_levels(base, span, &four, indices, bits, false);
    if (doubt) append_lanes(&self->doubtful, indices, doubt);
  }
  return self->doubtful.count < DOUBT_BATCH || test_doubtful(self);
}

INLINE bool view_visit_leaf(void *query, const cluster *parent, uint32_t leaf, bool inside,
                            uint32_t note) {
  tree_culler *self = query;
  if (!inside) return test_points(self, parent, leaf, note);
  const leaf_view view = cluster_leaf(parent, leaf);
  vector *kept = &self->base.kept[span_in_note(note).first];
  if (!vector_reserve(kept, kept->count + view.capacity, sizeof(uint32_t))) return false;
  /* The spare room too: a loop whose length seldom changes is never mispredicted. */
  uint32_t *to = (uint32_t *)kept->items + kept->count;
  if (parent->consecutive_leaves >> leaf & 1) {
    i32x4 indices = (i32x4){0, 1, 2, 3} + (int32_t)parent->node.lowest[leaf];
    for (uint32_t i = 0; i < view.capacity; i += 4, indices += 4) store_indices(to + i, indices);
  } else {
    for (uint32_t i = 0; i < view.capacity; i += 4)
      store_indices(to + i, load_indices(view.indices + i));
  }
  kept->count += view.count;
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
  self.mesh_offset = splat(rules->mesh.offset);
  self.doubtful = (vector){.items = self.doubtful_indices};
  const traversal_shape shape = {view_test_node, view_visit_leaf, NULL};
  const uint32_t note = rules->threshold_count << LAST_LEVEL_SHIFT;
  return traverse(&tree_root(tree)->node, note, shape, &self) && test_doubtful(&self);
}
