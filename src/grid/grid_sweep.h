#ifndef IB_GRID_SWEEP_H
#define IB_GRID_SWEEP_H

#include "grid_ray.h"

typedef struct box_sweep {
  box3 box;
  double delta[3];
} box_sweep;

/* The first cell in the way of a moving box, but for those with the `passable` values. False if
 * there is none. */
bool ib_cell_grid_sweep(const cell_grid *grid, const box_sweep *sweep, const uint16_t *passable,
                        uint32_t passable_count, grid_hit *hit);

/* Of the values in a list, the one with the least `rank`, and then `order`, is the one that a sweep
 * hits. All are doubles, so that the host reads them from one array. */
typedef struct value_in_way {
  double rank, order, value;
} value_in_way;

/* Gives the caller a vector of value_in_way, for each value but the `passable` ones that the box
 * meets within a share `reach` of its way, or a little beyond. False when out of memory. */
bool ib_cell_grid_values_in_way(const cell_grid *grid, const box_sweep *sweep,
                                const uint16_t *passable, uint32_t passable_count, double reach,
                                vector *out);

#endif
