/* Owns the groups, and carries out plans on them. */
#include "grouping.h"

#include "../base/linkage.h"
#include "../spatial/record.h"
#include "grouping_trim.h"

EXPORT grouping *ib_grouping_new(uint32_t format) {
  grouping *self = ib_heap_zeroed(sizeof *self);
  if (!self) return NULL;
  self->format = format;
  self->stride = format & WITH_MATRIX ? MATRIX_STRIDE + (format & WITH_COLOR ? 4 : 0) : BASE_STRIDE;
  if (format & WITH_CELL) self->stride++;
  self->first_touched = self->first_filled = END_OF_GROUPS;
  self->rows.count = 1; /* row 0 stands for none */
  return self;
}

EXPORT void ib_grouping_free(grouping *self) {
  for (uint32_t group = 0; group < self->groups.count; group++) {
    record_store *store = grouping_group(self, group)->store;
    if (store) ib_store_release(store);
    ib_heap_free(store);
    ib_vector_release(&grouping_group(self, group)->cells);
  }
  ib_chunks_clear(&self->watch.chunks);
  ib_vector_release(&self->groups);
  ib_vector_release(&self->rows);
  ib_vector_release(&self->plan);
  ib_heap_free(self);
}

EXPORT const record_store *ib_grouping_group(const grouping *self, uint32_t group) {
  return group < self->groups.count ? grouping_group(self, group)->store : NULL;
}

EXPORT uint32_t ib_grouping_regroupings(const grouping *self) { return self->regroupings; }

EXPORT int32_t ib_grouping_next_filled(grouping *self, int32_t after) {
  uint32_t *link =
      after == NO_GROUP ? &self->first_filled : &grouping_group(self, (uint32_t)after)->next_filled;
  while (*link != END_OF_GROUPS) {
    cell_group *group = grouping_group(self, *link - 1);
    if (group->store->count) return (int32_t)*link - 1;
    *link = group->next_filled;
    group->next_filled = 0;
  }
  return NO_GROUP;
}

static void list_as_filled(grouping *self, cell_group *group) {
  if (group->next_filled) return;
  group->next_filled = self->first_filled;
  self->first_filled = (uint32_t)(group - grouping_group(self, 0)) + 1;
}

static bool reserve_group(const grouping *self, cell_group *group) {
  if (!group->planned) return true;
  if (!group->store) group->store = ib_heap_zeroed(sizeof *group->store);
  if (!group->store) return false;
  group->store->stride = self->stride;
  /* With spare room from the start, so that the first edit does not copy the whole group. */
  const uint32_t needed = (self->from_scratch ? 0 : group->store->count) + group->planned;
  return vector_reserve(&group->cells, needed, sizeof(uint32_t)) &&
         ib_store_reserve_spare(group->store, needed);
}

static void remove_cells(grouping *self, const cell_palette *palette, const row_change *change) {
  shown_row *row = grouping_row(self, *change->row);
  row->shown &= ~(uint32_t)change->removed;
  row->stale &= row->shown;
  for (uint32_t bits = self->from_scratch ? 0 : change->removed; bits; bits &= bits - 1) {
    const int x = __builtin_ctz(bits);
    const cell_group *group = touch_group(self, palette->groups[row->values[x]]);
    const uint32_t index = row->records[x];
    ib_store_swap_remove(group->store, index);
    uint32_t *cells = group->cells.items;
    const uint32_t moved = cells[index] = cells[group->store->count];
    grouping_row(self, moved / CHUNK_SIDE)->records[moved % CHUNK_SIDE] = index;
  }
}

static uint32_t take_row(grouping *self) {
  const uint32_t row = self->free_row ? self->free_row : self->rows.count++;
  if (self->free_row) {
    self->free_row = grouping_row(self, row)->shown;
    self->free_rows--;
  }
  grouping_row(self, row)->shown = grouping_row(self, row)->stale = 0;
  return row;
}

INLINE float cell_center(const grid_frame *frame, int axis, int32_t cell) {
  return (float)frame_face(frame, axis, cell + 0.5);
}

