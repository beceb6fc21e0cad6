/* The one record store, under instance buffers, float arrays, draw lists and grid groups: records
 * of one stride, with the change stamps and side columns that follow them about. */
#ifndef IB_STORE_H
#define IB_STORE_H

#include "../base/sort.h"
#include "changes.h"
#include "ids.h"
#include "side_columns.h"

#include <string.h>

enum { ALL_LAYERS = 255, LAST_KIND = UINT16_MAX };

/* The module's host reads the first five fields, and appends and edits single records, in place. */
typedef struct record_store {
  change_tracker changes;
  float *records;
  uint32_t count, capacity;
  uint32_t stride; /* in floats */
  side_columns columns;
  id_table ids;
} record_store;

INLINE float *store_record(const record_store *store, uint32_t index) {
  ASSERT(index <= store->capacity);
  return store->records + (size_t)index * store->stride;
}

INLINE uint32_t store_record_bytes(const record_store *store) {
  return store->stride * (uint32_t)sizeof(float);
}

/* These three are null until the column is first used. */
INLINE uint8_t *store_hidden_layers(const record_store *store) {
  return store->columns.of[HIDDEN_LAYERS];
}
INLINE uint32_t *store_id_slots(const record_store *store) { return store->columns.of[ID_SLOTS]; }
INLINE uint16_t *store_kinds(const record_store *store) { return store->columns.of[KINDS]; }

INLINE uint8_t store_layers(const record_store *store, uint32_t index) {
  /* The index may move an instance that has been removed, just before it drops it. */
  ASSERT(index < store->capacity);
  const uint8_t *hidden = store_hidden_layers(store);
  return hidden ? (uint8_t)~hidden[index] : ALL_LAYERS;
}

INLINE uint32_t store_kind(const record_store *store, uint32_t index) {
  ASSERT(index < store->count);
  return store_kinds(store) ? store_kinds(store)[index] : 0;
}

/* Brings the positions and scales of some records into cache. */
INLINE void store_warm_records(const record_store *store, const uint32_t *indices, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    warm(store_record(store, indices[i]));
    warm(store_record(store, indices[i]) + 5);
  }
}

/* For one record, memcpy's call out of the module costs more than the copy. */
INLINE void copy_record(float *to, const float *from, uint32_t stride) {
  if (stride < 4) {
    to[0] = from[0];
    to[stride / 2] = from[stride / 2];
    to[stride - 1] = from[stride - 1];
    return;
  }
  /* The first and last groups of four may overlap those between. */
  memcpy(to, from, 16);
  if (stride > 8) memcpy(to + 4, from + 4, 16);
  for (uint32_t at = 8; at + 4 < stride; at += 4) memcpy(to + at, from + at, 16);
  memcpy(to + stride - 4, from + stride - 4, 16);
}

/* Makes room for `needed` records in all. On failure nothing has changed or moved. */
bool ib_store_reserve(record_store *store, uint32_t needed);
/* The same, but with room to spare even the first time. */
bool ib_store_reserve_spare(record_store *store, uint32_t needed);
/* Gives back the room beyond `capacity`, which is at least the count, if the memory to move is
 * there. */
void ib_store_shrink(record_store *store, uint32_t capacity);
/* Makes room for `more` records to acquire an id. */
bool ib_store_reserve_ids(record_store *store, uint32_t more);
void ib_store_release(record_store *store);

/* Keeps the first `kept` records and appends `added`, which the caller must fill in. */
bool ib_store_splice(record_store *store, uint32_t kept, uint32_t added);
/* Ends every id and sets the count, for a caller who will overwrite all records and side columns.
 * Those that were there are left, so that what is written again unchanged need not be marked. */
bool ib_store_start_over(record_store *store, uint32_t count);
/* Drops every record from `count` on. */
void ib_store_truncate(record_store *store, uint32_t count);

void ib_store_remove_range(record_store *store, uint32_t first, uint32_t count);
void ib_store_swap_remove(record_store *store, uint32_t index);
/* `indices` are in range, in any order, and may repeat. */
bool ib_store_remove_many(record_store *store, const uint32_t *indices, uint32_t count);

/* Moves one record, with its side columns, over one whose id has been forgotten. */
void ib_store_move(record_store *store, uint32_t to, uint32_t from);

/* Copies the records at `indices` to consecutive places outside the store. */
void ib_store_gather(float *to, const record_store *store, const uint32_t *indices, uint32_t count);

/* Reordering takes two steps, so that the caller can do all that may fail before any change. The
 * first allocates, and is null when out of memory. The second takes that block over, and puts in
 * place i the record that was at `order[i]`. */
float *ib_store_new_records(const record_store *store);
void ib_store_permute(record_store *store, const uint32_t *order, float *new_records);

#endif
