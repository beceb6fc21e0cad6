/* Reads the chunks of a serialised grid, from bytes that may be hostile. They come in pieces, so
 * that they are never all in the heap beside the grid.
 *
 * They are read twice over. First without a grid, which finds every fault in them, and then with an
 * empty grid to fill. */
#ifndef IB_GRID_LOADING_H
#define IB_GRID_LOADING_H

#include "grid_saving.h"

/* With a run for each cell, which is valid though the library never writes it. */
enum { LONGEST_VALID_CHUNK = 3 * 4 + 4 * CHUNK_CELLS, LOADING_PIECE_BYTES = 1 << 16 };

typedef enum loading_pass {
  CHECKING,  /* allocates nothing */
  MEASURING, /* follows that, only if the grid might not fit or might have a chunk twice */
  FILLING,
} loading_pass;

typedef struct grid_loader {
  uint32_t at;         /* where the next piece is to start; the length, once all is done */
  double needed_bytes; /* at least what the chunks measured so far would take of the heap */

  cell_grid *grid;
  double max_bytes;
  uint32_t length, chunk_count;
  loading_pass pass;
  uint32_t chunks_read;
  chunk_key previous;
  bool out_of_order;
  chunk_map seen_chunks, seen_sectors; /* of bare keys */
  double array_bytes;
} grid_loader;

/* `length` and `chunk_count` are those of a header that has been checked. */
void ib_grid_loader_start(grid_loader *loader, cell_grid *grid, uint32_t length,
                          uint32_t chunk_count, double max_bytes);
/* Takes `count` bytes from `at` on, at any address: all that are left, or no fewer than
 * LONGEST_VALID_CHUNK. Call it until it gives a fault or `at` is the length; the loader then holds
 * no memory. A grid that would take over `max_bytes` counts as out of memory. After a fault, the
 * grid is fit only to be freed. */
saved_fault ib_grid_loader_read(grid_loader *loader, const uint8_t *piece, uint32_t count);
/* Room for the host to put a piece of LOADING_PIECE_BYTES. */
uint8_t *ib_grid_loader_piece(void);

#endif
