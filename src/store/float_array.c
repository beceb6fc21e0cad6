#include "float_array.h"

#include "../base/linkage.h"

/* For each element: its id slot and its place among the holes, with spare room, and its side
 * column. */
enum { BOOKKEEPING_BYTES = 22 };

/* The whole capacity can be seen, so it must not show what the memory held before. */
static void zero_from(record_store *store, uint32_t first) {
  if (first == store->capacity) return;
  memset(store_record(store, first), 0,
         (size_t)(store->capacity - first) * store_record_bytes(store));
}

static bool reserve_elements(float_array *array, uint32_t more) {
  record_store *store = &array->store;
  const uint32_t needed = store->count + more;
  const uint32_t old_capacity = store->capacity;
  if (!ib_heap_might_fit((uint64_t)more * (store_record_bytes(store) + BOOKKEEPING_BYTES)) ||
      !vector_reserve(&array->holes, needed, sizeof(uint32_t)) ||
      !ib_store_reserve_ids(store, more) || !ib_store_reserve(store, needed)) {
    return false;
  }
  zero_from(store, old_capacity);
  return true;
}

EXPORT float_array *ib_array_new(uint32_t stride, uint32_t capacity) {
  float_array *array = ib_heap_zeroed(sizeof *array);
  if (!array) return NULL;
  array->store.stride = stride;
  if (reserve_elements(array, capacity)) return array;
  ib_array_free(array);
  return NULL;
}

EXPORT void ib_array_free(float_array *array) {
  ib_store_release(&array->store);
  ib_vector_release(&array->holes);
  ib_heap_free(array);
}

INLINE void zero_record(float *record, uint32_t stride) {
  static const float zeros[16];
  if (stride <= sizeof zeros / sizeof *zeros) copy_record(record, zeros, stride);
  else memset(record, 0, stride * sizeof *record);
}

EXPORT uint32_t ib_array_alloc_element(float_array *array) {
  record_store *store = &array->store;
  uint32_t slot = NO_SLOT;
  if (array->holes.count) {
    slot = ((uint32_t *)array->holes.items)[--array->holes.count];
  } else {
    const bool has_room = store->count < store->capacity && store->ids.free_count;
    if (!has_room && !reserve_elements(array, 1)) return NO_SLOT;
    slot = ib_ids_acquire(&store->ids, store_id_slots(store), store->count++);
  }
  zero_record(store->records + ib_array_offset(array, slot), store->stride);
  return slot;
}

EXPORT void ib_array_free_element(float_array *array, uint32_t slot) {
  ((uint32_t *)array->holes.items)[array->holes.count++] = slot;
}

EXPORT uint32_t ib_array_offset(const float_array *array, uint32_t slot) {
  return ids_slot(&array->store.ids, slot)->index * array->store.stride;
}

EXPORT uint32_t ib_array_used(const float_array *array) {
  return array->store.count - array->holes.count;
}

EXPORT void ib_array_pack(float_array *array) {
  record_store *store = &array->store;
  uint32_t *slot_of = store_id_slots(store);
  uint32_t *holes = array->holes.items;
  const uint32_t hole_count = array->holes.count;
  const uint32_t used = ib_array_used(array);

  /* Turn slots into indices and let the slots go. Short loops let their cache misses overlap. */
  for (uint32_t i = 0; i < hole_count; i++) holes[i] = ids_slot(&store->ids, holes[i])->index;
  for (uint32_t i = 0; i < hole_count; i++) ib_ids_forget(&store->ids, slot_of, holes[i], 1);

  /* As many elements lie past `used` as there are holes before it. */
  uint32_t last = store->count;
  for (uint32_t i = 0; i < hole_count; i++) {
    if (holes[i] >= used) continue;
    do last--;
    while (slot_of[last] == NO_SLOT);
    ib_store_move(store, holes[i], last);
  }
  store->count = used;
  array->holes.count = 0;
}

/* A key whose unsigned order is the float's. */
INLINE uint32_t key_of(const float *value, bool ascending) {
  const uint32_t sign = 0x80000000U;
  const uint32_t infinity = 0x7f800000U;
  uint32_t bits = 0;
  memcpy(&bits, value, sizeof bits);
  const uint32_t magnitude = bits & ~sign;
  /* All ones to negate, without a branch that random signs would defeat. */
  const uint32_t negate = 0U - ((bits >> 31) ^ (uint32_t)!ascending);
  return magnitude > infinity ? UINT32_MAX : sign + ((magnitude ^ negate) - negate);
}

EXPORT bool ib_array_sort(float_array *array, uint32_t offset, bool ascending) {
  record_store *store = &array->store;
  const uint32_t count = ib_array_used(array);
  sort_item *items = ib_heap_resize(NULL, (uint64_t)count * 2 * sizeof *items);
  float *records = items ? ib_store_new_records(store) : NULL;
  if (records) {
    ib_array_pack(array);
    const uint32_t stride = store->stride;
    const float *value = store->records;
    for (uint32_t i = 0; i < count; i++, value += stride) {
      items[i] = (sort_item){key_of(value + offset, ascending), i};
    }
    ib_sort(items, items + count, count);
    uint32_t *order = (uint32_t *)(items + count);
    for (uint32_t i = 0; i < count; i++) order[i] = items[i].index;
    if (count) ib_store_permute(store, order, records);
    else ib_heap_free(records);
    zero_from(store, count);
  }
  ib_heap_free(items);
  return records;
}
