/* The groups of one render call, kept from frame to frame. A frame is planned, which changes no
 * group, and then committed. The host runs its callbacks in between, and may drop the plan. */
#ifndef IB_GROUPING_H
#define IB_GROUPING_H

#include "../store/store.h"
#include "cell_kinds.h"
#include "grid_watch.h"

/* The cells of one row of a chunk that are in a group. */
typedef struct shown_row {
  uint32_t shown; /* a bit for each x; in a free row, the next free row */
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
  record_store *store; /* null until it is first filled; then it stays where it is */
  vector cells;        /* uint32_t: for each record, its shown_row * CHUNK_SIDE + x */
  uint32_t planned;    /* records that the plan adds */
} cell_group;

typedef struct grouping {
  grid_watch watch; /* its chunks' `rows` index `rows` below, with 0 for none */
  vector rows;      /* shown_row */
  uint32_t free_row;
  vector groups;        /* cell_group */
  vector plan;          /* row_change */
  chunk_key *unplanned; /* the rest of the dirty list */
  uint32_t new_rows;    /* that the plan needs */
  uint32_t stride;
  grid_frame frame;
  uint64_t grid_serial;
  bool from_scratch; /* the groups' records are of no use: the grid or the kinds are new */
} grouping;

typedef enum plan_status {
  PLAN_OUT_OF_MEMORY,
  PLAN_READY,
  PLAN_NEEDS_KINDS, /* define the unknown value, then go on planning */
} plan_status;

/* Records are matrices, or else white instances. Null when out of memory. */
grouping *ib_grouping_new(bool matrices);
void ib_grouping_free(grouping *self);

/* Starts a plan. `kinds_are_new` if they have been forgotten since the last commit. False when out
 * of memory. */
bool ib_grouping_begin(grouping *self, const cell_grid *grid, const grid_view *view,
                       bool kinds_are_new);
/* Goes on with it. Edits made to the grid since it began are put right by the next plan. */
plan_status ib_grouping_plan(grouping *self, const cell_grid *grid, cell_kinds *kinds);
const vector *ib_grouping_changes(const grouping *self);
/* Carries out a ready plan, with a matrix for each added cell, in order, if the records are
 * matrices. False when out of memory, with the groups as they were. */
bool ib_grouping_commit(grouping *self, const cell_kinds *kinds, const float *matrices);

/* Null if the group has never been filled. */
const record_store *ib_grouping_group(const grouping *self, uint32_t group);

INLINE shown_row *grouping_row(const grouping *self, uint32_t row) {
  return (shown_row *)self->rows.items + row;
}

INLINE cell_group *grouping_group(const grouping *self, uint32_t group) {
  return (cell_group *)self->groups.items + group;
}

#endif
