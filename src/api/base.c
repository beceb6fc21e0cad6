#include "checks.h"

bool ib_next_change(const ib_records *records, uint64_t since, ib_range *range) {
  if (!records || !records->owner || !range) return false;
  const record_store *store = records->owner;
  const uint64_t from = (uint64_t)range->first + range->count;
  if (from >= store->count) return false;
  const uint32_t first =
      ib_changes_seek(&store->changes, (double)since, (uint32_t)from, store->count, true);
  if (first == store->count) return false;
  *range = (ib_range){
      first, ib_changes_seek(&store->changes, (double)since, first, store->count, false) - first};
  return true;
}

EXPORT void ib_release(void *items) { ib_heap_free(items); }

EXPORT ib_status ib_from_zero_to_one(const double matrix[16], bool reversed, double out[16]) {
  if (!out || !ib_all_finite(matrix, 16)) return IB_BAD_ARGUMENT;
  double converted[16];
  memcpy(converted, matrix, sizeof converted);
  for (int z = 2; z < 16; z += 4)
    converted[z] = (reversed ? -1 : 1) * (2 * matrix[z] - matrix[z + 1]);
  if (!ib_all_finite(converted, 16)) return IB_BAD_ARGUMENT;
  memcpy(out, converted, sizeof converted);
  return IB_OK;
}
