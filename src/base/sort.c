#include "sort.h"

#include "linkage.h"

#include <string.h>

enum {
  /* Three passes whose counters stay in the first-level cache. */
  DIGIT_BITS = 11,
  DIGITS = 3,
  BUCKETS = 1 << DIGIT_BITS,
  /* Up to here, clearing and summing the counters costs more than sorting by insertion. */
  SHORT_RUN = 96,
};

static void insertion_sort(sort_item *items, uint32_t count) {
  for (uint32_t next = 1; next < count; next++) {
    const sort_item item = items[next];
    uint32_t place = next;
    for (; place && items[place - 1].key > item.key; place--) items[place] = items[place - 1];
    items[place] = item;
  }
}

INLINE uint32_t digit_of(uint32_t key, uint32_t digit) {
  return (key >> (digit * DIGIT_BITS)) & (BUCKETS - 1);
}

void ib_sort(sort_item *items, sort_item *scratch, uint32_t count) {
  if (count <= SHORT_RUN) {
    insertion_sort(items, count);
    return;
  }

  /* Count every digit in one pass. Static, because the stack is small. */
  static uint32_t counts[DIGITS][BUCKETS];
  memset(counts, 0, sizeof counts);
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t key = items[i].key;
    counts[0][digit_of(key, 0)]++;
    counts[1][digit_of(key, 1)]++;
    counts[2][digit_of(key, 2)]++;
  }

  /* Scatter by each digit in which the keys differ. */
  sort_item *from = items;
  sort_item *to = scratch;
  for (uint32_t digit = 0; digit < DIGITS; digit++) {
    uint32_t *places = counts[digit];
    if (places[digit_of(from->key, digit)] == count) continue;
    for (uint32_t bucket = 0, place = 0; bucket < BUCKETS; bucket++) {
      const uint32_t size = places[bucket];
      places[bucket] = place;
      place += size;
    }
    for (uint32_t i = 0; i < count; i++) to[places[digit_of(from[i].key, digit)]++] = from[i];
    sort_item *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != items) memcpy(items, from, count * sizeof *items);
}
