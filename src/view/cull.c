/* Three tests of the same thing, each leaving to the next what it cannot be sure of: a node of the
 * index, four records in single precision, and one record in double precision. */
#include "cull.h"

#include "../spatial/quad.h"

/* Records tested at a time when there is no index: few enough to still be in cache for the copy. */
enum { SCAN_SPAN = 256 };

typedef struct quad_planes {
  f32x4 of[FRUSTUM_PLANES][4];
} quad_planes;

typedef struct culler {
  const ib_buffer *buffer;
  const cull_rules *rules;
  const camera *view;
  vector *kept;
  frustum volume;
  uint32_t finite_ends; /* 0 if distance does not matter */

  /* The same, four times over. */
  quad_mesh mesh;
  quad_planes planes;
  f32x4 eye[3], units[3];
  f32x4 eye_slack, largest_unit;
} culler;

/* `level_count` for what is too far. */
static uint32_t level_at(const culler *self, const double from_eye[3]) {
  const cull_rules *rules = self->rules;
  double squared = 0;
  for (int axis = 0; axis < 3; axis++) {
    const double length = from_eye[axis] * self->view->units[axis];
    squared += length * length;
  }
  const double distance = sqrt(squared);
  uint32_t level = 0;
  while (level + 1 < rules->level_count && distance >= rules->level_ends[level]) level++;
  return distance > rules->level_ends[rules->level_count - 1] ? rules->level_count : level;
}

static void test_one(const culler *self, uint32_t index) {
  const ib_buffer *buffer = self->buffer;
  const cull_rules *rules = self->rules;
  const float *record = store_record(&buffer->store, index);
  if (!(store_layers(&buffer->store, index) & rules->layer_mask)) return;
  if (!record_is_valid(record, buffer->rotated)) return;

  double center[3];
  ib_record_point(record, buffer->rotated, rules->mesh.center, center);
  const f32x4 scale = abs4(load4(record + SCALE));
  const double radius = rules->mesh.radius * greater(scale[0], greater(scale[1], scale[2]));
  for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    const double *normal = self->volume.planes[plane].normal;
    if (dot3(normal, center) + self->volume.planes[plane].offset < -radius) return;
  }

  for (int axis = 0; axis < 3; axis++) center[axis] -= self->view->eye[axis];
  const uint32_t level = level_at(self, center);
  if (level == rules->level_count) return;
  vector *kept = &self->kept[level];
  ((uint32_t *)kept->items)[kept->count++] = index;
}

