/* Divides points into compact groups of equal size. Everything in the index that has an order in
 * space gets it from here: leaves, clusters and branches, and so does ib_buffer_sort. */
#ifndef IB_PARTITION_H
#define IB_PARTITION_H

#include "../base/simd.h"

typedef struct index_entry {
  f32x4 point; /* finite; only x, y and z count here */
  uint32_t index;
} index_entry;

/* Where a group starts among `count` entries; for group `groups`, where the last ends. */
INLINE uint32_t group_start(uint32_t count, uint32_t groups, uint32_t group) {
  return (uint32_t)((uint64_t)count * group / groups);
}

/* Reorders the entries into groups. `scratch` has room for as many. Given its own result, it
 * changes nothing. */
void ib_partition(index_entry *entries, index_entry *scratch, uint32_t count, uint32_t groups);

#endif
