/* The one sort: stable, by 32-bit keys, least significant digit first. */
#ifndef IB_SORT_H
#define IB_SORT_H

#include "linkage.h"

#include <stdint.h>

/* Turns the size of each bucket of a counting sort into where it starts. */
INLINE void counts_to_starts(uint32_t *counts, uint32_t buckets) {
  UNROLLED_BY_4 for (uint32_t bucket = 0, start = 0; bucket < buckets; bucket++) {
    const uint32_t size = counts[bucket];
    counts[bucket] = start;
    start += size;
  }
}

typedef struct sort_item {
  _Alignas(8) uint32_t key;
  uint32_t index;
} sort_item;

/* Sorts `items` in place. `scratch` has room for as many. */
void ib_sort(sort_item *items, sort_item *scratch, uint32_t count);

/* The same in two passes, not three, by only the top bits of the keys: enough to tell nearly all of
 * them apart if they are evenly spread. Returns a mask of the bits that it has left unsorted. */
uint32_t ib_sort_roughly(sort_item *items, sort_item *scratch, uint32_t count);

#endif
