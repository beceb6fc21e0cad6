/* Between column-major matrices and an instance's position, scale and rotation. */
#ifndef IB_MATRICES_H
#define IB_MATRICES_H

#include "record.h"

/* A _placement_ is the first six floats of a record, and then its quaternion. */
enum { PLACEMENT_ROTATION = COLOR, PLACEMENT_FLOATS = PLACEMENT_ROTATION + 4 };

/* Bits, with the one to report first lowest. */
typedef enum matrix_fault {
  MATRIX_NOT_FINITE = 1,
  MATRIX_PROJECTS = 2,
  MATRIX_SHEARS = 4,
  MATRIX_TURNS = 8, /* though the records have no rotation */
  MATRIX_FAULTS = 16,
} matrix_fault;

/* Writes a placement for each matrix. Returns 0, or at the first that has none, its number times
 * MATRIX_FAULTS plus its fault. */
uint32_t ib_matrices_decompose(float *placements, const float *matrices, uint32_t count,
                               bool rotated);

/* Writes the matrix of each record. */
void ib_matrices_compose(float *matrices, const float *records, uint32_t count, uint32_t stride,
                         bool rotated);

#endif