/* Returns the matrices that are left. The caller marks the new records as changed. */
static const float *add_cells(const grouping *self, const cell_palette *palette,
                              const row_change *change, const float *matrices) {
  const grid_frame frame = self->frame;
  const uint32_t stride = self->stride;
  const uint32_t place = *change->row;
  shown_row *row = grouping_row(self, place);
  row->shown |= change->added;
  const f32x4 head = {0, cell_center(&frame, 1, change->start[1]),
                      cell_center(&frame, 2, change->start[2]), (float)frame.cell_size[0]};
  const f32x4 middle = {(float)frame.cell_size[1], (float)frame.cell_size[2]};
  const uint32_t color_at = matrices ? MATRIX_STRIDE : COLOR;
  const bool has_color = !matrices || self->format & WITH_COLOR;
  const bool has_cell = self->format & WITH_CELL;

  /* A run of cells with one value, or with matrices, which come in order, one cell at a time. */
  for (uint32_t left = change->added; left;) {
    const uint16_t value = change->values[__builtin_ctz(left)];
    uint32_t bits = left & (matrices ? 0U - left : row_holding(change->values, value));
    left &= ~bits;
    const cell_group *group = grouping_group(self, palette->groups[value]);
    const f32x4 color = palette_color(palette, value);
    uint32_t *cells = group->cells.items;
    uint32_t index = group->store->count;
    float *record = store_record(group->store, index);
    for (; bits; bits &= bits - 1, index++, record += stride) {
      const int32_t x = __builtin_ctz(bits);
      row->values[x] = value;
      row->records[x] = index;
      cells[index] = place * CHUNK_SIDE + (uint32_t)x;
      if (matrices) {
        copy_record(record, matrices, MATRIX_STRIDE);
        matrices += MATRIX_STRIDE;
      } else {
        store4(record, head);
        store4(record + 4, middle);
        record[POSITION] = cell_center(&frame, 0, change->start[0] + x);
      }
      if (has_color) store4(record + color_at, color);
      if (has_cell) record[stride - 1] = value;
    }
    group->store->count = index;
  }
  return matrices;
}

static void apply_plan(grouping *self, const cell_palette *palette, const float *matrices) {
  const row_change *changes = self->plan.items;
  for (uint32_t i = 0; i < self->plan.count; i++) {
    if (!changes[i].removed) continue;
    remove_cells(self, palette, &changes[i]);
    shown_row *row = grouping_row(self, *changes[i].row);
    if (row->shown || changes[i].added) continue;
    row->shown = self->free_row;
    self->free_row = *changes[i].row;
    self->free_rows++;
    *changes[i].row = 0;
  }
  for (uint32_t i = 0; i < self->plan.count; i++) {
    if (!changes[i].added) continue;
    if (!*changes[i].row) *changes[i].row = take_row(self);
    matrices = add_cells(self, palette, &changes[i], matrices);
  }
}

EXPORT double ib_grouping_reserve(grouping *self) {
  const uint32_t rows =
      self->rows.count + self->new_rows - least_of(self->new_rows, self->free_rows);
  if (!vector_reserve(&self->rows, rows, sizeof(shown_row))) return -1;
  for (cell_group *group = next_touched(self, NULL); group; group = next_touched(self, group)) {
    if (!reserve_group(self, group)) return -1;
  }
  return self->planned;
}

EXPORT void ib_grouping_commit(grouping *self, const cell_palette *palette, const float *matrices) {
  for (int32_t group = NO_GROUP;
       self->from_scratch && (group = ib_grouping_next_filled(self, group)) != NO_GROUP;) {
    ib_store_truncate(touch_group(self, (uint32_t)group)->store, 0);
  }
  apply_plan(self, palette, matrices);
  for (cell_group *group = next_touched(self, NULL); group; group = next_touched(self, group)) {
    list_as_filled(self, group);
    if (group->store->count == group->planned) self->regroupings++;
    if (group->planned)
      ib_changes_mark(&group->store->changes, group->store->count - group->planned, group->planned,
                      false);
  }

  while (self->watch.dirty) {
    watched_chunk *chunk = (watched_chunk *)self->watch.dirty;
    self->watch.dirty = chunk->key.next;
    chunk->dirty = (cell_box){0};
    if (chunk->abandoned) ib_chunks_remove(&self->watch.chunks, &chunk->key);
  }
  self->from_scratch = false;
  ib_grouping_trim(self, palette);
}

EXPORT void ib_grouping_abandon(grouping *self) {
  /* The chunks that show nothing yet are found again by the next plan. */
  grid_watch *watch = &self->watch;
  for (chunk_key **link = &watch->dirty; *link;) {
    watched_chunk *chunk = (watched_chunk *)*link;
    int row = 0;
    while (row < CHUNK_ROWS && !chunk->rows[row]) row++;
    if (row < CHUNK_ROWS) {
      link = &chunk->key.next;
      continue;
    }
    *link = chunk->key.next;
    ib_chunks_remove(&watch->chunks, &chunk->key);
    watch->view_settled = false;
  }
  ib_grouping_trim(self, NULL);
}
