/* The groups of one render call, kept from frame to frame. A frame is planned, which changes no
 * group, and then committed. The host runs its callbacks in between, and may drop the plan. */
#ifndef IB_GROUPING_H
#define IB_GROUPING_H

#include "grouping_state.h"

typedef enum plan_status {
  PLAN_OUT_OF_MEMORY,
  PLAN_READY,
  PLAN_NEEDS_VALUES, /* define the unknown values, then go on planning */
} plan_status;

/* Null when out of memory. */
grouping *ib_grouping_new(uint32_t format);
void ib_grouping_free(grouping *self);

/* Starts a plan. `palette_is_new` if it has been forgotten since the last commit. False when out
 * of memory. */
bool ib_grouping_begin(grouping *self, const cell_grid *grid, const grid_view *view,
                       bool palette_is_new);
/* Goes on with it. Edits made to the grid since it began are put right by the next plan. */
plan_status ib_grouping_plan(grouping *self, const cell_grid *grid, cell_palette *palette);
const vector *ib_grouping_changes(const grouping *self);
/* Makes room for a ready plan, and returns the number of cells that it adds, or -1 when out of
 * memory. */
double ib_grouping_reserve(grouping *self);
/* Then carries it out, with a matrix for each added cell, in order, if the records have them. */
void ib_grouping_commit(grouping *self, const cell_palette *palette, const float *matrices);
/* Drops a plan instead, and gives back the memory that it took. */
void ib_grouping_abandon(grouping *self);

/* Between plans: the next one adds again the cells that a closed box in the world touches. */
void ib_grouping_invalidate(grouping *self, const box3 *box);
uint32_t ib_grouping_regroupings(const grouping *self);

/* Steps through the groups that have cells, in no set order, from NO_GROUP and back to it. */
int32_t ib_grouping_next_filled(grouping *self, int32_t after);

/* Null if the group has never been filled. */
const record_store *ib_grouping_group(const grouping *self, uint32_t group);

#endif
