/* Follows the part of a grid that one view takes in, and lists the places that may look different
 * because the grid was edited or the view moved. */
#ifndef IB_GRID_WATCH_H
#define IB_GRID_WATCH_H

#include "../occlusion/depth_image.h"
#include "grid.h"

/* Compared as bytes, so unused fields must be zero. */
typedef struct grid_view {
  double view_projection[16]; /* all zeros takes in everything */
  double margin;              /* world units by which a cell's mesh may overhang */
  box3 volume;                /* closed, in world units; its sides may be infinite */
  double occluders_version;
  const depth_image *occluders; /* null, or a finished image of this view */
  uint32_t zero;
} grid_view;

typedef struct watched_chunk {
  chunk_key key;
  cell_box window;    /* the cells in view */
  cell_box dirty;     /* those to look at again; not empty exactly when it is listed */
  uint8_t neighbours; /* a bit for each face at which the owner may have seen another chunk */

  /* For the watch's owner. */
  bool abandoned; /* out of view, or gone from the grid */
  uint32_t rows[CHUNK_ROWS];
} watched_chunk;

typedef struct grid_watch {
  chunk_map chunks;
  chunk_key *dirty; /* the owner takes chunks off this list once it has dealt with them */
  grid_view view;
  cell_box cells; /* around all that it takes in */
  uint64_t edits;
  bool view_settled; /* whether every window is that of `view` */
} grid_watch;

void ib_watch_mark(grid_watch *watch, watched_chunk *chunk, const cell_box *cells);
/* The owner calls this when it looks at a chunk, if what it shows depends on the cells around. */
void ib_watch_note_neighbours(const cell_grid *grid, watched_chunk *chunk);

/* Adds to the dirty list. With `from_scratch` it trusts nothing that it knew. False when out of
 * memory; the next call then carries on. */
bool ib_watch_catch_up(grid_watch *watch, const cell_grid *grid, const grid_view *view,
                       bool from_scratch);

#endif
