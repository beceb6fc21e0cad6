/* Four matrices at a time. Past the last, lanes repeat it, and so write the same values again. */
#include "matrices.h"

#include "quad.h"

#include <string.h>

/* How far from square two axes may be: about a hundred roundings of a float, since a matrix is
 * often the product of a few that were stored as floats. */
#define MATRIX_TOLERANCE 1e-5F

INLINE four_rows rows_from(const float *rows, uint32_t stride, uint32_t first, uint32_t count) {
  four_rows four;
  UNROLLED for (uint32_t k = 0; k < 4; k++) four.of[k] =
      rows + least_of(first + k, count - 1) * stride;
  return four;
}

/* The inverse of load_columns. */
INLINE void store_columns(four_rows rows, uint32_t offset, f32x4 a, f32x4 b, f32x4 c, f32x4 d) {
  f32x4 turned[4];
  transpose(turned, a, b, c, d);
  UNROLLED for (int k = 0; k < 4; k++) store4((float *)rows.of[k] + offset, turned[k]);
}

INLINE void cross4(f32x4 out[3], const f32x4 a[3], const f32x4 b[3]) {
  out[0] = a[1] * b[2] - a[2] * b[1];
  out[1] = a[2] * b[0] - a[0] * b[2];
  out[2] = a[0] * b[1] - a[1] * b[0];
}

/* Returns the length that it had. One of zero stays zero. */
INLINE f32x4 normalise4(f32x4 v[3]) {
  /* Scaled first, so that the squares neither overflow nor vanish. */
  const f32x4 largest = max4(max4(abs4(v[0]), abs4(v[1])), abs4(v[2]));
  const f32x4 divisor = choose(largest == 0, splat(1), largest);
  const f32x4 scaled[3] = {v[0] / divisor, v[1] / divisor, v[2] / divisor};
  const f32x4 length = max4(sqrt4(dot4(scaled, scaled)), splat(1));
  const f32x4 shrink = 1 / length;
  UNROLLED for (int k = 0; k < 3; k++) v[k] = scaled[k] * shrink;
  return length * largest;
}

/* Gives a direction to each axis whose scale is zero, square to those that have one. */
static void complete_axes(f32x4 axes[3][3]) {
  for (int step = 0; step < 6; step++) {
    const f32x4 *own = axes[step % 3];
    f32x4 *next = axes[(step + 1) % 3];
    const f32x4 *last = axes[(step + 2) % 3];
    const i32x4 alone = dot4(last, last) == 0;
    const f32x4 along_x = choose(abs4(own[0]) > 0.7F, splat(1), splat(0));
    const f32x4 other[3] = {choose(alone, 1 - along_x, last[0]), choose(alone, along_x, last[1]),
                            last[2]};
    f32x4 square[3];
    cross4(square, other, own);
    normalise4(square);
    const i32x4 missing = dot4(next, next) == 0;
    for (int k = 0; k < 3; k++) next[k] = choose(missing, square[k], next[k]);
  }
}

/* Each row of this table is the quaternion times four of one of its own parts. The row with the
 * largest such part loses the least precision. */
