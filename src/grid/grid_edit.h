/* Reads and writes blocks of a grid's cells. */
#ifndef IB_GRID_EDIT_H
#define IB_GRID_EDIT_H

#include "grid.h"

void ib_cell_grid_read(const cell_grid *grid, const cell_box *box, uint16_t *cells);

/* Both are false when out of memory, with every cell as it was. */
bool ib_cell_grid_set(cell_grid *grid, int32_t x, int32_t y, int32_t z, uint32_t value);
/* Writes `cells`, or if they are null, `value` everywhere. With `skip_empty`, zeros among the cells
 * are not written. Only the chunks that then differ count as changed. */
bool ib_cell_grid_write(cell_grid *grid, const cell_box *box, const uint16_t *cells, uint32_t value,
                        bool skip_empty);

#endif
