/* Every allocation of the core: counted, and safe from size overflow. */
#ifndef IB_HEAP_H
#define IB_HEAP_H

#include "linkage.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Sizes are 64 bits wide, so that a product of two counts cannot wrap. Each returns null when the
 * memory cannot be had, and leaves `block` as it was. */
void *ib_heap_resize(void *block, uint64_t bytes);
void *ib_heap_zeroed(uint64_t bytes);
void ib_heap_free(void *block);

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

bool ib_vector_grow(vector *list, uint32_t needed, uint32_t item_bytes);
void ib_vector_release(vector *list);

/* Makes room for `needed` items in all. */
INLINE bool vector_reserve(vector *list, uint32_t needed, uint32_t item_bytes) {
  return needed <= list->capacity || ib_vector_grow(list, needed, item_bytes);
}

#ifdef IB_TESTING
/* Lets `successes` allocations pass, then fails one; -1 fails none. Returns whether the failure
 * asked for before has happened. */
bool ib_heap_fail_after(int32_t successes);
#endif

#endif
