/* The box around all instances. SIMD finds the span of records that reaches furthest on each side,
 * and only those six spans are measured in double precision. */
#include "bounds.h"

#include "instance_box.h"
#include "quad.h"

/* Long enough to hide the comparisons between spans, short enough to measure twice. */
enum { BOUNDS_SPAN = 128 };

INLINE f32x4 rotated_extent(const f32x4 row[3], const f32x4 extent[3]) {
  return abs4(row[0]) * extent[0] + abs4(row[1]) * extent[1] + abs4(row[2]) * extent[2];
}

typedef struct estimator {
  const ib_buffer *buffer;
  mesh_set meshes;
  uint32_t layer_mask;
  bool some_left_out; /* by the mask, or by a kind with no mesh, once one may have been met */
  /* Each side is measured from about its furthest reach so far, so
   * that floats tell close rivals apart however far they are from the origin. */
  float base[SIDES];
  double furthest[SIDES];
  uint32_t winner[SIDES];
  /* Scratch: the instances of a span that count, with the last repeated to fill a vector. */
  uint32_t indices[BOUNDS_SPAN + 4];
} estimator;

INLINE bool is_measured(const estimator *self, uint32_t index) {
  const record_store *store = &self->buffer->store;
  return (store_layers(store, index) | IB_EVERY_INSTANCE) & self->layer_mask &&
         mesh_exists(mesh_of(&self->meshes, store, index));
}

static void grow_exactly(const estimator *self, measured_bounds *bounds, uint32_t first,
                         uint32_t end) {
  const ib_buffer *buffer = self->buffer;
  for (uint32_t index = first; index < end; index++) {
    const float *record = store_record(&buffer->store, index);
    if (!is_measured(self, index) || !record_is_valid(record, buffer->rotated)) continue;
    const mesh_shape *mesh = mesh_of(&self->meshes, &buffer->store, index);
    const box3 box = ib_instance_box(record, buffer->rotated, &mesh->box).around;
    for (int axis = 0; axis < 3; axis++) {
      if (box.min[axis] < bounds->box.min[axis]) {
        bounds->box.min[axis] = box.min[axis];
        bounds->extremes[axis] = index;
      }
      if (box.max[axis] > bounds->box.max[axis]) {
        bounds->box.max[axis] = box.max[axis];
        bounds->extremes[3 + axis] = index;
      }
    }
  }
}

/* How far a span reaches past each base, lane by lane. False if floats cannot tell. */
static bool estimate_span(estimator *self, uint32_t first, f32x4 past[SIDES]) {
  const record_store *store = &self->buffer->store;
  const bool rotated = self->buffer->rotated;
  const bool some_left_out = self->some_left_out;
  f32x4 low[3] = {splat(INFINITY), splat(INFINITY), splat(INFINITY)};
  f32x4 high[3] = {-low[0], -low[0], -low[0]};
  f32x4 slack = splat(0);
  quad_mesh mesh = quad_mesh_of(&self->meshes.common);

  uint32_t *indices = self->indices;
  uint32_t count = some_left_out || self->meshes.by_kind ? 0 : BOUNDS_SPAN;
  if (!count) {
    for (uint32_t index = first; index < first + BOUNDS_SPAN; index++) {
      indices[count] = index;
      count += !some_left_out || is_measured(self, index);
    }
    if (count) store_indices(indices + count, (i32x4){0} + (int32_t)indices[count - 1]);
  }

  const float *records = store_record(store, first);
  if (some_left_out && count) {
    /* Static, because the stack is small. */
    static float gathered[(BOUNDS_SPAN + 3) * MAX_STRIDE];
    ib_store_gather(gathered, store, indices, count + 3);
    records = gathered;
  }
  for (uint32_t i = 0, stride = store->stride; i < count; i += 4, records += 4 * stride) {
    if (self->meshes.by_kind) quad_mesh_gather(&mesh, &self->meshes, store, indices + i);
    quad four;
    quad_load(&four, consecutive_rows(records, stride), rotated, &mesh);
    slack += four.slack;
    const f32x4 scaled[3] = {four.scale[0] * mesh.half[0], four.scale[1] * mesh.half[1],
                             four.scale[2] * mesh.half[2]};
    UNROLLED for (int axis = 0; axis < 3; axis++) {
      const f32x4 extent = rotated ? rotated_extent(four.rotation[axis], scaled) : scaled[axis];
      const f32x4 place = four.position[axis];
      low[axis] = min4(low[axis], (place + self->base[axis]) + (four.offset[axis] - extent));
      high[axis] = max4(high[axis], (place - self->base[3 + axis]) + (four.offset[axis] + extent));
    }
  }
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    past[axis] = -low[axis];
    past[3 + axis] = high[axis];
  }
  /* Far enough from overflow that subtracting a base cannot reach it. */
  return lanes(slack < splat(1e30)) == ALL_LANES;
}

static double reach_of(const estimator *self, const f32x4 past[SIDES], int side) {
  const f32x4 four = past[side];
  return self->base[side] + greater(greater(four[0], four[1]), greater(four[2], four[3]));
}

/* False if floats cannot tell whether the span reaches further than those before it. */
static bool enter_span(estimator *self, uint32_t first) {
  f32x4 past[SIDES];
  if (!estimate_span(self, first, past)) return false;
  uint32_t won = 0;
  for (int side = 0; side < SIDES; side++) {
    if (!lanes(past[side] > splat(self->furthest[side] - self->base[side]))) continue;
    self->base[side] = (float)reach_of(self, past, side);
    self->winner[side] = first;
    won |= 1U << side;
  }
  if (won) estimate_span(self, first, past);
  for (; won; won &= won - 1) {
    self->furthest[__builtin_ctz(won)] = reach_of(self, past, __builtin_ctz(won));
  }
  return true;
}

bool ib_buffer_bounds(const ib_buffer *buffer, const mesh_bounds *meshes, uint32_t layer_mask,
                      uint32_t limit, measured_bounds *bounds) {
  const change_tracker *changes = &buffer->store.changes;
  const uint32_t count = least_of(buffer->store.count, limit);
  estimator self = {.buffer = buffer,
                    .meshes = ib_mesh_set(meshes),
                    .layer_mask = layer_mask,
                    .some_left_out = layer_mask != IB_EVERY_INSTANCE};
  double since = bounds->version;
  for (int side = 0; side < SIDES; side++) {
    self.furthest[side] = -INFINITY;
    const uint32_t extreme = bounds->extremes[side];
    if (extreme >= count || changed_since(changes, extreme, since)) since = 0;
  }
  box3 *box = &bounds->box;
  if (since == 0) *box = (box3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

  const uint32_t in_spans = count / BOUNDS_SPAN * BOUNDS_SPAN;
  for (uint32_t first = 0;
       (first = ib_changes_seek(changes, since, first, in_spans, true)) < in_spans;) {
    first -= first % BOUNDS_SPAN;
    if (!enter_span(&self, first)) {
      grow_exactly(&self, bounds, first, first + BOUNDS_SPAN);
      if (meshes->by_kind) self.some_left_out = true;
    }
    first += BOUNDS_SPAN;
  }
  grow_exactly(&self, bounds, in_spans, count);
  for (int side = 0; side < SIDES; side++) {
    if (self.furthest[side] > -INFINITY)
      grow_exactly(&self, bounds, self.winner[side], self.winner[side] + BOUNDS_SPAN);
  }
  bounds->version = changes->version;
  return box->min[0] <= box->max[0];
}
