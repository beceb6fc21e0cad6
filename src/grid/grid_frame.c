#include "grid_frame.h"

double ib_frame_in_cells(const grid_frame *frame, int axis, double place) {
  const double cells = (place - frame->origin[axis]) / frame->cell_size[axis];
  const double face = rint(cells);
  if (place >= frame_face(frame, axis, face)) return greater(cells, face);
  return lesser(cells, face - (fabs(face) + 1) * 0x1p-52);
}

static int32_t clamped_cell(double cell) {
  return (int32_t)greater(-CELL_LIMIT, lesser(CELL_LIMIT, cell));
}

cell_box ib_frame_cells_touching(const grid_frame *frame, const box3 *box) {
  cell_box cells;
  for (int axis = 0; axis < 3; axis++) {
    cells.min[axis] = clamped_cell(floor(ib_frame_in_cells(frame, axis, box->min[axis])));
    cells.max[axis] = clamped_cell(floor(ib_frame_in_cells(frame, axis, box->max[axis])) + 1);
  }
  return cells;
}

box3 ib_frame_box(const grid_frame *frame, const cell_box *cells, double margin) {
  box3 box;
  for (int axis = 0; axis < 3; axis++) {
    box.min[axis] = frame_face(frame, axis, cells->min[axis]) - margin;
    box.max[axis] = frame_face(frame, axis, cells->max[axis]) + margin;
  }
  return box;
}

bool ib_frame_is_valid(const grid_frame *frame) {
  for (int axis = 0; axis < 3; axis++) {
    const float size = (float)frame->cell_size[axis];
    if (!isfinite((float)frame->origin[axis]) || !isfinite(size) || size <= 0) return false;
  }
  return true;
}
