#include "validate.h"

#include "check.h"

static void validate_ids(const record_store *store) {
  const id_table *ids = &store->ids;
  uint32_t held = 0;
  for (uint32_t i = 0; i < store->capacity; i++) {
    if (store_id_slots(store)[i] == NO_SLOT) continue;
    CHECK(i < store->count && store_id_slots(store)[i] < ids->slots.count);
    CHECK(ids_slot(ids, store_id_slots(store)[i])->index == i);
    held++;
  }
  uint32_t free_slots = 0;
  for (uint32_t slot = ids->first_free; slot; slot = ids_slot(ids, slot)->index) {
    CHECK(++free_slots <= ids->free_count);
  }
  uint32_t retired = 0;
  for (uint32_t slot = 1; slot < ids->slots.count; slot++) {
    retired += ids_slot(ids, slot)->generation == GENERATION_END;
  }
  CHECK(free_slots == ids->free_count && 1 + held + free_slots + retired == ids->slots.count);
}

void validate_store(const record_store *store) {
  CHECK(store->count <= store->capacity);
  for (uint32_t i = 0; i < store->count; i += BLOCK_SIZE) {
    CHECK(!changed_since(&store->changes, i, store->changes.version));
  }
  for (uint32_t i = store->count; store_hidden_layers(store) && i < store->capacity; i++)
    CHECK(!store_hidden_layers(store)[i]);
  if (store_id_slots(store)) validate_ids(store);
}

void validate_buffer(const ib_buffer *buffer) {
  const spatial_index *index = &buffer->index;
  validate_store(&buffer->store);
  if (!index->tree || index->version != buffer->store.changes.version) return;
  validate_tree(index->tree, &buffer->store, buffer->rotated);
}

void validate_list(const draw_list *list, const ib_buffer *buffer) {
  const record_store *packed = &list->packed.store;
  validate_store(&list->selection);
  validate_store(packed);
  CHECK(packed->count == (packed->stride ? list->selection.count : 0));
  uint32_t total = 0;
  for (uint32_t level = 0; level < list->rules.level_count; level++) {
    const level_range *range = ib_draw_list_level(list, level);
    CHECK(range->first + range->count <= list->selection.count);
    total += range->count;
    uint32_t at = range->first;
    for (uint32_t kind = 0; kind + 1 < list->kind_groups; kind++) {
      const level_range *own = ib_draw_list_kind(list, level, kind);
      CHECK(own->first == at);
      for (; at < own->first + own->count; at++)
        CHECK(store_kind(&buffer->store, ib_draw_list_indices(list)[at]) == kind);
    }
    CHECK(!list->rules.meshes.by_kind || at == range->first + range->count);
  }
  CHECK(total == list->selection.count);
  for (uint32_t i = 0; i < total; i++) {
    const uint32_t index = ib_draw_list_indices(list)[i];
    CHECK(index < buffer->store.count);
    CHECK(!packed->stride || !memcmp(store_record(packed, i), store_record(&buffer->store, index),
                                     store_record_bytes(packed)));
  }
}

void validate_array(const float_array *array) {
  const record_store *store = &array->store;
  validate_store(store);
  CHECK(array->holes.count <= store->count && store->count <= array->holes.capacity);
  for (uint32_t i = 0; i < store->count; i++) CHECK(store_id_slots(store)[i] != NO_SLOT);
}

static void validate_sectors(const cell_grid *grid) {
  uint32_t sectors = 0;
  uint32_t chunks = 0;
  const grid_sector *newer = NULL;
  for (const grid_sector *sector = grid->newest; sector; newer = sector, sector = sector->older) {
    CHECK(sector->newer == newer && (!newer || sector->version <= newer->version));
    CHECK(sector->count || sector_remembers_emptied(sector));
    CHECK(sector->dated.count <= MOST_DATED_CHUNKS && sector->undated_until <= sector->version);
    chunks += sector->count;
    sectors++;
  }
  CHECK(sectors == grid->sectors.count && chunks == grid->chunks.count);
}

