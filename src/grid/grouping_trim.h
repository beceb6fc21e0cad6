/* Keeps a grouping's memory near what is in view now, and not what once was or was refused. Each
 * array shrinks only once it is three quarters spare, so that a view that comes and goes seldom
 * copies it. */
#ifndef IB_GROUPING_TRIM_H
#define IB_GROUPING_TRIM_H

#include "grouping_state.h"

/* Gives back what the groups that the plan touched no longer need, and forgets which they were.
 * `palette` is null if the plan was dropped. */
void ib_grouping_trim(grouping *self, const cell_palette *palette);

#endif
