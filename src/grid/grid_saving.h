/* The chunks of a serialised grid, whose format docs/grids.md describes. It is a promise: bytes of
 * any version must open in every later release. */
#ifndef IB_GRID_SAVING_H
#define IB_GRID_SAVING_H

#include "../store/saving.h"
#include "grid.h"

/* A chunk's place, a word for each cell, and a few runs. */
enum { LONGEST_SAVED_CHUNK = 3 * 4 + 2 * CHUNK_CELLS + 8 };

/* Writes the chunk that has this cell, and returns the number of bytes. */
uint32_t ib_grid_encode_chunk(const cell_grid *grid, int32_t x, int32_t y, int32_t z,
                              uint16_t *out);
/* Gives an empty grid `count` chunks, from words that may be hostile. After them there must be only
 * padding. If it fails, the grid is fit only to be freed. */
saved_fault ib_grid_decode(cell_grid *grid, const uint16_t *words, uint32_t length, uint32_t count);

#endif
