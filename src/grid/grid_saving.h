/* The format of a serialised grid, which docs/grids.md describes. It is a promise: bytes of
 * any version must open in every later release. */
#ifndef IB_GRID_SAVING_H
#define IB_GRID_SAVING_H

#include "../store/saving.h"
#include "grid.h"

enum { SAVED_GRID_MAGIC = 0x47435749 /* "IWCG" */, SAVED_GRID_VERSION = 1 };

/* It starts as a buffer's does. */
typedef struct saved_grid_header {
  uint32_t magic, version, length, checksum, chunk_count, zero;
  grid_frame frame;
} saved_grid_header;

/* Fills in all of a header but its checksum. `chunk_bytes` is their length before padding. */
void ib_saved_grid_describe(const cell_grid *grid, uint32_t chunk_bytes, saved_grid_header *header);
/* `header` is the start of `length` bytes, with zeros for any that are missing. */
saved_fault ib_saved_grid_check(const saved_grid_header *header, double length);

/* A chunk's place, a word for each cell, and a few runs. */
enum { LONGEST_SAVED_CHUNK = 3 * 4 + 2 * CHUNK_CELLS + 8 };

/* Writes the chunk that has this cell, and returns the number of bytes. */
uint32_t ib_cell_grid_encode_chunk(const cell_grid *grid, int32_t x, int32_t y, int32_t z,
                                   uint16_t *out);
/* Gives an empty grid `count` chunks, from words that may be hostile. After them there must be only
 * padding. If it fails, the grid is fit only to be freed. */
saved_fault ib_cell_grid_decode(cell_grid *grid, const uint16_t *words, uint32_t length,
                                uint32_t count);

#endif
