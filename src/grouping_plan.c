/* Compares what the dirty parts of a grid should show with what the groups hold. */
#include "export.h"
#include "grouping.h"

/* An empty row, or 0 when out of memory. */
static uint32_t take_row(grouping *self) {
  uint32_t row = self->free_row;
  if (row) {
    self->free_row = grouping_row(self, row)->shown;
  } else {
    row = self->rows.count ? self->rows.count : 1;
    if (!vector_reserve(&self->rows, row + 1, sizeof(shown_row))) return 0;
    self->rows.count = row + 1;
  }
  grouping_row(self, row)->shown = 0;
  return row;
}

typedef struct row_task {
  int32_t start[3];       /* the row's first cell */
  uint32_t dirty, wanted; /* bits: the cells to compare, and those of them to show */
  const uint16_t *cells;  /* null if none is wanted */
} row_task;

static inline bool plan_row(grouping *self, const cell_kinds *kinds, uint32_t *row,
                            const row_task *task) {
  if (!*row) *row = take_row(self);
  if (!*row || !vector_reserve(&self->plan, self->plan.count + CHUNK_SIDE, sizeof(cell_change))) {
    return false;
  }
  const shown_row *old = grouping_row(self, *row);
  cell_change *changes = self->plan.items;
  for (uint32_t bits = (task->wanted | old->shown) & task->dirty; bits; bits &= bits - 1) {
    const int32_t x = __builtin_ctz(bits);
    const uint16_t value = task->wanted >> x & 1 ? task->cells[x] : 0;
    if (old->shown >> x & 1 && old->values[x] == value && !self->afresh) continue;
    if (value) grouping_group(self, kinds->of[value].group)->planned++;
    changes[self->plan.count++] =
        (cell_change){{task->start[0] + x, task->start[1], task->start[2]}, value, *row};
  }
  return true;
}

static bool plan_chunk(grouping *self, const cell_grid *grid, cell_kinds *kinds,
                       watched_chunk *watched) {
  const int32_t *at = watched->key.at;
  const cell_box dirty = watched->dirty;
  const cell_box seen = ib_box_intersect(&dirty, &watched->window);
  const grid_chunk *chunk = ib_chunks_find(&grid->chunks, at[0], at[1], at[2]);
  uint16_t shown[CHUNK_ROWS] = {0};
  if (chunk && !cell_box_is_empty(&seen)) ib_kinds_shown(kinds, grid, chunk, &seen, shown);
  watched->abandoned = !chunk || cell_box_is_empty(&watched->window);
  /* This plan will be made again, and goes on only to meet every unknown value. */
  if (kinds->met_unknown) return true;

  const int32_t x = at[0] * CHUNK_SIDE;
  const uint32_t dirty_bits = row_bits(dirty.min[0] - x, dirty.max[0] - x);
  for (int32_t z = dirty.min[2]; z < dirty.max[2]; z++) {
    for (int32_t y = dirty.min[1]; y < dirty.max[1]; y++) {
      const int32_t row = row_in_chunk(y, z);
      if (!shown[row] && !watched->rows[row]) continue;
      const row_task task = {{x, y, z}, dirty_bits, shown[row], chunk ? chunk->rows[row] : NULL};
      if (!plan_row(self, kinds, &watched->rows[row], &task)) return false;
    }
  }
  return true;
}

EXPORT plan_status ib_grouping_plan(grouping *self, const cell_grid *grid, cell_kinds *kinds,
                                    const grid_view *view, bool kinds_are_new) {
  self->afresh |= kinds_are_new || self->grid_serial != grid->serial;
  self->grid_serial = grid->serial;
  self->frame = grid->frame;
  self->plan.count = 0;
  if (!ib_watch_catch_up(&self->watch, grid, view, self->afresh) ||
      !vector_reserve(&self->groups, kinds->group_count, sizeof(cell_group))) {
    return PLAN_OUT_OF_MEMORY;
  }
  while (self->groups.count < kinds->group_count) {
    grouping_group(self, self->groups.count++)->store = NULL;
  }
  for (uint32_t group = 0; group < self->groups.count; group++) {
    grouping_group(self, group)->planned = 0;
  }

  kinds->met_unknown = false;
  for (chunk_key *key = self->watch.dirty; key; key = key->next) {
    if (!plan_chunk(self, grid, kinds, (watched_chunk *)key)) return PLAN_OUT_OF_MEMORY;
  }
  return kinds->met_unknown ? PLAN_NEEDS_KINDS : PLAN_READY;
}

EXPORT const vector *ib_grouping_changes(const grouping *self) { return &self->plan; }
