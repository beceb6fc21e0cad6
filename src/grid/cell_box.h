/* Boxes of grid cells, and the chunks that cells are kept in. */
#ifndef IB_CELL_BOX_H
#define IB_CELL_BOX_H

#include "../base/linkage.h"

#include <stdbool.h>
#include <stdint.h>

/* 16 cells a side: a row along x is two SIMD vectors or a 16-bit mask, and a whole chunk is 8 KB.
 */
enum {
  CHUNK_SHIFT = 4,
  CHUNK_SIDE = 1 << CHUNK_SHIFT,
  CHUNK_MASK = CHUNK_SIDE - 1,
  CHUNK_ROWS = CHUNK_SIDE * CHUNK_SIDE,
  /* Coordinates run from minus this to one below it. */
  CELL_LIMIT = 1 << 23,
};

/* From `min` up to but not including `max`. Zeroed, it is empty. */
typedef struct cell_box {
  int32_t min[3], max[3];
} cell_box;

INLINE bool cell_box_is_empty(const cell_box *box) {
  return box->min[0] >= box->max[0] || box->min[1] >= box->max[1] || box->min[2] >= box->max[2];
}

/* Which of its chunk's rows holds the cells at (y, z). */
INLINE int32_t row_in_chunk(int32_t y, int32_t z) {
  return (z & CHUNK_MASK) * CHUNK_SIDE + (y & CHUNK_MASK);
}

extern const cell_box ib_all_cells;

/* The cells of the chunk at `at`, in chunk coordinates. */
cell_box ib_box_of_chunk(const int32_t at[3]);
/* The chunk coordinates of the chunks that a box, not empty, touches. */
cell_box ib_box_in_chunks(const cell_box *box);
/* In a double, because it can pass 2^64. */
double ib_box_volume(const cell_box *box);

/* Zeroed if they share nothing. */
cell_box ib_box_intersect(const cell_box *a, const cell_box *b);
/* Grows `box` to hold `other`. Either may be empty. */
void ib_box_include(cell_box *box, const cell_box *other);

/* Steps `at` through a box that is not empty, x fastest. False once it is back at `min`. */
bool ib_box_step(const cell_box *box, int32_t at[3]);

#endif
