/* Owns the groups, and carries out plans on them. */
#include "grouping.h"

#include "export.h"
#include "record.h"

/* A plan this long comes from a first frame or a jump, and its memory is not worth keeping. */
enum { LONGEST_KEPT_PLAN = 1 << 16 };

EXPORT grouping *ib_grouping_new(bool matrices) {
  grouping *self = ib_heap_zeroed(sizeof *self);
  if (self) self->stride = matrices ? MATRIX_STRIDE : BASE_STRIDE;
  return self;
}

EXPORT void ib_grouping_free(grouping *self) {
  for (uint32_t group = 0; group < self->groups.count; group++) {
    record_store *store = grouping_group(self, group)->store;
    if (store) ib_store_release(store);
    ib_heap_free(store);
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

static bool make_room(const grouping *self, cell_group *group) {
  if (!group->planned) return true;
  if (!group->store) group->store = ib_heap_zeroed(sizeof *group->store);
  record_store *store = group->store;
  if (!store) return false;
  store->stride = self->stride;
  return ib_store_reserve(store, (self->afresh ? 0 : store->count) + group->planned) &&
         ib_ids_reserve(&store->ids, store->capacity, group->planned);
}

static inline void write_instance(float *record, const grid_frame *frame, const int32_t at[3]) {
#pragma clang loop unroll(full)
  for (int axis = 0; axis < 3; axis++) {
    const double size = frame->cell_size[axis];
    record[POSITION + axis] = (float)(frame->origin[axis] + (at[axis] + 0.5) * size);
    record[SCALE + axis] = (float)size;
  }
  wasm_v128_store(record + COLOR, (v128_t)splat(1));
}

static void apply_changes(const grouping *self, const cell_kinds *kinds, const float *matrices) {
  const cell_change *changes = self->plan.items;
  for (uint32_t i = 0; i < self->plan.count; i++) {
    const cell_change *change = &changes[i];
    shown_row *row = grouping_row(self, change->row);
    const int32_t x = change->at[0] & CHUNK_MASK;
    if (row->shown >> x & 1 && !self->afresh) {
      record_store *store = grouping_group(self, kinds->of[row->values[x]].group)->store;
      ib_store_swap_remove(store, ids_slot(&store->ids, row->slots[x])->index);
    }
    row->shown &= ~(1U << x);
    if (!change->value) continue;

    record_store *store = grouping_group(self, kinds->of[change->value].group)->store;
    const uint32_t index = store->count++;
    if (self->stride == MATRIX_STRIDE) {
      copy_record(store_record(store, index), matrices, MATRIX_STRIDE);
      matrices += MATRIX_STRIDE;
    } else {
      write_instance(store_record(store, index), &self->frame, change->at);
    }
    changes_mark_one(&store->changes, index);
    row->shown |= 1U << x;
    row->values[x] = (uint16_t)change->value;
    row->slots[x] = ib_ids_acquire(&store->ids, index);
  }
}

/* Frees the rows that the plan emptied. */
static void tidy_chunk(grouping *self, watched_chunk *chunk) {
  const cell_box dirty = chunk->abandoned ? ib_box_of_chunk(chunk->key.at) : chunk->dirty;
  for (int32_t z = dirty.min[2]; z < dirty.max[2]; z++) {
    for (int32_t y = dirty.min[1]; y < dirty.max[1]; y++) {
      uint32_t *row = &chunk->rows[row_in_chunk(y, z)];
      if (!*row || grouping_row(self, *row)->shown) continue;
      grouping_row(self, *row)->shown = self->free_row;
      self->free_row = *row;
      *row = 0;
    }
  }
  chunk->dirty = (cell_box){0};
  if (chunk->abandoned) ib_chunks_remove(&self->watch.chunks, &chunk->key);
}

EXPORT bool ib_grouping_commit(grouping *self, const cell_kinds *kinds, const float *matrices) {
  for (uint32_t group = 0; group < self->groups.count; group++) {
    if (!make_room(self, grouping_group(self, group))) return false;
  }
  for (uint32_t group = 0; self->afresh && group < self->groups.count; group++) {
    record_store *store = grouping_group(self, group)->store;
    if (store) ib_store_truncate(store, 0);
  }
  apply_changes(self, kinds, matrices);

  while (self->watch.dirty) {
    watched_chunk *chunk = (watched_chunk *)self->watch.dirty;
    self->watch.dirty = chunk->key.next;
    tidy_chunk(self, chunk);
  }
  if (self->plan.count > LONGEST_KEPT_PLAN) ib_vector_release(&self->plan);
  self->afresh = false;
  return true;
}
