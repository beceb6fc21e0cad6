#ifndef IB_GRID_RAY_H
#define IB_GRID_RAY_H

#include "grid.h"

/* All numbers are doubles, so that the host reads them from one array. */
typedef struct grid_hit {
  double at[3], normal[3], value;
  double distance; /* for a sweep, the share of the way */
} grid_hit;

/* `ray` is in world units, with a direction of length 1. False if it meets nothing. */
bool ib_cell_grid_raycast(const cell_grid *grid, const ray3 *ray, double max_distance,
                          grid_hit *hit);

#endif