INLINE void quaternion_of(f32x4 q[4], const f32x4 x[3], const f32x4 y[3], const f32x4 z[3]) {
  const f32x4 rows[4][4] = {
      {1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
      {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
      {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
      {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
  };
  /* The diagonal adds up to 4, so one of it is at least 1. */
  UNROLLED for (int k = 0; k < 4; k++) {
    q[k] = rows[0][k];
    UNROLLED for (int row = 1; row < 4; row++) q[k] =
        choose(rows[row][row] > 0.9F, rows[row][k], q[k]);
  }
  const f32x4 length = sqrt4(dot4(q, q) + q[3] * q[3]);
  UNROLLED for (int k = 0; k < 4; k++) q[k] /= length;
}

/* Returns each lane's matrix_fault. */
INLINE i32x4 decompose_four(four_rows placements, four_rows matrices, bool rotated) {
  f32x4 axes[3][3];
  f32x4 position[4];
  f32x4 scale[3];
  f32x4 diagonal[3];
  load_columns(position, matrices, 12);
  f32x4 projection = abs4(position[3] - 1);
  f32x4 sum = splat(0); /* of all the numbers times 0, so NaN unless they are finite */
  UNROLLED for (uint32_t axis = 0; axis < 3; axis++) {
    f32x4 column[4];
    load_columns(column, matrices, 4 * axis);
    projection += abs4(column[3]);
    diagonal[axis] = column[axis];
    memcpy(axes[axis], column, sizeof axes[axis]);
    scale[axis] = normalise4(axes[axis]);
    sum +=
        (axes[axis][0] + axes[axis][1] + axes[axis][2]) * 0 + scale[axis] * 0 + position[axis] * 0;
  }

  i32x4 turns = {0};
  i32x4 shears = {0};
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    const f32x4 across = abs4(axes[axis][(axis + 1) % 3]) + abs4(axes[axis][(axis + 2) % 3]);
    turns |= across > (rotated ? 0 : MATRIX_TOLERANCE);
    shears |= abs4(dot4(axes[axis], axes[(axis + 1) % 3])) > MATRIX_TOLERANCE;
  }
  if (lanes(turns & (min4(min4(scale[0], scale[1]), scale[2]) == 0))) complete_axes(axes);

  /* No rotation mirrors, so that goes into the scale along x. */
  f32x4 normal[3];
  cross4(normal, axes[1], axes[2]);
  const f32x4 sign = choose(dot4(axes[0], normal) < 0, splat(-1), splat(1));
  const f32x4 x[3] = {axes[0][0] * sign, axes[0][1] * sign, axes[0][2] * sign};
  f32x4 q[4];
  quaternion_of(q, x, axes[1], axes[2]);

  /* A matrix that only scales keeps its signs, and needs no rotation. */
  scale[0] *= sign;
  UNROLLED for (int k = 0; k < 3; k++) scale[k] = choose(turns, scale[k], diagonal[k]);
  UNROLLED for (int k = 0; k < 4; k++) q[k] = choose(turns, q[k], splat(k == 3));
  store_columns(placements, POSITION, position[0], position[1], position[2], scale[0]);
  store_columns(placements, SCALE + 1, scale[1], scale[2], q[0], q[1]);
  store_columns(placements, PLACEMENT_ROTATION, q[0], q[1], q[2], q[3]);

  return (~is_finite(sum + projection) & MATRIX_NOT_FINITE) |
         ((projection > MATRIX_TOLERANCE / 10) & MATRIX_PROJECTS) |
         (turns & ((shears & MATRIX_SHEARS) | (rotated ? 0 : MATRIX_TURNS)));
}

EXPORT uint32_t ib_matrices_decompose(float *placements, const float *matrices, uint32_t count,
                                      bool rotated) {
  for (uint32_t first = 0; first < count; first += 4) {
    const i32x4 faults = decompose_four(rows_from(placements, PLACEMENT_FLOATS, first, count),
                                        rows_from(matrices, MATRIX_STRIDE, first, count), rotated);
    if (!lanes(faults != 0)) continue;
    const uint32_t lane = (uint32_t)__builtin_ctz(lanes(faults != 0));
    const uint32_t worst = (uint32_t)(faults[lane] & -faults[lane]);
    return (first + lane) * MATRIX_FAULTS + worst;
  }
  return 0;
}

EXPORT void ib_matrices_compose(float *matrices, const float *records, uint32_t count,
                                uint32_t stride, bool rotated) {
  for (uint32_t first = 0; first < count; first += 4) {
    const four_rows from = rows_from(records, stride, first, count);
    const four_rows to = rows_from(matrices, MATRIX_STRIDE, first, count);
    f32x4 q[4] = {splat(0), splat(0), splat(0), splat(1)};
    if (rotated) load_columns(q, from, ROTATION);
    const f32x4 largest = max4(max4(abs4(q[0]), abs4(q[1])), max4(abs4(q[2]), abs4(q[3])));
    UNROLLED for (int k = 0; k < 4; k++) q[k] /= largest;
    const f32x4 k = 2 / (dot4(q, q) + q[3] * q[3]);
    f32x4 m[3][3];
    ROTATION_MATRIX(m, q[0], q[1], q[2], q[3], k);

    f32x4 fields[4];
    load_columns(fields, from, SCALE);
    UNROLLED for (uint32_t axis = 0; axis < 3; axis++) {
      /* Adding 0 turns -0 into 0. */
      const f32x4 scale = fields[axis];
      store_columns(to, 4 * axis, m[0][axis] * scale + 0, m[1][axis] * scale + 0,
                    m[2][axis] * scale + 0, splat(0));
    }
    UNROLLED for (int lane = 0; lane < 4; lane++) {
      store4((float *)to.of[lane] + 12, SHUFFLE(load4(from.of[lane]), splat(1), 0, 1, 2, 7));
    }
  }
}
