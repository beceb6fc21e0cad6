/* Four floats at a time, with C's own operators. A comparison gives all ones in each true lane. */
#ifndef IB_SIMD_H
#define IB_SIMD_H

#include "heap.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <wasm_simd128.h>

/* Aligned as malloc's blocks are, so that structs on the heap can hold them. */
typedef float f32x4 __attribute__((vector_size(16), aligned(4)));
typedef int32_t i32x4 __attribute__((vector_size(16), aligned(4)));

enum { ALL_LANES = 15 };

/* Lanes 0 to 3 are those of `a`, and 4 to 7 those of `b`. Not __builtin_shufflevector: LLVM merges
 * those into patterns for which V8 has no single instruction, and emits a dozen. */
#define SHUFFLE(a, b, i, j, k, l)                                                                  \
  ((__typeof__(a))wasm_i32x4_shuffle((v128_t)(a), (v128_t)(b), i, j, k, l))

INLINE f32x4 load4(const float *from) { return (f32x4)wasm_v128_load(from); }
INLINE void store4(float *to, f32x4 four) { wasm_v128_store(to, (v128_t)four); }
INLINE f32x4 splat(double value) { return (f32x4)wasm_f32x4_splat((float)value); }

/* These two touch only one to four floats. With a constant size, they have no branch. */
INLINE f32x4 load_some(const float *from, uint32_t size) {
  if (size == 1) return (f32x4)wasm_v128_load32_zero(from);
  if (size == 4) return load4(from);
  const v128_t two = wasm_v128_load64_zero(from);
  return (f32x4)(size == 2 ? two : wasm_v128_load32_lane(from + 2, two, 2));
}
INLINE void store_some(float *to, f32x4 values, uint32_t size) {
  if (size == 1) wasm_v128_store32_lane(to, (v128_t)values, 0);
  else if (size == 4) store4(to, values);
  else wasm_v128_store64_lane(to, (v128_t)values, 0);
  if (size == 3) wasm_v128_store32_lane(to + 2, (v128_t)values, 2);
}

/* V8 makes this mask once a loop, but that of f32x4.abs at every use. */
INLINE f32x4 abs4(f32x4 a) { return (f32x4)((i32x4)a & INT32_MAX); }
INLINE f32x4 sqrt4(f32x4 a) { return (f32x4)wasm_f32x4_sqrt((v128_t)a); }

/* One instruction each, unlike the forms that pass NaN on. */
INLINE f32x4 min4(f32x4 a, f32x4 b) { return (f32x4)wasm_f32x4_pmin((v128_t)a, (v128_t)b); }
INLINE f32x4 max4(f32x4 a, f32x4 b) { return (f32x4)wasm_f32x4_pmax((v128_t)a, (v128_t)b); }

INLINE f32x4 choose(i32x4 mask, f32x4 yes, f32x4 no) {
  return (f32x4)wasm_v128_bitselect((v128_t)yes, (v128_t)no, (v128_t)mask);
}

INLINE i32x4 is_finite(f32x4 a) { return abs4(a) < splat(INFINITY); }
/* A bit for each true lane. */
INLINE uint32_t lanes(i32x4 mask) { return (uint32_t)wasm_i32x4_bitmask((v128_t)mask); }

INLINE i32x4 load_indices(const uint32_t *from) { return (i32x4)wasm_v128_load(from); }
INLINE void store_indices(uint32_t *to, i32x4 four) { wasm_v128_store(to, (v128_t)four); }

/* Whether `count` indices, a constant multiple of four, are `first`, `first` + 1 and so on. */
INLINE bool counts_up_from(const uint32_t *indices, uint32_t first, uint32_t count) {
  i32x4 expected = (i32x4){0, 1, 2, 3} + (int32_t)first;
  i32x4 difference = {0};
  UNROLLED for (uint32_t i = 0; i < count; i += 4, expected += 4) {
    difference |= load_indices(indices + i) ^ expected;
  }
  return !wasm_v128_any_true((v128_t)difference);
}

/* A bit for each of the first `count` lanes, or all four. */
INLINE uint32_t first_lanes(uint32_t count) { return (1U << least_of(count, 4)) - 1; }

/* A bit for each of sixteen bytes that has a bit in common with `mask`. */
INLINE uint32_t bytes_sharing_bits(v128_t bytes, uint32_t mask) {
  const v128_t shared = wasm_v128_and(bytes, wasm_i8x16_splat((int8_t)mask));
  return (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_eq(shared, wasm_i8x16_splat(0))) ^ 0xffff;
}

/* Appends the lanes whose bits are set to a vector of uint32_t. It writes all four, so as not to
 * branch, and there must be room for that. */
INLINE void append_lanes(vector *list, i32x4 four, uint32_t bits) {
  enum { A = 0x03020100, B = 0x07060504, C = 0x0b0a0908, D = 0x0f0e0d0c }; /* each lane's bytes */
  static const i32x4 shuffles[16] = {
      {A}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
      {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D},
  };
  const uint32_t count = list->count;
  store_indices((uint32_t *)list->items + count,
                (i32x4)wasm_i8x16_swizzle((v128_t)four, (v128_t)shuffles[bits]));
  list->count = count + (uint32_t)__builtin_popcount(bits);
}

typedef struct four_rows {
  const float *of[4];
} four_rows;

INLINE four_rows consecutive_rows(const float *first, uint32_t stride) {
  return (four_rows){{first, first + stride, first + 2 * stride, first + 3 * stride}};
}

INLINE void transpose(f32x4 columns[4], f32x4 a, f32x4 b, f32x4 c, f32x4 d) {
  const f32x4 ab_low = SHUFFLE(a, b, 0, 4, 1, 5);
  const f32x4 cd_low = SHUFFLE(c, d, 0, 4, 1, 5);
  const f32x4 ab_high = SHUFFLE(a, b, 2, 6, 3, 7);
  const f32x4 cd_high = SHUFFLE(c, d, 2, 6, 3, 7);
  columns[0] = SHUFFLE(ab_low, cd_low, 0, 1, 4, 5);
  columns[1] = SHUFFLE(ab_low, cd_low, 2, 3, 6, 7);
  columns[2] = SHUFFLE(ab_high, cd_high, 0, 1, 4, 5);
  columns[3] = SHUFFLE(ab_high, cd_high, 2, 3, 6, 7);
}

/* Reads four floats at `offset` in each row; `columns[k]` gets the kth of each. */
INLINE void load_columns(f32x4 columns[4], four_rows rows, uint32_t offset) {
  transpose(columns, load4(rows.of[0] + offset), load4(rows.of[1] + offset),
            load4(rows.of[2] + offset), load4(rows.of[3] + offset));
}

#endif
