/* Every allocation of the core: counted, and safe from size overflow. */
#ifndef IB_HEAP_H
#define IB_HEAP_H

#include "invariant.h"
#include "linkage.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Sizes are 64 bits wide, so that a product of two counts cannot wrap. Each returns null when the
 * memory cannot be had, and leaves `block` as it was. */
void *ib_heap_resize(void *block, uint64_t bytes);
void *ib_heap_zeroed(uint64_t bytes);
void ib_heap_free(void *block);

/* Frees memory that is only a cache, and returns whether there was any. */
typedef bool heap_reclaimer(void);
/* The heap calls it, unless it is null, before it refuses anything. */
void ib_heap_set_reclaimer(heap_reclaimer *reclaim);

uint32_t ib_heap_used(void);
/* False if `bytes` more cannot fit, however the heap is laid out. */
bool ib_heap_might_fit(uint64_t bytes);

/* The capacity to grow to. It is geometric, and modest enough to fit when the heap is nearly full.
 */
uint32_t ib_heap_grown_capacity(uint32_t capacity, uint32_t needed, uint32_t item_bytes);

/* A growing array of any one type. Zeroed, it is empty. */
typedef struct vector {
  void *items;
  uint32_t count, capacity;
} vector;

/* Also shrinks it, to no less than its count. */
bool ib_vector_grow(vector *list, uint32_t capacity, uint32_t item_bytes);
void ib_vector_release(vector *list);

enum { CACHE_LINE = 64 };

/* Reads a byte, only to bring it into cache. WebAssembly has no prefetch, but a short loop of these
 * has many misses under way at once, where a loop that works on each item has few. */
INLINE void warm(const void *address) { (void)*(const volatile uint8_t *)address; }

INLINE uint32_t least_of(uint32_t a, uint32_t b) { return b < a ? b : a; }

/* Makes room for `needed` items in all. When it has to grow, it takes half as many again. */
INLINE bool vector_reserve(vector *list, uint32_t needed, uint32_t item_bytes) {
  return needed <= list->capacity ||
         ib_vector_grow(list, ib_heap_grown_capacity(needed, needed, item_bytes), item_bytes);
}

/* The same with only an eighth to spare, for what is large and grows slowly. */
INLINE bool vector_reserve_tight(vector *list, uint32_t needed, uint32_t item_bytes) {
  return needed <= list->capacity || ib_vector_grow(list, needed + needed / 8, item_bytes);
}

INLINE bool vector_push_index(vector *list, uint32_t index) {
  if (!vector_reserve(list, list->count + 1, sizeof index)) return false;
  ((uint32_t *)list->items)[list->count++] = index;
  return true;
}

#ifdef IB_TESTING
/* Lets `successes` allocations pass, then fails `failures` of them; -1 fails none. Returns whether
 * a failure asked for before has happened. */
bool ib_heap_fail_after(int32_t successes, uint32_t failures);
#endif

#endif
