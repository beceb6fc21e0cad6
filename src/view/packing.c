#include "packing.h"

#include "../base/simd.h"

bool ib_packing_copy_early(packed_records *packed, const record_store *source, const vector *kept) {
  vector *early = &packed->early;
  if (early->count == kept->count) return true;
  if (!vector_reserve(early, kept->count, store_record_bytes(source))) return false;
  ib_store_gather((float *)early->items + (size_t)early->count * source->stride, source,
                  (const uint32_t *)kept->items + early->count, kept->count - early->count);
  early->count = kept->count;
  return true;
}

bool ib_packing_reserve(packed_records *packed, uint32_t count) {
  record_store *store = &packed->store;
  if (!packed->early.count) ib_vector_release(&packed->early);
  return ib_store_reserve_spare(store, count) &&
         (!packed->early.count || packed->early.capacity >= store->capacity ||
          ib_vector_grow(&packed->early, store->capacity, store_record_bytes(store)));
}

/* Whether a block of indices counts up from `first`. */
INLINE bool block_counts_from(const uint32_t *indices, uint32_t first) {
  return indices[BLOCK_SIZE - 1] == first + BLOCK_SIZE - 1 &&
         counts_up_from(indices, first, BLOCK_SIZE);
}

/* Whole blocks of consecutive records, which a spatially sorted buffer gives, go in one memcpy. */
static void copy_records(float *to, const record_store *source, const uint32_t *indices,
                         uint32_t count) {
  const size_t stride = source->stride;
  uint32_t copied = 0;
  for (uint32_t at = 0; at + BLOCK_SIZE <= count;) {
    uint32_t end = at;
    while (end + BLOCK_SIZE <= count && block_counts_from(indices + end, indices[at] + end - at)) {
      end += BLOCK_SIZE;
    }
    if (end == at) {
      at += BLOCK_SIZE;
      continue;
    }
    ib_store_gather(to + copied * stride, source, indices + copied, at - copied);
    memcpy(to + at * stride, store_record(source, indices[at]), (end - at) * stride * sizeof *to);
    copied = at = end;
  }
  ib_store_gather(to + copied * stride, source, indices + copied, count - copied);
}

static bool block_is_stale(const packed_records *packed, const record_store *selection,
                           const record_store *source, uint32_t first) {
  if (changed_since(&selection->changes, first, packed->selection_version)) return true;
  if (source->changes.version == packed->source_version) return false;
  const uint32_t *indices = selection_indices(selection);
  for (uint32_t i = first, end = least_of(first + BLOCK_SIZE, selection->count); i < end; i++) {
    if (changed_since(&source->changes, indices[i], packed->source_version)) return true;
  }
  return false;
}

void ib_packing_update(packed_records *packed, const record_store *selection,
                       const record_store *source) {
  record_store *store = &packed->store;
  const bool copied_early = packed->early.count;
  if (copied_early) {
    float *records = packed->early.items;
    packed->early = (vector){.items = store->records, .capacity = store->capacity};
    store->records = records;
  }

  const uint32_t count = selection->count;
  for (uint32_t first = 0, end = 0; first < count; first = end + BLOCK_SIZE) {
    end = first;
    while (end < count && block_is_stale(packed, selection, source, end)) end += BLOCK_SIZE;
    const uint32_t length = least_of(end, count) - first;
    if (!length) continue;
    ib_changes_mark(&store->changes, first, length, false);
    if (copied_early) continue;
    copy_records(store_record(store, first), source, selection_indices(selection) + first, length);
  }
  store->count = count;
  packed->selection_version = selection->changes.version;
  packed->source_version = source->changes.version;
}

void ib_packing_release(packed_records *packed) {
  ib_store_release(&packed->store);
  ib_vector_release(&packed->early);
}
