/* The box around all instances. SIMD finds the span of records that reaches furthest on each side,
 * and only those six spans are measured in double precision. */
#include "../base/linkage.h"
#include "../store/buffer.h"
#include "quad.h"

/* Long enough to hide the comparisons between spans, short enough to measure twice. */
enum { BOUNDS_SPAN = 128, SIDES = 6 };

static void grow_exactly(box3 *bounds, const ib_buffer *buffer, const mesh_set *meshes,
                         uint32_t first, uint32_t end) {
  for (uint32_t index = first; index < end; index++) {
    const float *record = store_record(&buffer->store, index);
    const mesh_shape *mesh = mesh_of(meshes, &buffer->store, index);
    if (!mesh_exists(mesh) || !record_is_valid(record, buffer->rotated)) continue;
    double rotation[3][3];
    ib_record_rotation(record, buffer->rotated, rotation);
    const box3 box = ib_record_scaled_box(record, &mesh->box);
    for (int axis = 0; axis < 3; axis++) {
      double low = record[POSITION + axis];
      double high = low;
      for (int k = 0; k < 3; k++) {
        low += lesser(rotation[axis][k] * box.min[k], rotation[axis][k] * box.max[k]);
        high += greater(rotation[axis][k] * box.min[k], rotation[axis][k] * box.max[k]);
      }
      bounds->min[axis] = lesser(bounds->min[axis], low);
      bounds->max[axis] = greater(bounds->max[axis], high);
    }
  }
}

INLINE f32x4 rotated_extent(const f32x4 row[3], const f32x4 extent[3]) {
  return abs4(row[0]) * extent[0] + abs4(row[1]) * extent[1] + abs4(row[2]) * extent[2];
}

typedef struct estimator {
  const ib_buffer *buffer;
  mesh_set meshes;
  /* Sides are -x, -y, -z, x, y and z. Each is measured from about its furthest reach so far, so
   * that floats tell close rivals apart however far they are from the origin. */
  float base[SIDES];
  double furthest[SIDES];
  uint32_t winner[SIDES];
} estimator;

/* How far a span reaches past each base, lane by lane. False if floats cannot tell. */
static bool estimate_span(const estimator *self, uint32_t first, f32x4 past[SIDES]) {
  const uint32_t stride = self->buffer->store.stride;
  const bool rotated = self->buffer->rotated;
  const float *records = store_record(&self->buffer->store, first);
  f32x4 low[3] = {splat(INFINITY), splat(INFINITY), splat(INFINITY)};
  f32x4 high[3] = {-low[0], -low[0], -low[0]};
  f32x4 slack = splat(0);
  quad_mesh mesh = quad_mesh_of(&self->meshes.common);
  for (uint32_t i = 0; i < BOUNDS_SPAN; i += 4, records += 4 * stride) {
    const uint32_t indices[4] = {first + i, first + i + 1, first + i + 2, first + i + 3};
    if (self->meshes.by_kind) quad_mesh_gather(&mesh, &self->meshes, &self->buffer->store, indices);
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

EXPORT bool ib_buffer_bounds(const ib_buffer *buffer, const mesh_bounds *meshes, box3 *out) {
  estimator self = {.buffer = buffer, .meshes = ib_mesh_set(meshes)};
  for (int side = 0; side < SIDES; side++) self.furthest[side] = -INFINITY;

  box3 bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  const uint32_t count = buffer->store.count;
  uint32_t first = 0;
  for (; first + BOUNDS_SPAN <= count; first += BOUNDS_SPAN) {
    if (!enter_span(&self, first))
      grow_exactly(&bounds, buffer, &self.meshes, first, first + BOUNDS_SPAN);
  }
  grow_exactly(&bounds, buffer, &self.meshes, first, count);
  for (int side = 0; side < SIDES && first; side++) {
    grow_exactly(&bounds, buffer, &self.meshes, self.winner[side], self.winner[side] + BOUNDS_SPAN);
  }
  *out = bounds;
  return bounds.min[0] <= bounds.max[0];
}
