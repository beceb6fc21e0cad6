/* A sparse grid of 16-bit cells, with a journal of its latest edits. Coordinates and boxes have
 * been checked against CELL_LIMIT, and a region's cells run x fastest, then y, then z. */
#ifndef IB_GRID_H
#define IB_GRID_H

#include "../base/geometry.h"
#include "chunk_map.h"

typedef struct grid_chunk {
  chunk_key key;
  uint32_t filled; /* never 0 between calls */
  uint16_t rows[CHUNK_ROWS][CHUNK_SIDE];
} grid_chunk;

/* To read in place of a chunk that is not there. Not const, which would put its zeros in the wasm.
 */
extern grid_chunk ib_empty_chunk;

/* Where cell (0, 0, 0) starts, and a cell's size, in world units. */
typedef struct grid_frame {
  double origin[3], cell_size[3];
} grid_frame;

typedef struct cell_grid {
  chunk_map chunks;
  grid_frame frame;
  uint32_t count;
  uint64_t serial; /* tells this grid from one that later has its address */

  /* Edit n is at n % journal_size, for n from `oldest_edit` up to `edits`. */
  cell_box *journal;
  uint32_t journal_size;
  uint64_t oldest_edit, edits;
} cell_grid;

/* Null when out of memory. */
cell_grid *ib_grid_new(const grid_frame *frame);
void ib_grid_free(cell_grid *grid);
void ib_grid_clear(cell_grid *grid);

uint32_t ib_grid_count(const cell_grid *grid);
uint32_t ib_grid_get(const cell_grid *grid, int32_t x, int32_t y, int32_t z);
void ib_grid_read(const cell_grid *grid, const cell_box *box, uint16_t *cells);

/* False when out of memory, with the grid as it was. */
bool ib_grid_set(cell_grid *grid, int32_t x, int32_t y, int32_t z, uint32_t value);
/* Writes `cells`, or if they are null, `value` everywhere. */
bool ib_grid_write(cell_grid *grid, const cell_box *box, const uint16_t *cells, uint32_t value);

/* All numbers are doubles, so that the host reads them from one array. */
typedef struct grid_hit {
  double at[3], normal[3], value, distance;
} grid_hit;

/* `ray` is in world units, with a direction of length 1. False if it meets nothing. */
bool ib_grid_raycast(const cell_grid *grid, const ray3 *ray, double max_distance, grid_hit *hit);

#endif
