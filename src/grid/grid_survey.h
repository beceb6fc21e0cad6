/* Says where a grid's cells are, and where they have changed. */
#ifndef IB_GRID_SURVEY_H
#define IB_GRID_SURVEY_H

#include "grid.h"

/* Tight around the filled cells, or zeroed. The grid keeps the answer, to start from next time. */
const cell_box *ib_cell_grid_bounds(cell_grid *grid);
/* Gives the caller a vector of three int32_t each: the lowest cell of every chunk that has changed
 * since a version, and unless that is 0, of those emptied since. False when out of memory. */
bool ib_cell_grid_list_chunks(const cell_grid *grid, double since, vector *out);

#endif
