/* A counting sort. Each kind is fetched once, since each may be a cache miss. */
#include "kind_order.h"

bool ib_group_by_kind(const record_store *store, vector *indices, uint32_t groups, uint32_t *ends,
                      vector *scratch) {
  const uint16_t *kinds = store_kinds(store);
  const uint32_t count = indices->count;
  for (uint32_t group = 0; group < groups; group++) ends[group] = kinds ? 0 : count;
  if (!kinds || !count) return true;
  if (!vector_reserve(scratch, count, sizeof(uint32_t) + sizeof(uint16_t))) return false;

  uint32_t *to = indices->items;
  uint32_t *from = scratch->items;
  uint16_t *group_of = (uint16_t *)(from + count);
  const uint32_t last = groups - 1;
  UNROLLED_BY_4 for (uint32_t i = 0; i < count; i++) {
    const uint32_t index = from[i] = to[i];
    const uint32_t group = least_of(kinds[index], last);
    group_of[i] = (uint16_t)group;
    ends[group]++;
  }
  for (uint32_t group = 0, start = 0; group < groups; group++) {
    const uint32_t size = ends[group];
    ends[group] = start;
    start += size;
  }
  UNROLLED_BY_4 for (uint32_t i = 0; i < count; i++) to[ends[group_of[i]]++] = from[i];
  return true;
}
