#include "store.h"

#include "../base/linkage.h"

static bool set_capacity(record_store *store, uint64_t capacity) {
  ASSERT(store->count <= capacity);
  const uint32_t record_bytes = store_record_bytes(store);
  /* Every new block is had before an old one is given up. */
  const uint32_t count = store->count;
  change_tracker changes = {0};
  side_columns columns = {0};
  const bool ready = ib_changes_copy(&changes, &store->changes, count, (uint32_t)capacity) &&
                     ib_columns_copy(&columns, &store->columns, count, (uint32_t)capacity);
  float *records = ready ? ib_heap_resize(store->records, capacity * record_bytes) : NULL;
  if (!records) {
    ib_heap_free(changes.stamps);
    ib_columns_release(&columns);
    return false;
  }

  ib_heap_free(store->changes.stamps);
  ib_columns_release(&store->columns);
  store->changes = changes;
  store->columns = columns;
  store->records = records;
  store->capacity = (uint32_t)capacity;
  return true;
}

bool ib_store_reserve(record_store *store, uint32_t needed) {
  if (needed <= store->capacity) return true;
  const uint32_t record_bytes = store_record_bytes(store);
  const uint64_t capacity = ib_heap_grown_capacity(store->capacity, needed, record_bytes);
  return ib_heap_might_fit((capacity - store->capacity) * record_bytes) &&
         set_capacity(store, capacity);
}

void ib_store_shrink(record_store *store, uint32_t capacity) {
  if (capacity) {
    set_capacity(store, capacity);
    return;
  }
  ib_store_release(store);
  *store = (record_store){.changes = {.version = store->changes.version}, .stride = store->stride};
}

bool ib_store_reserve_spare(record_store *store, uint32_t needed) {
  return needed <= store->capacity ||
         ib_store_reserve(store, ib_heap_grown_capacity(needed, needed, store_record_bytes(store)));
}

bool ib_store_reserve_ids(record_store *store, uint32_t more) {
  return ib_ids_reserve(&store->ids, more) &&
         ib_columns_use(&store->columns, ID_SLOTS, store->capacity);
}

void ib_store_release(record_store *store) {
  ib_heap_free(store->changes.stamps);
  ib_heap_free(store->records);
  ib_columns_release(&store->columns);
  ib_vector_release(&store->ids.slots);
}

INLINE void forget_ids(record_store *store, uint32_t first, uint32_t count) {
  if (store_id_slots(store)) ib_ids_forget(&store->ids, store_id_slots(store), first, count);
}

/* Ends the store at `count`. The ids past it have been forgotten, or have moved. */
static void cut(record_store *store, uint32_t count) {
  ASSERT(count <= store->count);
  ib_columns_zero(&store->columns, count, store->count - count);
  store->count = count;
}

void ib_store_truncate(record_store *store, uint32_t count) {
  if (count == store->count) return;
  forget_ids(store, count, store->count - count);
  cut(store, count);
  changes_mark_count(&store->changes);
}

EXPORT bool ib_store_splice(record_store *store, uint32_t kept, uint32_t added) {
  ASSERT(kept <= store->count);
  if (added > UINT32_MAX - kept || !ib_store_reserve(store, kept + added)) return false;
  ib_store_truncate(store, kept);
  store->count += added;
  if (added) ib_changes_mark(&store->changes, kept, added, true);
  return true;
}

EXPORT bool ib_store_start_over(record_store *store, uint32_t count) {
  const uint32_t kept = least_of(count, store->count);
  if (!ib_store_splice(store, kept, count - kept)) return false;
  forget_ids(store, 0, kept);
  store->changes.version++;
  return true;
}

static void shift_down(record_store *store, uint32_t to, uint32_t from, uint32_t count) {
  if (!count) return;
  memmove(store_record(store, to), store_record(store, from),
          (size_t)count * store_record_bytes(store));
  ib_columns_shift(&store->columns, to, from, count);
  ib_ids_relink(&store->ids, store_id_slots(store), to, count);
}

