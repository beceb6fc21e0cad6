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

/* A run is a length and one value for all; or with this bit in its length, a value for each. */
enum { LITERAL_RUN = 0x8000 };
/* A chunk's place, a word for each cell, and a few runs. */
enum { LONGEST_SAVED_CHUNK = 3 * 4 + 2 * CHUNK_CELLS + 8 };

/* Chunks are saved by z, then y, then x, so that equal grids give equal bytes. */
bool ib_saved_before(const chunk_key *a, const chunk_key *b);
/* Links the chunks by `next` in that order, which needs no memory, and returns the first. The links
 * last until the grid is edited. */
const chunk_key *ib_saved_grid_order(const cell_grid *grid);
/* Returns the number of bytes. */
uint32_t ib_saved_grid_encode(const grid_chunk *chunk, uint16_t *out);

#endif