void validate_grid(const cell_grid *grid) {
  uint32_t chunks = 0;
  uint32_t cells = 0;
  for (uint32_t slot = 0; slot < grid->chunks.capacity; slot++) {
    const grid_chunk *chunk = (const grid_chunk *)grid->chunks.slots[slot];
    if (!chunk) continue;
    const int32_t *at = chunk->key.at;
    CHECK(ib_chunks_find(&grid->chunks, at[0], at[1], at[2]) == chunk);
    const grid_sector *sector = ib_chunks_find(&grid->sectors, at[0] >> CHUNK_SHIFT,
                                               at[1] >> CHUNK_SHIFT, at[2] >> CHUNK_SHIFT);
    CHECK(sector && sector->present[row_in_chunk(at[1], at[2])] >> (at[0] & CHUNK_MASK) & 1);
    CHECK(sector && chunk->version <= sector->version && sector->version <= (double)grid->edits);
    dense_chunk scratch;
    const dense_chunk *dense = ib_chunk_expand(chunk, &scratch);
    uint32_t filled = 0;
    for (int row = 0; row < CHUNK_ROWS; row++) {
      filled += CHUNK_SIDE - (uint32_t)__builtin_popcount(row_holding(dense->rows[row], 0));
    }
    CHECK(filled && filled == chunk->filled);
    chunks++;
    cells += filled;
  }
  CHECK(chunks == grid->chunks.count && cells == grid->count);
  validate_sectors(grid);
  CHECK(grid->edits - grid->oldest_edit <= grid->journal_size);
}

static uint32_t validate_row(const grouping *self, const cell_grid *grid,
                             const cell_palette *palette, const int32_t start[3], uint32_t place) {
  const shown_row *row = grouping_row(self, place);
  CHECK(row->shown);
  for (uint32_t bits = row->shown; bits; bits &= bits - 1) {
    const int32_t x = __builtin_ctz(bits);
    CHECK(row->values[x] == ib_cell_grid_get(grid, start[0] + x, start[1], start[2]));
    const cell_group *group = grouping_group(self, palette->groups[row->values[x]]);
    CHECK(row->records[x] < group->store->count);
    CHECK(((uint32_t *)group->cells.items)[row->records[x]] == place * CHUNK_SIDE + (uint32_t)x);
    CHECK(store_record(group->store, row->records[x])[POSITION] == (float)(start[0] + x) + 0.5F);
  }
  return (uint32_t)__builtin_popcount(row->shown);
}

uint32_t validate_grouping(const grouping *self, const cell_grid *grid,
                           const cell_palette *palette) {
  CHECK(!self->watch.dirty);
  uint32_t shown = 0;
  uint32_t rows = 1;
  for (uint32_t slot = 0; slot < self->watch.chunks.capacity; slot++) {
    const watched_chunk *chunk = (const watched_chunk *)self->watch.chunks.slots[slot];
    for (int32_t row = 0; chunk && row < CHUNK_ROWS; row++) {
      if (!chunk->rows[row]) continue;
      const cell_box box = ib_box_of_chunk(chunk->key.at);
      const int32_t start[3] = {box.min[0], box.min[1] + row % CHUNK_SIDE,
                                box.min[2] + row / CHUNK_SIDE};
      shown += validate_row(self, grid, palette, start, chunk->rows[row]);
      rows++;
    }
  }
  for (uint32_t row = self->free_row; row; row = grouping_row(self, row)->shown) {
    CHECK(++rows <= self->rows.count);
  }
  uint32_t records = 0;
  for (uint32_t group = 0; group < self->groups.count; group++) {
    const record_store *store = ib_grouping_group(self, group);
    if (store) validate_store(store);
    CHECK(!store || !store->count || grouping_group(self, group)->next_filled);
    records += store ? store->count : 0;
  }
  CHECK(rows == self->rows.count && records == shown);
  return shown;
}
