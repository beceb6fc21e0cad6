/* Follows the part of a grid that one view takes in, and lists the places that may look different
 * because the grid was edited or the view moved. */
#ifndef IB_GRID_WATCH_H
#define IB_GRID_WATCH_H

#include "grid.h"

/* Compared as bytes, so unused fields must be zero. */
typedef struct grid_view {
  double view_projection[16]; /* all zeros takes in everything */
  double margin;              /* world units by which a cell's mesh may overhang */
  cell_box cells;
} grid_view;

typedef struct watched_chunk {
  chunk_key key;
  cell_box window; /* the cells in view */
  cell_box dirty;  /* those to look at again; not empty exactly when it is listed */

  /* For the watch's owner. */
  bool abandoned; /* out of view, or gone from the grid */
  uint32_t rows[CHUNK_ROWS];
} watched_chunk;

typedef struct grid_watch {
  chunk_map chunks;
  chunk_key *dirty; /* the owner takes chunks off this list once it has dealt with them */
  grid_view view;
  uint64_t edits;
  bool view_settled; /* whether every window is that of `view` */
} grid_watch;

/* Adds to the dirty list. With `from_scratch` it trusts nothing that it knew. False when out of
 * memory; the next call then carries on. */
bool ib_watch_catch_up(grid_watch *watch, const cell_grid *grid, const grid_view *view,
                       bool from_scratch);

#endif
