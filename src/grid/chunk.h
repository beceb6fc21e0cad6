/* 16³ cells, stored as a background value and an array over the part that differs from it. So a
 * solid chunk has no array, and one layer of a tile map, in any plane, has a sixteenth of one. */
#ifndef IB_CHUNK_H
#define IB_CHUNK_H

#include "chunk_map.h"

#include <wasm_simd128.h>

enum { CHUNK_CELLS = CHUNK_ROWS * CHUNK_SIDE, CELL_VALUES = 1 << 16 };

typedef struct dense_chunk {
  uint16_t rows[CHUNK_ROWS][CHUNK_SIDE];
} dense_chunk;

/* Zeroed, it is empty. Boxes and coordinates here count from the chunk's own start. */
typedef struct grid_chunk {
  chunk_key key;
  double version;  /* of its grid, when it last changed */
  uint16_t *cells; /* x fastest, or null */
  uint16_t background;
  uint16_t filled; /* never 0 between calls */
  /* Along each axis the array covers 2^shift cells, from a multiple of that. */
  uint8_t start[3], shift[3];
} grid_chunk;

/* Null if the cell is outside the array. */
INLINE uint16_t *chunk_cell(const grid_chunk *chunk, int32_t x, int32_t y, int32_t z) {
  const uint32_t across = (uint32_t)(x & CHUNK_MASK) ^ chunk->start[0];
  const uint32_t up = (uint32_t)(y & CHUNK_MASK) ^ chunk->start[1];
  const uint32_t deep = (uint32_t)(z & CHUNK_MASK) ^ chunk->start[2];
  if (!chunk->cells || across >> chunk->shift[0] | up >> chunk->shift[1] | deep >> chunk->shift[2])
    return NULL;
  return chunk->cells + ((deep << chunk->shift[1] | up) << chunk->shift[0] | across);
}

INLINE uint16_t chunk_get(const grid_chunk *chunk, int32_t x, int32_t y, int32_t z) {
  const uint16_t *cell = chunk_cell(chunk, x, y, z);
  return cell ? *cell : chunk->background;
}

INLINE uint32_t chunk_stored_cells(const grid_chunk *chunk) {
  return chunk->cells ? 1U << (chunk->shift[0] + chunk->shift[1] + chunk->shift[2]) : 0;
}

/* All its cells: its own array if that is whole, and otherwise `scratch`, filled in. A null chunk
 * is empty. */
const dense_chunk *ib_chunk_expand(const grid_chunk *chunk, dense_chunk *scratch);
/* The box around the cells that do not have this value. */
cell_box ib_chunk_box_unlike(const dense_chunk *cells, uint16_t value);

/* Makes the array cover a box too, and changes no value. False when out of memory. */
bool ib_chunk_cover(grid_chunk *chunk, const cell_box *box);
/* Takes on these cells. Those unlike the background must be covered, unless they are all the same.
 * The array then shrinks if it can. */
void ib_chunk_assign(grid_chunk *chunk, const dense_chunk *cells);
/* The size of the array that a chunk with these cells is given. */
uint32_t ib_chunk_array_bytes(const dense_chunk *cells);

/* A bit for each cell that is the same in two rows. */
INLINE uint32_t row_equal(const uint16_t *cells, v128_t low, v128_t high) {
  return (uint32_t)wasm_i8x16_bitmask(
      wasm_i8x16_narrow_i16x8(wasm_i16x8_eq(wasm_v128_load(cells), low),
                              wasm_i16x8_eq(wasm_v128_load(cells + CHUNK_SIDE / 2), high)));
}

/* A bit for each cell of a row that has this value. */
INLINE uint32_t row_holding(const uint16_t *cells, uint16_t value) {
  return row_equal(cells, wasm_u16x8_splat(value), wasm_u16x8_splat(value));
}

void ib_cells_fill(uint16_t *cells, uint32_t count, uint16_t value);

#endif
