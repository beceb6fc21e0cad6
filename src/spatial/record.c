#include "record.h"

#include "../base/linkage.h"

void ib_record_rotation(const float *record, bool rotated, double matrix[3][3]) {
  static const float identity[4] = {0, 0, 0, 1};
  const float *rotation = rotated ? record + ROTATION : identity;
  const double x = rotation[0];
  const double y = rotation[1];
  const double z = rotation[2];
  const double w = rotation[3];
  ROTATION_MATRIX(matrix, x, y, z, w, 2 / (x * x + y * y + z * z + w * w));
}

box3 ib_record_scaled_box(const float *record, const box3 *mesh) {
  box3 box;
  for (int axis = 0; axis < 3; axis++) {
    const double one = mesh->min[axis] * record[SCALE + axis];
    const double other = mesh->max[axis] * record[SCALE + axis];
    box.min[axis] = lesser(one, other);
    box.max[axis] = greater(one, other);
  }
  return box;
}

static bool matrix_is_mirrored(const float *m) {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) +
             m[8] * (m[1] * m[6] - m[2] * m[5]) <
         0;
}

INLINE bool scale_is_mirrored(const float *record) {
  /* Bit n says whether n has an odd number of ones. */
  const uint32_t odd = 0x96;
  return (odd >> (lanes(load4(record + SCALE) < splat(0)) & 7)) & 1;
}

EXPORT int32_t ib_records_find_mirrored(const float *records, uint32_t count, uint32_t stride,
                                        bool matrices) {
  for (uint32_t i = 0; i < count; i++, records += stride) {
    if (matrices ? matrix_is_mirrored(records) : scale_is_mirrored(records)) return (int32_t)i;
  }
  return -1;
}
