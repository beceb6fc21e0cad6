/* A quaternion in one SIMD vector, as x, y, z and w. */
#ifndef IB_QUATERNION_H
#define IB_QUATERNION_H

#include "simd.h"

#define NO_TURN ((f32x4){0, 0, 0, 1})

/* The same sum in every lane. */
INLINE f32x4 dot_of_four(f32x4 a, f32x4 b) {
  const f32x4 products = a * b;
  const f32x4 pairs = products + SHUFFLE(products, products, 1, 0, 3, 2);
  return pairs + SHUFFLE(pairs, pairs, 2, 3, 0, 1);
}

/* Zero stands for no turn. */
INLINE f32x4 normalized(f32x4 turn) {
  const f32x4 length = sqrt4(dot_of_four(turn, turn));
  return choose(length == 0, NO_TURN, turn / length);
}

/* The turn `b`, and then `a`. */
INLINE f32x4 quaternion_product(f32x4 a, f32x4 b) {
  return SHUFFLE(a, a, 3, 3, 3, 3) * b +
         SHUFFLE(a, a, 0, 0, 0, 0) * SHUFFLE(b, b, 3, 2, 1, 0) * (f32x4){1, -1, 1, -1} +
         SHUFFLE(a, a, 1, 1, 1, 1) * SHUFFLE(b, b, 2, 3, 0, 1) * (f32x4){1, 1, -1, -1} +
         SHUFFLE(a, a, 2, 2, 2, 2) * SHUFFLE(b, b, 1, 0, 3, 2) * (f32x4){-1, 1, 1, -1};
}

#endif
