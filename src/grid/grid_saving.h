/* The format of a serialised grid, which docs/formats.md describes. It is a promise: bytes of
 * any version must open in every later release. */
#ifndef IB_GRID_SAVING_H
#define IB_GRID_SAVING_H

#include "../store/saved_bytes.h"
#include "grid.h"

enum { SAVED_GRID_MAGIC = 0x47435749 /* "IWCG" */, SAVED_GRID_VERSION = 1 };

typedef struct saved_grid_header {
  saved_start start;
  uint32_t chunk_count, zero;
  grid_frame frame;
} saved_grid_header;

/* A run is a length and one value for all; or with this bit in its length, a value for each. */
enum { LITERAL_RUN = 0x8000 };
/* A chunk's place, a word for each cell, and a few runs. */
enum { LONGEST_SAVED_CHUNK = 3 * 4 + 2 * CHUNK_CELLS + 8 };

/* Chunks are saved by z, then y, then x, so that equal grids give equal bytes. */
bool ib_saved_before(const chunk_key *a, const chunk_key *b);

#endif
