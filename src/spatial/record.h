/* The fields of an instance record, and where it puts a mesh, in double precision. These functions
 * define every geometric result; the SIMD code in quad.h only spares them the clear cases. */
#ifndef IB_RECORD_H
#define IB_RECORD_H

#include "../base/geometry.h"
#include "../base/simd.h"

/* In floats. WebGL takes a stride of 255 bytes at most. */
enum { POSITION = 0, SCALE = 3, COLOR = 6, ROTATION = 10, BASE_STRIDE = 10, MAX_STRIDE = 63 };
/* The other kind of record: a column-major matrix. */
enum { MATRIX_STRIDE = 16 };

/* Whether the position, scale and rotation are finite, and the rotation is not zero. */
INLINE bool record_is_valid(const float *record, bool rotated) {
  i32x4 finite = is_finite(load4(record + POSITION)) & is_finite(load4(record + SCALE - 1));
  if (rotated) {
    const f32x4 rotation = load4(record + ROTATION);
    if (!lanes(rotation != splat(0))) return false;
    finite &= is_finite(rotation);
  }
  return lanes(finite) == ALL_LANES;
}

/* These take a valid record. `matrix[row][column]` is the identity if it is not `rotated`. */
void ib_record_rotation(const float *record, bool rotated, double matrix[3][3]);
/* Where a point of the mesh is in the world. */
INLINE void record_place(const float *record, bool rotated, const double local[3],
                         double world[3]) {
  double scaled[3];
  UNROLLED for (int axis = 0; axis < 3; axis++) scaled[axis] = local[axis] * record[SCALE + axis];
  double matrix[3][3];
  if (rotated) ib_record_rotation(record, true, matrix);
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    world[axis] = record[POSITION + axis] + (rotated ? dot3(matrix[axis], scaled) : scaled[axis]);
  }
}
/* The mesh's box once scaled, before it is rotated and moved. */
box3 ib_record_scaled_box(const float *record, const box3 *mesh);

/* The index of a record that turns its mesh inside out, or -1. */
int32_t ib_records_find_mirrored(const float *records, uint32_t count, uint32_t stride,
                                 bool matrices);

#endif
