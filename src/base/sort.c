#include "sort.h"

#include "linkage.h"

#include <string.h>

enum {
  /* Three passes whose counters stay in the first-level cache. */
  DIGIT_BITS = 11,
  DIGITS = 3,
  BUCKETS = 1 << DIGIT_BITS,
  NARROW_DIGIT_BITS = 8,
  WIDE_DIGIT_BITS = 12,
  /* Up to here, clearing and summing the counters costs more than sorting by insertion. */
  SHORT_RUN = 96,
};

/* Static, because the stack is small. Two wide digits need the most. */
static uint32_t counters[2 << WIDE_DIGIT_BITS];

static void insertion_sort(sort_item *items, uint32_t count) {
  for (uint32_t next = 1; next < count; next++) {
    const sort_item item = items[next];
    uint32_t place = next;
    for (; place && items[place - 1].key > item.key; place--) items[place] = items[place - 1];
    items[place] = item;
  }
}

/* Some bits of a key. */
typedef struct digit {
  uint32_t shift, bits;
} digit;

INLINE uint32_t digit_of(uint32_t key, digit which) {
  return key >> which.shift & ((1U << which.bits) - 1);
}

/* Counts `digits` consecutive digits, each in counters of its own. */
INLINE void count_digits(uint32_t *counts, const sort_item *items, uint32_t count, digit first,
                         uint32_t digits) {
  memset(counts, 0, digits * sizeof *counts << first.bits);
  UNROLLED_BY_4 for (uint32_t i = 0; i < count; i++) {
    const uint32_t key = items[i].key >> first.shift;
    UNROLLED for (uint32_t d = 0; d < digits; d++) {
      counts[(d << first.bits) + digit_of(key, (digit){d * first.bits, first.bits})]++;
    }
  }
}

/* Turns each counter into the end of its bucket. */
INLINE void scatter(sort_item *to, const sort_item *from, uint32_t count, uint32_t *counts,
                    digit which) {
  counts_to_starts(counts, 1U << which.bits);
  UNROLLED_BY_4 for (uint32_t i = 0; i < count; i++) to[counts[digit_of(from[i].key, which)]++] =
      from[i];
}

void ib_sort(sort_item *items, sort_item *scratch, uint32_t count) {
  if (count <= SHORT_RUN) {
    insertion_sort(items, count);
    return;
  }

  /* Count every digit in one pass. */
  count_digits(counters, items, count, (digit){0, DIGIT_BITS}, DIGITS);

  /* Scatter by each digit in which the keys differ. */
  sort_item *from = items;
  sort_item *to = scratch;
  for (uint32_t d = 0; d < DIGITS; d++) {
    const digit which = {d * DIGIT_BITS, DIGIT_BITS};
    if (counters[d * BUCKETS + digit_of(from->key, which)] == count) continue;
    scatter(to, from, count, counters + d * BUCKETS, which);
    sort_item *sorted = to;
    to = from;
    from = sorted;
  }
  if (from != items) memcpy(items, from, count * sizeof *items);
}

INLINE uint32_t sort_by_two_digits(sort_item *items, sort_item *scratch, uint32_t count,
                                   uint32_t bits) {
  const digit low = {32 - 2 * bits, bits};
  count_digits(counters, items, count, low, 2);
  scatter(scratch, items, count, counters, low);
  scatter(items, scratch, count, counters + (1U << bits), (digit){32 - bits, bits});
  return (1U << low.shift) - 1;
}

uint32_t ib_sort_roughly(sort_item *items, sort_item *scratch, uint32_t count) {
  if (count <= SHORT_RUN) {
    insertion_sort(items, count);
    return 0;
  }
  /* Wide digits leave fewer ties, but take longer to clear and sum. */
  return count <= 1U << WIDE_DIGIT_BITS
             ? sort_by_two_digits(items, scratch, count, NARROW_DIGIT_BITS)
             : sort_by_two_digits(items, scratch, count, WIDE_DIGIT_BITS);
}
