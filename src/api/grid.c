#include "../grid/grid_edit.h"
#include "../grid/grid_survey.h"
#include "../grid/grid_sweep.h"
#include "checks.h"

EXPORT ib_status ib_grid_new(const ib_grid_frame *frame, ib_grid **out) {
  grid_frame chosen = {.cell_size = {1, 1, 1}};
  if (frame) memcpy(&chosen, frame, sizeof chosen);
  if (!out || !ib_frame_is_valid(&chosen)) return IB_BAD_ARGUMENT;
  ib_grid *grid = ib_cell_grid_new(&chosen);
  if (grid) *out = grid;
  return status_of(grid);
}

EXPORT void ib_grid_free(ib_grid *grid) {
  if (grid) ib_cell_grid_free(grid);
}

EXPORT void ib_grid_clear(ib_grid *grid) {
  if (grid && grid->count) ib_cell_grid_clear(grid);
}

EXPORT uint64_t ib_grid_count(const ib_grid *grid) { return grid ? grid->count : 0; }
EXPORT uint64_t ib_grid_version(ib_grid *grid) {
  return grid ? (uint64_t)ib_cell_grid_version(grid, true) : 0;
}

EXPORT ib_status ib_grid_get_frame(const ib_grid *grid, ib_grid_frame *out) {
  if (!grid || !out) return IB_BAD_ARGUMENT;
  memcpy(out, &grid->frame, sizeof *out);
  return IB_OK;
}

static ib_status read_block(const ib_grid *grid, const ib_block *block, cell_box *out) {
  if (!grid || !block) return IB_BAD_ARGUMENT;
  for (int axis = 0; axis < 3; axis++) {
    const int32_t min = block->min[axis];
    if (min < -CELL_LIMIT || min >= CELL_LIMIT || block->size[axis] > (uint32_t)(CELL_LIMIT - min))
      return IB_BAD_INDEX;
    out->min[axis] = min;
    out->max[axis] = min + (int32_t)block->size[axis];
  }
  return IB_OK;
}

INLINE ib_status check_cell(const ib_grid *grid, int32_t x, int32_t y, int32_t z) {
  if (!grid) return IB_BAD_ARGUMENT;
  const uint32_t shifted =
      ((uint32_t)x + CELL_LIMIT) | ((uint32_t)y + CELL_LIMIT) | ((uint32_t)z + CELL_LIMIT);
  return shifted < 2 * CELL_LIMIT ? IB_OK : IB_BAD_INDEX;
}

EXPORT ib_status ib_grid_get(const ib_grid *grid, int32_t x, int32_t y, int32_t z, uint16_t *cell) {
  const ib_status status = cell ? check_cell(grid, x, y, z) : IB_BAD_ARGUMENT;
  if (status == IB_OK) *cell = (uint16_t)ib_cell_grid_get(grid, x, y, z);
  return status;
}

EXPORT ib_status ib_grid_set(ib_grid *grid, int32_t x, int32_t y, int32_t z, uint16_t cell) {
  const ib_status status = check_cell(grid, x, y, z);
  return status == IB_OK ? status_of(ib_cell_grid_set(grid, x, y, z, cell)) : status;
}

EXPORT ib_status ib_grid_fill(ib_grid *grid, const ib_block *block, uint16_t cell) {
  cell_box box;
  const ib_status status = read_block(grid, block, &box);
  return status == IB_OK ? status_of(ib_cell_grid_write(grid, &box, NULL, cell, false)) : status;
}

static ib_status read_region(const ib_grid *grid, const ib_block *block, const uint16_t *cells,
                             uint32_t count, cell_box *out) {
  const ib_status status = read_block(grid, block, out);
  return status == IB_OK && (ib_box_volume(out) != count || (count && !cells)) ? IB_BAD_ARGUMENT
                                                                               : status;
}

EXPORT ib_status ib_grid_set_region(ib_grid *grid, const ib_block *block, const uint16_t *cells,
                                    uint32_t count, bool skip_empty) {
  cell_box box;
  const ib_status status = read_region(grid, block, cells, count, &box);
  return status == IB_OK && count ? status_of(ib_cell_grid_write(grid, &box, cells, 0, skip_empty))
                                  : status;
}

EXPORT ib_status ib_grid_get_region(const ib_grid *grid, const ib_block *block, uint16_t *cells,
                                    uint32_t count) {
  cell_box box;
  const ib_status status = read_region(grid, block, cells, count, &box);
  if (status == IB_OK && count) ib_cell_grid_read(grid, &box, cells);
  return status;
}

EXPORT ib_status ib_grid_bounds(const ib_grid *grid, ib_block *out) {
  if (!grid || !out) return IB_BAD_ARGUMENT;
  if (!grid->count) return IB_NOT_FOUND;
  /* No grid is const in itself, and what it keeps of the answer cannot be seen. */
  const cell_box box = *ib_cell_grid_bounds((ib_grid *)grid);
  for (int axis = 0; axis < 3; axis++) {
    out->min[axis] = box.min[axis];
    out->size[axis] = (uint32_t)(box.max[axis] - box.min[axis]);
  }
  return IB_OK;
}

EXPORT ib_status ib_grid_chunks(const ib_grid *grid, uint64_t since, ib_chunks *out) {
  if (!grid || !out || since > grid->edits) return IB_BAD_ARGUMENT;
  vector found;
  if (!ib_cell_grid_list_chunks(grid, (double)since, &found)) return IB_OUT_OF_MEMORY;
  *out = (ib_chunks){found.items, found.count};
  return IB_OK;
}

static ib_status give_cell_hit(const grid_hit *hit, ib_cell_hit *out) {
  *out = (ib_cell_hit){.cell = (uint16_t)hit->value, .distance = hit->distance};
  for (int axis = 0; axis < 3; axis++) {
    out->at[axis] = (int32_t)hit->at[axis];
    out->normal[axis] = (int32_t)hit->normal[axis];
  }
  return IB_OK;
}

EXPORT ib_status ib_grid_raycast(const ib_grid *grid, const ib_ray *ray, ib_cell_hit *out) {
  ray3 unit;
  grid_hit hit;
  if (!grid || !out || !ib_read_ray(ray, &unit)) return IB_BAD_ARGUMENT;
  return ib_cell_grid_raycast(grid, &unit, ray->max_distance, &hit) ? give_cell_hit(&hit, out)
                                                                    : IB_NOT_FOUND;
}

EXPORT ib_status ib_grid_sweep_box(const ib_grid *grid, const ib_box *box, const double delta[3],
                                   const uint16_t *passable, uint32_t passable_count,
                                   ib_cell_hit *out) {
  if (!grid || !out || !ib_box_is_valid(box, false) || !ib_all_fit_floats(delta, 3) ||
      (passable_count && !passable))
    return IB_BAD_ARGUMENT;
  const box_sweep sweep = {core_box(box), {delta[0], delta[1], delta[2]}};
  grid_hit hit;
  return ib_cell_grid_sweep(grid, &sweep, passable, passable_count, &hit) ? give_cell_hit(&hit, out)
                                                                          : IB_NOT_FOUND;
}
