#include "depth_sort.h"

depth_axis ib_depth_axis(const ib_buffer *buffer, const mesh_shape *mesh,
                         const double view_projection[16], depth_order order) {
  /* Depth is clip w under perspective, even with an oblique near plane, and otherwise clip z. */
  const double *m = view_projection;
  const int row = m[3] != 0 || m[7] != 0 || m[11] != 0 ? 3 : 2;
  const double largest = greater(fabs(m[row]), greater(fabs(m[4 + row]), fabs(m[8 + row])));
  depth_axis axis = {buffer, mesh, {0}};
  for (int k = 0; k < 3 && largest > 0; k++) {
    axis.direction[k] = m[k * 4 + row] / (order == BACK_TO_FRONT ? -largest : largest);
  }
  return axis;
}

INLINE double depth_of(const depth_axis *axis, const float *record) {
  const double *local = axis->mesh->center;
  double center[3] = {record[POSITION], record[POSITION + 1], record[POSITION + 2]};
  if (axis->mesh->offset == 0) return dot3(axis->direction, center);
  if (axis->buffer->rotated) {
    double turned[3];
    ib_record_point(record, true, local, turned);
    return dot3(axis->direction, turned);
  }
#pragma clang loop unroll(full)
  for (int k = 0; k < 3; k++) center[k] += local[k] * record[SCALE + k];
  return dot3(axis->direction, center);
}

static bool depth_keys(const void *context, sort_item *items, void *scratch, uint32_t count) {
  const depth_axis *axis = context;
  const record_store store = axis->buffer->store;
  double *depths = scratch;
  v128_t extremes = wasm_f64x2_splat(INFINITY);
  for (uint32_t i = 0; i < count; i++) {
    const double depth = depth_of(axis, store_record(&store, items[i].index));
    depths[i] = depth;
    extremes = wasm_f64x2_pmin(extremes, wasm_f64x2_make(depth, -depth));
  }
  const double least = wasm_f64x2_extract_lane(extremes, 0);
  const double scale = INT32_MAX / (-wasm_f64x2_extract_lane(extremes, 1) - least);
  if (scale == INFINITY) return false;
  /* Adding 2^52 rounds a double to an integer in its low bits: cheaper than a checked cast. */
  for (uint32_t i = 0; i < count; i++) {
    const double shifted = (depths[i] - least) * scale + 0x1p52;
    memcpy(&items[i].key, &shifted, sizeof items[i].key);
  }
  return true;
}

void ib_depth_sort(const depth_axis *axis, uint32_t *indices, uint32_t count, sort_item *scratch) {
  if (count < 2) return;
  for (uint32_t i = 0; i < count; i++) scratch[i].index = indices[i];
  ib_sort_refining(scratch, scratch + count, count, depth_keys, axis);
  for (uint32_t i = 0; i < count; i++) indices[i] = scratch[i].index;
}