void ib_store_remove_range(record_store *store, uint32_t first, uint32_t count) {
  ASSERT((uint64_t)first + count <= store->count);
  if (!count) return;
  const uint32_t after = store->count - first - count;
  forget_ids(store, first, count);
  shift_down(store, first, first + count, after);
  cut(store, store->count - count);
  ib_changes_mark(&store->changes, first, after, true);
}

void ib_store_move(record_store *store, uint32_t to, uint32_t from) {
  ASSERT(to < store->capacity && from < store->capacity);
  copy_record(store_record(store, to), store_record(store, from), store->stride);
  columns_move_one(&store->columns, to, from);
  if (store_id_slots(store)) ids_slot(&store->ids, store_id_slots(store)[to])->index = to;
  changes_mark_moved(&store->changes, to);
}

void ib_store_swap_remove(record_store *store, uint32_t index) {
  ASSERT(index < store->count);
  const uint32_t last = --store->count;
  forget_ids(store, index, 1);
  if (index != last) ib_store_move(store, index, last);
  else columns_move_one(&store->columns, last, last);
  changes_mark_count(&store->changes);
}

bool ib_store_remove_many(record_store *store, const uint32_t *indices, uint32_t count) {
  if (!count) return true;

  /* A bit for each record puts the indices in order and drops repeats. */
  const uint32_t words = store->count / 32 + 1;
  uint32_t *doomed = ib_heap_zeroed((uint64_t)words * sizeof *doomed);
  if (!doomed) return false;
  uint32_t lowest = store->count;
  for (uint32_t i = 0; i < count; i++) {
    doomed[indices[i] / 32] |= 1U << (indices[i] % 32);
    if (indices[i] < lowest) lowest = indices[i];
  }

  /* Close up each run of survivors. */
  uint32_t to = lowest;
  uint32_t from = lowest;
  for (uint32_t word = lowest / 32; word < words; word++) {
    for (uint32_t bits = doomed[word]; bits; bits &= bits - 1) {
      const uint32_t index = word * 32 + (uint32_t)__builtin_ctz(bits);
      forget_ids(store, index, 1);
      shift_down(store, to, from, index - from);
      to += index - from;
      from = index + 1;
    }
  }
  shift_down(store, to, from, store->count - from);
  cut(store, to + store->count - from);
  ib_changes_mark(&store->changes, lowest, store->count - lowest, true);
  ib_heap_free(doomed);
  return true;
}

void ib_store_gather(float *to, const record_store *store, const uint32_t *indices,
                     uint32_t count) {
  if (!count) return;
  const float *from = store->records;
  const uint32_t stride = store->stride;
  /* Cache misses set the pace, and the shorter the loop, the more of them are under way at once.
   */
  if (stride > 8 && stride <= 12) {
    const uint32_t tail = stride - 4;
    for (const uint32_t *end = indices + count; indices != end; indices++, to += stride) {
      const float *record = from + (size_t)*indices * stride;
      memcpy(to, record, 16);
      memcpy(to + 4, record + 4, 16);
      memcpy(to + tail, record + tail, 16);
    }
    return;
  }
  for (uint32_t i = 0; i < count; i++, to += stride) {
    copy_record(to, from + (size_t)indices[i] * stride, stride);
  }
}

float *ib_store_new_records(const record_store *store) {
  return ib_heap_resize(NULL, (uint64_t)store->capacity * store_record_bytes(store));
}

void ib_store_permute(record_store *store, const uint32_t *order, float *new_records) {
  const uint32_t count = store->count;
  ib_store_gather(new_records, store, order, count);
  ib_columns_permute(&store->columns, order, count, store->records);
  ib_ids_relink(&store->ids, store_id_slots(store), 0, count);
  ib_heap_free(store->records);
  store->records = new_records;
  ib_changes_mark(&store->changes, 0, count, true);
}