/* Appends `first` + each lane whose bit is set. It writes four numbers, so as not to branch. */
INLINE void keep_lanes(vector *kept, uint32_t first, uint32_t bits) {
  static const i32x4 set_lanes[16] = {
      {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
      {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
  };
  const uint32_t count = kept->count;
  wasm_v128_store((uint32_t *)kept->items + count, (v128_t)(set_lanes[bits] + (int32_t)first));
  kept->count = count + (uint32_t)__builtin_popcount(bits);
}

INLINE uint32_t lanes_in_layers(const uint8_t *hidden, uint32_t layer_mask) {
  const v128_t layers = wasm_v128_not(wasm_v128_load32_zero(hidden));
  const v128_t shared = wasm_v128_and(layers, wasm_i8x16_splat((int8_t)layer_mask));
  return ~(uint32_t)wasm_i8x16_bitmask(wasm_i8x16_eq(shared, wasm_i8x16_splat(0))) & ALL_LANES;
}

/* Deals the lanes in `bits` out to their levels. False, having kept none, if one is in doubt. */
INLINE bool keep_by_distance(const culler *self, const quad *four, uint32_t first, uint32_t bits) {
  const f32x4 from_eye[3] = {(four->center[0] - self->eye[0]) * self->units[0],
                             (four->center[1] - self->eye[1]) * self->units[1],
                             (four->center[2] - self->eye[2]) * self->units[2]};
  const f32x4 distance = sqrt4(dot4(from_eye, from_eye));
  const f32x4 slack = four->slack * self->largest_unit + self->eye_slack + distance * FLOAT_SLACK;
  const double *ends = self->rules->level_ends;
  for (uint32_t level = 0; level < self->finite_ends; level++) {
    if (bits & ~lanes(abs4(distance - splat(ends[level])) > slack)) return false;
  }
  bits &= lanes(distance < splat(ends[self->rules->level_count - 1]));
  for (uint32_t level = 0; level < self->rules->level_count; level++) {
    const uint32_t near = bits & lanes(distance < splat(ends[level]));
    keep_lanes(&self->kept[level], first, near);
    bits &= ~near;
  }
  return true;
}

/* Tests four records at a time until some are in doubt, and returns where it stopped. */
INLINE uint32_t test_quads_of(const culler *self, uint32_t first, uint32_t end, bool rotated) {
  /* Copied, so that they are not read again after every store. */
  const uint32_t stride = self->buffer->store.stride;
  const uint8_t *hidden = store_hidden_layers(&self->buffer->store);
  const quad_mesh mesh = self->mesh;
  const quad_planes planes = self->planes;
  const bool by_distance = self->finite_ends;
  vector *kept = self->kept;
  const float *records = store_record(&self->buffer->store, first);
  for (; first + 4 <= end; first += 4, records += 4 * stride) {
    quad four;
    quad_load(&four, records, stride, rotated, &mesh);
    f32x4 depth = dot4(planes.of[0], four.center) + planes.of[0][3];
#pragma clang loop unroll(full)
    for (int plane = 1; plane < FRUSTUM_PLANES; plane++) {
      depth = min4(depth, dot4(planes.of[plane], four.center) + planes.of[plane][3]);
    }
    depth += four.radius;
    if (lanes(abs4(depth) > four.slack) != ALL_LANES) break;

    uint32_t bits = lanes((i32x4)depth) ^ ALL_LANES;
    if (hidden) bits &= lanes_in_layers(hidden + first, self->rules->layer_mask);
    if (!by_distance) keep_lanes(kept, first, bits);
    else if (!keep_by_distance(self, &four, first, bits)) break;
  }
  return first;
}

/* A loop that might rotate runs out of registers even when it does not. */
static uint32_t test_quads(const culler *self, uint32_t first, uint32_t end) {
  return self->buffer->rotated ? test_quads_of(self, first, end, true)
                               : test_quads_of(self, first, end, false);
}

/* With room to spare for the writes of whole vectors. */
static bool make_room(vector *kept, uint32_t more) {
  return vector_reserve(kept, kept->count + more + 4, sizeof(uint32_t));
}

static bool test_records(const culler *self, uint32_t first, uint32_t end) {
  for (uint32_t level = 0; level < self->rules->level_count; level++) {
    if (!make_room(&self->kept[level], end - first)) return false;
  }
  while (first < end) {
    first = test_quads(self, first, end);
    for (const uint32_t stop = first + 4; first < stop && first < end; first++) {
      test_one(self, first);
    }
  }
  return true;
}

static bool test_every_record(const culler *self, packed_records *early) {
  const record_store *store = &self->buffer->store;
  const vector *kept = self->kept;
  for (uint32_t first = 0; first < store->count; first += SCAN_SPAN) {
    if (!test_records(self, first,
                      first + SCAN_SPAN < store->count ? first + SCAN_SPAN : store->count))
      return false;
    if (early && !ib_packing_copy_early(early, store, kept)) return false;
  }
  return true;
}

static bool keep_all(vector *kept, uint32_t first, uint32_t end) {
  if (!make_room(kept, end - first)) return false;
  uint32_t *to = (uint32_t *)kept->items + kept->count;
  i32x4 indices = (i32x4){0, 1, 2, 3} + (int32_t)first;
  for (uint32_t i = 0; i < end - first; i += 4, indices += 4) {
    wasm_v128_store(to + i, (v128_t)indices);
  }
  kept->count += end - first;
  return true;
}

static bool test_node(const culler *self, uint32_t level, uint32_t first) {
  const cull_rules *rules = self->rules;
  const spatial_index *index = &self->buffer->index;
  const index_node *node = index_node_at(index, level, first);
  if (!(node->any_layers & rules->layer_mask)) return true;

  /* The box holds every sphere's centre. */
  const box3 box = ib_index_box(node, rules->mesh.offset);
  const depth_range depth = ib_frustum_depth(&self->volume, &box);
  if (depth.most < -node->scale * rules->mesh.radius) return true;

  double nearest[3];
  double furthest[3];
  for (int axis = 0; axis < 3; axis++) {
    const double before = box.min[axis] - self->view->eye[axis];
    const double past = self->view->eye[axis] - box.max[axis];
    nearest[axis] = greater(0, greater(before, past));
    furthest[axis] = -lesser(before, past);
  }
  const uint32_t detail = level_at(self, nearest);
  if (detail == rules->level_count) return true;

  const uint32_t end = index_end(index, level, first);
  if (depth.least >= 0 && (node->all_layers & rules->layer_mask) &&
      detail == level_at(self, furthest)) {
    return keep_all(&self->kept[detail], first, end);
  }
  if (!level) return test_records(self, first, end);
  for (uint32_t child = first; child < end; child += index_span(level - 1)) {
    if (!test_node(self, level - 1, child)) return false;
  }
  return true;
}

static void prepare_vectors(culler *self) {
  self->mesh = quad_mesh_of(&self->rules->mesh);
  for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    for (int axis = 0; axis < 3; axis++) {
      self->planes.of[plane][axis] = splat(self->volume.planes[plane].normal[axis]);
    }
    self->planes.of[plane][3] = splat(self->volume.planes[plane].offset);
  }
  self->eye_slack = splat(LEAST_SLACK);
  for (int axis = 0; axis < 3; axis++) {
    self->eye[axis] = splat(self->view->eye[axis]);
    self->units[axis] = splat(self->view->units[axis]);
    self->eye_slack += abs4(self->eye[axis]) * self->units[axis] * FLOAT_SLACK;
    self->largest_unit = max4(self->largest_unit, self->units[axis]);
  }
}

bool ib_cull(ib_buffer *buffer, const cull_rules *rules, const camera *view, vector *kept,
             packed_records *early) {
  culler self = {
      .buffer = buffer,
      .rules = rules,
      .view = view,
      .kept = kept,
      .volume = ib_frustum_from_matrix(view->view_projection),
      .finite_ends = rules->level_count - (rules->level_ends[rules->level_count - 1] == INFINITY),
  };
  prepare_vectors(&self);
  for (uint32_t level = 0; level < rules->level_count; level++) kept[level].count = 0;
  if (!rules->layer_mask) return true;

  const index_state state = ib_index_refresh(&buffer->index, &buffer->store, buffer->rotated);
  if (state == INDEX_OUT_OF_MEMORY) return false;
  if (state == INDEX_READY) return test_node(&self, buffer->index.height, 0);
  return test_every_record(&self, early);
}
