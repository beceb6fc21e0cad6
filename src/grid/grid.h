/* A sparse grid of 16-bit cells, with a journal of its latest edits. Coordinates and boxes have
 * been checked against CELL_LIMIT, and a block's cells run x fastest, then y, then z. */
#ifndef IB_GRID_H
#define IB_GRID_H

#include "chunk.h"
#include "grid_frame.h"
#include "sector.h"

/* The box around the filled cells, as it was at a version. */
typedef struct tight_bounds {
  cell_box box;
  uint64_t version;
  chunk_key outermost[6]; /* a chunk with a cell on each of its sides */
} tight_bounds;

/* The public API knows it by its tag. */
typedef struct ib_grid {
  chunk_map chunks, sectors;
  grid_sector *newest; /* the sector that changed last */
  grid_frame frame;
  uint64_t count;
  uint64_t serial; /* tells this grid from one that later has its address */

  /* Sectors remember which chunks are emptied, once the version has been read. */
  bool version_read;
  double forgotten_until; /* the version up to which some of that is not known */
  uint32_t filled_sectors, most_filled_sectors;

  tight_bounds bounds;
  cell_box rough_bounds; /* around all chunks, and perhaps some that have gone */
  uint32_t removed;      /* chunks, since that was tight */

  /* Edit n is at n % journal_size, for n from `oldest_edit` up to `edits`, which is the version. */
  cell_box *journal;
  uint32_t journal_size;
  uint64_t oldest_edit, edits;
} cell_grid;

/* Null when out of memory. */
cell_grid *ib_cell_grid_new(const grid_frame *frame);
void ib_cell_grid_free(cell_grid *grid);
void ib_cell_grid_clear(cell_grid *grid);

/* The most that a grid takes of the heap, if chunks have only been added to it. */
double ib_cell_grid_most_bytes(uint32_t chunks, uint32_t sectors, double array_bytes);

/* With `for_listing`, it starts to remember which chunks are emptied. */
double ib_cell_grid_version(cell_grid *grid, bool for_listing);
const cell_box *ib_cell_grid_rough_bounds(const cell_grid *grid);
uint32_t ib_cell_grid_get(const cell_grid *grid, int32_t x, int32_t y, int32_t z);

INLINE grid_chunk *chunk_holding(const cell_grid *grid, int32_t x, int32_t y, int32_t z) {
  return ib_chunks_find(&grid->chunks, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT, z >> CHUNK_SHIFT);
}

/* As ib_chunks_visit, but its time follows the sectors that the box touches and the chunks in it.
 */
bool ib_cell_grid_visit(const cell_grid *grid, const cell_box *cells, chunk_visitor *visit,
                        void *context);
/* Visits the chunks that have changed since a version. */
bool ib_cell_grid_visit_changed(const cell_grid *grid, double since, chunk_visitor *visit,
                                void *context);

/* For edits. A new chunk is empty, and null when out of memory. */
grid_chunk *ib_cell_grid_add_chunk(cell_grid *grid, const int32_t at[3]);
/* `emptied` unless it never had a cell. */
void ib_cell_grid_remove_chunk(cell_grid *grid, grid_chunk *chunk, bool emptied);
/* Marks a chunk as changed by the edit that is about to be noted. */
void ib_cell_grid_stamp(cell_grid *grid, grid_chunk *chunk);
void ib_cell_grid_note_edit(cell_grid *grid, const cell_box *box);

#endif
