/* Where a grid's cells are in the world. */
#ifndef IB_GRID_FRAME_H
#define IB_GRID_FRAME_H

#include "../base/geometry.h"
#include "cell_box.h"

/* Where cell (0, 0, 0) starts, and a cell's size, in world units. */
typedef struct grid_frame {
  double origin[3], cell_size[3];
} grid_frame;

/* Whether all is finite, and the size above 0, even as floats. */
bool ib_frame_is_valid(const grid_frame *frame);

/* The lower face of a cell, which that cell owns. */
INLINE double frame_face(const grid_frame *frame, int axis, double cell) {
  return frame->origin[axis] + cell * frame->cell_size[axis];
}

/* A world coordinate in cells, on the same side of each face as it is in the world. */
double ib_frame_in_cells(const grid_frame *frame, int axis, double place);
/* The cells that a closed box touches. Its sides may be infinite. */
cell_box ib_frame_cells_touching(const grid_frame *frame, const box3 *box);
box3 ib_frame_box(const grid_frame *frame, const cell_box *cells, double margin);

#endif
