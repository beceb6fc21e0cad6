/* Compares what the dirty parts of a grid should show with what the groups hold. */
#include "../base/linkage.h"
#include "../spatial/record.h"
#include "grouping.h"

static void count_added(grouping *self, const cell_palette *palette, const uint16_t *cells,
                        uint32_t added) {
  self->planned += __builtin_popcount(added);
  while (added) {
    const uint16_t value = cells[__builtin_ctz(added)];
    const uint32_t same = added & row_holding(cells, value);
    touch_group(self, palette->groups[value])->planned += (uint32_t)__builtin_popcount(same);
    added &= ~same;
  }
}

static void plan_rows(grouping *self, const cell_palette *palette, watched_chunk *watched,
                      const dense_chunk *chunk, const uint16_t shown[CHUNK_ROWS]) {
  const cell_box dirty = watched->dirty;
  const int32_t x = watched->key.at[0] * CHUNK_SIDE;
  const uint32_t dirty_bits = row_bits(dirty.min[0] - x, dirty.max[0] - x);
  row_change *change = (row_change *)self->plan.items + self->plan.count;
  for (int32_t z = dirty.min[2]; z < dirty.max[2]; z++) {
    for (int32_t y = dirty.min[1], row = row_in_chunk(y, z); y < dirty.max[1]; y++, row++) {
      uint32_t added = shown[row];
      if (!(added | watched->rows[row])) continue;
      const v128_t low = wasm_v128_load(chunk->rows[row]);
      const v128_t high = wasm_v128_load(chunk->rows[row] + CHUNK_SIDE / 2);
      uint32_t removed = 0;
      if (watched->rows[row]) {
        const shown_row *old = grouping_row(self, watched->rows[row]);
        const uint32_t kept = self->from_scratch ? 0
                                                 : added & old->shown & ~old->stale &
                                                       row_equal(old->values, low, high);
        removed = old->shown & dirty_bits & ~kept;
        added &= ~kept;
        if (!(added | removed)) continue;
      } else {
        self->new_rows++;
      }
      count_added(self, palette, chunk->rows[row], added);
      change->start[0] = x;
      change->start[1] = y;
      change->start[2] = z;
      change->removed = (uint16_t)removed;
      change->added = (uint16_t)added;
      wasm_v128_store(change->values, low);
      wasm_v128_store(change->values + CHUNK_SIDE / 2, high);
      change++->row = &watched->rows[row];
    }
  }
  self->plan.count = (uint32_t)(change - (row_change *)self->plan.items);
}

static plan_status plan_chunk(grouping *self, const cell_grid *grid, cell_palette *palette,
                              watched_chunk *watched) {
  ib_count_grid_work(CHUNK_ROWS);
  const int32_t *at = watched->key.at;
  const grid_chunk *chunk = ib_chunks_find(&grid->chunks, at[0], at[1], at[2]);
  const cell_box seen = ib_box_intersect(&watched->dirty, &watched->window);
  uint16_t shown[CHUNK_ROWS] = {0};
  dense_chunk scratch;
  const dense_chunk *cells = ib_chunk_expand(chunk, &scratch);
  if (chunk && !cell_box_is_empty(&seen) &&
      !ib_palette_shown(palette, grid, &chunk->key, cells, &seen, shown)) {
    return PLAN_NEEDS_VALUES;
  }
  if (!vector_reserve(&self->plan, self->plan.count + CHUNK_ROWS, sizeof(row_change)))
    return PLAN_OUT_OF_MEMORY;

  if (palette->any_opaque) ib_watch_note_neighbours(grid, watched);
  watched->abandoned = !chunk || cell_box_is_empty(&watched->window);
  if (watched->abandoned) watched->dirty = ib_box_of_chunk(at);
  plan_rows(self, palette, watched, cells, shown);

  /* A plan that can never fit is refused before it has grown long. Matrices are held twice over. */
  const uint32_t record_bytes =
      (self->stride + 1 + (self->format & WITH_MATRIX ? MATRIX_STRIDE : 0)) * sizeof(float);
  return self->planned * record_bytes < INT32_MAX ? PLAN_READY : PLAN_OUT_OF_MEMORY;
}

EXPORT bool ib_grouping_begin(grouping *self, const cell_grid *grid, const grid_view *view,
                              bool palette_is_new) {
  self->from_scratch |= palette_is_new || self->grid_serial != grid->serial;
  self->grid_serial = grid->serial;
  self->frame = grid->frame;
  const bool caught_up = ib_watch_catch_up(&self->watch, grid, view, self->from_scratch);
  self->unplanned = self->watch.dirty;
  return caught_up;
}

EXPORT plan_status ib_grouping_plan(grouping *self, const cell_grid *grid, cell_palette *palette) {
  if (!vector_reserve(&self->groups, palette->group_count, sizeof(cell_group)))
    return PLAN_OUT_OF_MEMORY;
  while (self->groups.count < palette->group_count) {
    *grouping_group(self, self->groups.count++) = (cell_group){0};
  }
  for (; self->unplanned; self->unplanned = self->unplanned->next) {
    const plan_status status = plan_chunk(self, grid, palette, (watched_chunk *)self->unplanned);
    if (status != PLAN_READY) return status;
  }
  return PLAN_READY;
}

EXPORT const vector *ib_grouping_changes(const grouping *self) { return &self->plan; }

typedef struct invalidation {
  grouping *self;
  cell_box cells;
} invalidation;

static bool invalidate_chunk(void *context, void *block) {
  const invalidation *job = context;
  watched_chunk *chunk = block;
  const cell_box part = ib_box_intersect(&job->cells, &chunk->window);
  ib_watch_mark(&job->self->watch, chunk, &part);
  const int32_t x = chunk->key.at[0] * CHUNK_SIDE;
  for (int32_t z = part.min[2]; z < part.max[2]; z++) {
    for (int32_t y = part.min[1]; y < part.max[1]; y++) {
      const uint32_t place = chunk->rows[row_in_chunk(y, z)];
      shown_row *row = place ? grouping_row(job->self, place) : NULL;
      if (row) row->stale |= row->shown & row_bits(part.min[0] - x, part.max[0] - x);
    }
  }
  return true;
}

EXPORT void ib_grouping_invalidate(grouping *self, const box3 *box) {
  if (!self->watch.chunks.count) return;
  invalidation job = {self, ib_frame_cells_touching(&self->frame, box)};
  ib_chunks_visit(&self->watch.chunks, &job.cells, invalidate_chunk, &job);
}
