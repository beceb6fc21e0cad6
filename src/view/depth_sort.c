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

/* Returns the least depth, and the least of the negated depths. */
static v128_t find_depths(const depth_axis *axis, const sort_item *items, uint32_t count,
                          double *depths) {
  /* Copied, so that they are not read again after every store. */
  const record_store store = axis->buffer->store;
  const double direction[3] = {axis->direction[0], axis->direction[1], axis->direction[2]};
  const double *local = axis->mesh->center;
  const bool off_center = axis->mesh->offset > 0;
  const bool turns = off_center && axis->buffer->rotated;

  v128_t extremes = wasm_f64x2_splat(INFINITY);
  for (uint32_t i = 0; i < count; i++) {
    const float *record = store_record(&store, items[i].index);
    double center[3] = {record[POSITION], record[POSITION + 1], record[POSITION + 2]};
    if (turns) {
      double turned[3];
      ib_record_point(record, true, local, turned);
      memcpy(center, turned, sizeof center);
    } else if (off_center) {
#pragma clang loop unroll(full)
      for (int k = 0; k < 3; k++) center[k] += local[k] * record[SCALE + k];
    }
    const double depth = depths[i] = dot3(direction, center);
    extremes = wasm_f64x2_pmin(extremes, wasm_f64x2_make(depth, -depth));
  }
  return extremes;
}

static bool depth_keys(const void *context, sort_item *items, void *scratch, uint32_t count) {
  double *depths = scratch;
  const v128_t extremes = find_depths(context, items, count, depths);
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
  ib_sort_refining(scratch, scratch + count, count, depth_keys, axis, 1);
  for (uint32_t i = 0; i < count; i++) indices[i] = scratch[i].index;
}
