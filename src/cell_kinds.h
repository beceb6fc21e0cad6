/* What each cell value means to a render context, and so which cells of a chunk are drawn. */
#ifndef IB_CELL_KINDS_H
#define IB_CELL_KINDS_H

#include "grid.h"

enum { CELL_VALUES = 1 << 16, NO_GROUP = -1 };

typedef struct cell_kind {
  uint16_t group;
  bool asked : 1; /* met in a grid, so the host should say what it is */
  bool known : 1, drawn : 1, opaque : 1;
} cell_kind;

typedef struct cell_kinds {
  uint32_t group_count;
  bool any_opaque;  /* whether the host may call a value opaque, so that neighbours matter */
  bool met_unknown; /* set by ib_kinds_shown; its reader clears it */
  cell_kind of[CELL_VALUES];
} cell_kinds;

/* Null when out of memory. The caller gives it back with ib_heap_free. */
cell_kinds *ib_kinds_new(bool any_opaque);
void ib_kinds_forget(cell_kinds *kinds);

/* Takes the least value above `after` that was met and is not known; 0 if there is none. */
uint32_t ib_kinds_next_unknown(cell_kinds *kinds, uint32_t after);
/* Groups are numbered from 0. Values in NO_GROUP are not drawn. */
void ib_kinds_define(cell_kinds *kinds, uint32_t value, int32_t group, bool opaque);

/* A bit for each x of a row, from `min` up to `max`, both counted from the chunk's start. */
static inline uint32_t row_bits(int32_t min, int32_t max) { return (1U << max) - (1U << min); }

/* For each row of `box`, which lies in `chunk`: the cells of the box that are drawn and not buried.
 * The answer is good only if no unknown value was met. */
void ib_kinds_shown(cell_kinds *kinds, const cell_grid *grid, const grid_chunk *chunk,
                    const cell_box *box, uint16_t shown[CHUNK_ROWS]);

#endif
