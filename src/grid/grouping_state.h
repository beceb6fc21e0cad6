/* What a grouping holds, for the files that plan it, commit it and trim it. */
#ifndef IB_GROUPING_STATE_H
#define IB_GROUPING_STATE_H

#include "../store/store.h"
#include "cell_palette.h"
#include "grid_watch.h"

/* The cells of one row of a chunk that are in a group. */
typedef struct shown_row {
  uint32_t shown; /* a bit for each x; in a free row, the next free row */
  uint32_t stale; /* those whose matrices are to be asked for again */
  uint16_t values[CHUNK_SIDE];
  uint32_t records[CHUNK_SIDE]; /* the index of each cell's record in its group */
} shown_row;

/* The host reads these fields to ask for the added cells' matrices. */
typedef struct row_change {
  int32_t start[3];        /* the row's first cell */
  uint16_t removed, added; /* bits; a cell whose value changes has both */
  uint16_t values[CHUNK_SIDE];
  uint32_t *row; /* the watched chunk's entry for it */
} row_change;

typedef struct cell_group {
  record_store *store;   /* null until it is first filled; then it stays where it is */
  vector cells;          /* uint32_t: for each record, its shown_row * CHUNK_SIDE + x */
  uint32_t planned;      /* records that the plan adds */
  uint32_t next_touched; /* 1 + the next group that the plan changes; 0 if this one is not listed */
  uint32_t
      next_filled; /* the same for groups with cells; an emptied one is unlisted when next met */
} cell_group;

/* What a record holds besides the default: a matrix in place of a position and a scale, a colour
 * after that matrix, and the cell's value last of all. */
enum { WITH_MATRIX = 1, WITH_COLOR = 2, WITH_CELL = 4 };

enum { END_OF_GROUPS = UINT32_MAX >> 1 };

typedef struct grouping {
  grid_watch watch; /* its chunks' `rows` index `rows` below, with 0 for none */
  vector rows;      /* shown_row */
  uint32_t free_row, free_rows;
  vector groups;          /* cell_group */
  vector plan;            /* row_change */
  chunk_key *unplanned;   /* the rest of the dirty list */
  uint32_t new_rows;      /* that the plan needs */
  uint32_t first_touched; /* as `next_touched` */
  uint32_t first_filled;  /* as `next_filled` */
  double planned;         /* records, in all groups */
  uint32_t format, stride;
  uint32_t regroupings; /* rises when a group is emptied or first filled */
  grid_frame frame;
  uint64_t grid_serial;
  bool from_scratch; /* the groups' records are of no use: the grid or the palette is new */
} grouping;

INLINE shown_row *grouping_row(const grouping *self, uint32_t row) {
  return (shown_row *)self->rows.items + row;
}

INLINE cell_group *grouping_group(const grouping *self, uint32_t group) {
  return (cell_group *)self->groups.items + group;
}

/* Lists a group as one that the plan changes. */
INLINE cell_group *touch_group(grouping *self, uint32_t number) {
  cell_group *group = grouping_group(self, number);
  if (!group->next_touched) {
    group->next_touched = self->first_touched;
    self->first_touched = number + 1;
  }
  return group;
}

/* The first such group, or the one after `group`; null at the end. */
INLINE cell_group *next_touched(const grouping *self, const cell_group *group) {
  const uint32_t next = group ? group->next_touched : self->first_touched;
  return next == END_OF_GROUPS ? NULL : grouping_group(self, next - 1);
}

#endif
