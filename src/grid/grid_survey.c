#include "grid_survey.h"

static bool widen_bounds(void *context, void *block) {
  tight_bounds *bounds = context;
  const grid_chunk *chunk = block;
  const cell_box whole = ib_box_of_chunk(chunk->key.at);
  const cell_box known = ib_box_intersect(&bounds->box, &whole);
  if (ib_box_volume(&known) == CHUNK_CELLS) return true;
  dense_chunk scratch;
  cell_box box = chunk->cells ? ib_chunk_box_unlike(ib_chunk_expand(chunk, &scratch), 0)
                              : ib_box_of_chunk((int32_t[3]){0});
  const bool first = cell_box_is_empty(&bounds->box);
  for (int axis = 0; axis < 3; axis++) {
    box.min[axis] += whole.min[axis];
    box.max[axis] += whole.min[axis];
    if (first || box.min[axis] < bounds->box.min[axis]) bounds->outermost[axis] = chunk->key;
    if (first || box.max[axis] > bounds->box.max[axis]) bounds->outermost[3 + axis] = chunk->key;
  }
  ib_box_include(&bounds->box, &box);
  return true;
}

/* The chunks that have not changed lie within the old bounds. So if the outermost and the changed
 * ones still reach that far on every side, the others need no look. */
static bool widen_from_old(const cell_grid *grid, tight_bounds *bounds) {
  const tight_bounds *old = &grid->bounds;
  if (cell_box_is_empty(&old->box)) return false;
  for (int side = 0; side < 6; side++) {
    const int32_t *at = old->outermost[side].at;
    grid_chunk *chunk = ib_chunks_find(&grid->chunks, at[0], at[1], at[2]);
    if (chunk) widen_bounds(bounds, chunk);
  }
  ib_cell_grid_visit_changed(grid, (double)old->version, widen_bounds, bounds);
  bool reaches = !cell_box_is_empty(&bounds->box);
  for (int axis = 0; axis < 3; axis++) {
    reaches &=
        bounds->box.min[axis] <= old->box.min[axis] && bounds->box.max[axis] >= old->box.max[axis];
  }
  return reaches;
}

const cell_box *ib_cell_grid_bounds(cell_grid *grid) {
  if (grid->bounds.version != grid->edits) {
    tight_bounds bounds = {.version = grid->edits};
    if (!widen_from_old(grid, &bounds))
      ib_chunks_visit(&grid->chunks, &ib_all_cells, widen_bounds, &bounds);
    grid->bounds = bounds;
  }
  return &grid->bounds.box;
}

static bool list_chunk(void *context, void *block) {
  vector *list = context;
  if (!vector_reserve(list, list->count + 1, 3 * sizeof(int32_t))) return false;
  int32_t *cell = (int32_t *)list->items + 3 * list->count++;
  for (int axis = 0; axis < 3; axis++) cell[axis] = ((chunk_key *)block)->at[axis] * CHUNK_SIDE;
  return true;
}

bool ib_cell_grid_list_chunks(const cell_grid *grid, double since, vector *out) {
  *out = (vector){0};
  const bool too_old = !grid->version_read || since < grid->forgotten_until;
  bool fits = ib_cell_grid_visit_changed(grid, too_old ? 0 : since, list_chunk, out);
  for (const grid_sector *sector = grid->newest;
       fits && since > 0 && sector && sector->version > since; sector = sector->older) {
    fits = ib_sector_visit_emptied(sector, since, list_chunk, out);
  }
  if (!fits) ib_vector_release(out);
  return fits;
}
