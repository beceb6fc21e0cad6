/* The box around all instances. SIMD finds the span of records that reaches furthest on each side,
 * and only those six spans are measured in double precision. */
#include "buffer.h"
#include "linkage.h"
#include "quad.h"

/* Long enough to hide the comparisons between spans, short enough to measure twice. */
enum { SPAN = 128, SIDES = 6 };

static void grow_exactly(box3 *bounds, const ib_buffer *buffer, const box3 *mesh, uint32_t first,
                         uint32_t end) {
  for (uint32_t index = first; index < end; index++) {
    const float *record = store_record(&buffer->store, index);
    if (!record_is_valid(record, buffer->rotated)) continue;
    double rotation[3][3];
    ib_record_rotation(record, buffer->rotated, rotation);
    const box3 box = ib_record_scaled_box(record, mesh);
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

/* How far a span reaches along -x, -y, -z, x, y and z, lane by lane. False if floats cannot tell.
 */
static bool estimate_span(f32x4 reach[SIDES], const ib_buffer *buffer, const float *records,
                          const quad_mesh *mesh, const f32x4 half[3]) {
  const uint32_t stride = buffer->store.stride;
  const bool rotated = buffer->rotated;
  f32x4 low[3] = {splat(INFINITY), splat(INFINITY), splat(INFINITY)};
  f32x4 high[3] = {-low[0], -low[0], -low[0]};
  f32x4 slack = splat(0);
  for (uint32_t i = 0; i < SPAN; i += 4, records += 4 * stride) {
    quad four;
    quad_load(&four, records, stride, rotated, mesh);
    slack += four.slack;
    const f32x4 scaled[3] = {four.scale[0] * half[0], four.scale[1] * half[1],
                             four.scale[2] * half[2]};
#pragma clang loop unroll(full)
    for (int axis = 0; axis < 3; axis++) {
      const f32x4 extent = rotated ? rotated_extent(four.rotation[axis], scaled) : scaled[axis];
      low[axis] = min4(low[axis], four.center[axis] - extent);
      high[axis] = max4(high[axis], four.center[axis] + extent);
    }
  }
#pragma clang loop unroll(full)
  for (int axis = 0; axis < 3; axis++) {
    reach[axis] = -low[axis];
    reach[3 + axis] = high[axis];
  }
  return lanes(is_finite(slack)) == ALL_LANES;
}

EXPORT bool ib_bounds(const ib_buffer *buffer, const box3 *mesh, box3 *out) {
  const mesh_shape shape = ib_mesh_shape(mesh);
  const quad_mesh sphere = quad_mesh_of(&shape);
  f32x4 half[3];
  for (int axis = 0; axis < 3; axis++) half[axis] = splat(mesh->max[axis] - shape.center[axis]);

  box3 bounds = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  double furthest[SIDES] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY};
  uint32_t winner[SIDES] = {0};
  const uint32_t count = buffer->store.count;
  uint32_t first = 0;
  for (; first + SPAN <= count; first += SPAN) {
    f32x4 reach[SIDES];
    if (!estimate_span(reach, buffer, store_record(&buffer->store, first), &sphere, half)) {
      grow_exactly(&bounds, buffer, mesh, first, first + SPAN);
      continue;
    }
    for (int side = 0; side < SIDES; side++) {
      const f32x4 four = reach[side];
      if (!lanes(four > splat(furthest[side]))) continue;
      furthest[side] = greater(greater(four[0], four[1]), greater(four[2], four[3]));
      winner[side] = first;
    }
  }

  grow_exactly(&bounds, buffer, mesh, first, count);
  for (int side = 0; side < SIDES && first; side++) {
    grow_exactly(&bounds, buffer, mesh, winner[side], winner[side] + SPAN);
  }
  *out = bounds;
  return bounds.min[0] <= bounds.max[0];
}
