/* Random numbers that follow from a key alone, and sines to turn them into rotations. Every machine
 * gets the same bits. A scatter's placement is built on them, so they must never change. */
#ifndef IB_RANDOM_H
#define IB_RANDOM_H

#include "simd.h"

typedef uint32_t u32x4 __attribute__((vector_size(16), aligned(4)));

/* 2^32 over the golden ratio. Its multiples are spread evenly. */
#define GOLDEN_STEP 0x9e3779b9U

/* Chris Wellons's lowbias32. A macro, so that integers and SIMD vectors share it. */
#define SCRAMBLE(bits)                                                                             \
  ((bits) ^= (bits) >> 16, (bits) *= 0x7feb352dU, (bits) ^= (bits) >> 15, (bits) *= 0x846ca68bU,   \
   (bits) ^ (bits) >> 16)

INLINE uint32_t scramble(uint32_t bits) { return SCRAMBLE(bits); }

/* The numbers from `first` to `first` + 3 of a key's endless sequence. */
INLINE u32x4 random_bits(uint32_t key, uint32_t first) {
  u32x4 bits = (u32x4){0, 1, 2, 3} * GOLDEN_STEP + (key + first * GOLDEN_STEP);
  return SCRAMBLE(bits);
}

/* The same, from 0 to below 1. */
INLINE f32x4 random_shares(uint32_t key, uint32_t first) {
  return (f32x4)wasm_f32x4_convert_i32x4((v128_t)(random_bits(key, first) >> 8)) * 0x1p-24F;
}

/* The sine of angles that are given in whole turns, to 2e-7. A quarter more gives the cosine. */
INLINE f32x4 sine_of_turns(f32x4 turns) {
  const f32x4 wrapped = turns - (f32x4)wasm_f32x4_nearest((v128_t)turns);
  const f32x4 x = max4(min4(wrapped, 0.5F - wrapped), -0.5F - wrapped) * 6.2831853F;
  const f32x4 xx = x * x;
  const f32x4 tail = 1 / 120.0F + xx * (-1 / 5040.0F + xx * (1 / 362880.0F - xx / 39916800.0F));
  return x + x * xx * (-1 / 6.0F + xx * tail);
}

#endif
