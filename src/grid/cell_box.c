#include "cell_box.h"

const cell_box ib_all_cells = {{-CELL_LIMIT, -CELL_LIMIT, -CELL_LIMIT},
                               {CELL_LIMIT, CELL_LIMIT, CELL_LIMIT}};

cell_box ib_box_of_chunk(const int32_t at[3]) {
  cell_box box;
  for (int axis = 0; axis < 3; axis++) {
    box.min[axis] = at[axis] * CHUNK_SIDE;
    box.max[axis] = box.min[axis] + CHUNK_SIDE;
  }
  return box;
}

cell_box ib_box_in_chunks(const cell_box *box) {
  cell_box chunks;
  for (int axis = 0; axis < 3; axis++) {
    chunks.min[axis] = box->min[axis] >> CHUNK_SHIFT;
    chunks.max[axis] = (box->max[axis] + CHUNK_MASK) >> CHUNK_SHIFT;
  }
  return chunks;
}

double ib_box_volume(const cell_box *box) {
  double volume = 1;
  for (int axis = 0; axis < 3; axis++) volume *= box->max[axis] - box->min[axis];
  return volume;
}

cell_box ib_box_intersect(const cell_box *a, const cell_box *b) {
  cell_box shared;
  for (int axis = 0; axis < 3; axis++) {
    shared.min[axis] = a->min[axis] > b->min[axis] ? a->min[axis] : b->min[axis];
    shared.max[axis] = a->max[axis] < b->max[axis] ? a->max[axis] : b->max[axis];
  }
  return cell_box_is_empty(&shared) ? (cell_box){0} : shared;
}

void ib_box_include(cell_box *box, const cell_box *other) {
  if (cell_box_is_empty(other)) return;
  if (cell_box_is_empty(box)) *box = *other;
  for (int axis = 0; axis < 3; axis++) {
    if (other->min[axis] < box->min[axis]) box->min[axis] = other->min[axis];
    if (other->max[axis] > box->max[axis]) box->max[axis] = other->max[axis];
  }
}

bool ib_box_step(const cell_box *box, int32_t at[3]) {
  for (int axis = 0; axis < 3; axis++) {
    if (++at[axis] < box->max[axis]) return true;
    at[axis] = box->min[axis];
  }
  return false;
}
