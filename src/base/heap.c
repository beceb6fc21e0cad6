#include "heap.h"

#include "linkage.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* WebGL refuses views of a larger heap. */
#define HEAP_LIMIT ((uint64_t)1 << 31)

static uint32_t used_bytes;
static heap_reclaimer *reclaimer;

#ifdef IB_TESTING
static int32_t successes_left = -1;
static uint32_t failures_left;
static bool failed;

EXPORT bool ib_heap_fail_after(int32_t successes, uint32_t failures) {
  const bool happened = failed;
  successes_left = successes;
  failures_left = failures;
  failed = false;
  return happened;
}

static bool fails_on_purpose(void) {
  if (successes_left > 0) {
    successes_left--;
    return false;
  }
  if (successes_left < 0 || !failures_left) return false;
  failures_left--;
  failed = true;
  return true;
}
#else
static bool fails_on_purpose(void) { return false; }
#endif

static uint32_t size_of(void *block) { return block ? (uint32_t)malloc_usable_size(block) : 0; }

EXPORT uint32_t ib_heap_used(void) { return used_bytes; }

void ib_heap_set_reclaimer(heap_reclaimer *reclaim) { reclaimer = reclaim; }

static bool reclaim_caches(void) { return reclaimer && reclaimer(); }

bool ib_heap_might_fit(uint64_t bytes) {
  if (bytes >= HEAP_LIMIT - used_bytes && bytes < HEAP_LIMIT) reclaim_caches();
  return bytes < HEAP_LIMIT - used_bytes;
}

static void *try_allocate(size_t bytes) {
  return fails_on_purpose() ? NULL : malloc(bytes ? bytes : 1);
}

#ifdef IB_MODULE
/* dlmalloc's own, which no standard header declares. */
void *realloc_in_place(void *block, size_t bytes);
#endif

/* Copying needs room for both blocks, so it could never grow one to much more than a third of the
 * heap. Smaller blocks are still copied: what is allocated later then falls into the holes that
 * they leave, and not just past them. Only the module is sure of its allocator. */
static bool grow_in_place(void *block, size_t bytes) {
#ifdef IB_MODULE
  const uint32_t old_bytes = size_of(block);
  if (old_bytes < HEAP_LIMIT / 16 || bytes < old_bytes + old_bytes / 1024) return false;
  /* dlmalloc extends its last block only into memory that it has already taken from the host. So
   * ask for the difference until the holes below are used up, and give it all back. */
  void **chain = NULL;
  for (void **link = NULL; (uintptr_t)chain < (uintptr_t)block; chain = link) {
    link = try_allocate(bytes - old_bytes);
    if (!link) break;
    *link = chain;
  }
  for (void **next = NULL; chain; chain = next) {
    next = *chain;
    free(chain);
  }
  if (!realloc_in_place(block, bytes)) return false;
  used_bytes += size_of(block) - old_bytes;
  return true;
#else
  (void)block;
  (void)bytes;
  return false;
#endif
}

void *ib_heap_resize(void *block, uint64_t bytes) {
  if (bytes >= HEAP_LIMIT) return NULL;
  void *resized = NULL;
  do {
    if (block && grow_in_place(block, (size_t)bytes)) return block;
    resized = try_allocate((size_t)bytes);
  } while (!resized && reclaim_caches());
  if (!resized) return NULL;
  used_bytes += size_of(resized);
  if (block) memcpy(resized, block, size_of(block) < bytes ? size_of(block) : (size_t)bytes);
  ib_heap_free(block);
  return resized;
}

void *ib_heap_zeroed(uint64_t bytes) {
  void *block = ib_heap_resize(NULL, bytes);
  return block ? memset(block, 0, (size_t)bytes) : NULL;
}

EXPORT void ib_heap_free(void *block) {
  ASSERT(size_of(block) <= used_bytes);
  used_bytes -= size_of(block);
  free(block);
}

uint32_t ib_heap_grown_capacity(uint32_t capacity, uint32_t needed, uint32_t item_bytes) {
  /* Free memory lies in pieces, so spare room may claim only a part of it. */
  const uint32_t affordable = (uint32_t)((HEAP_LIMIT - used_bytes) / 16 / item_bytes);
  const uint32_t grown = capacity + (capacity / 2 < affordable ? capacity / 2 : affordable);
  return grown > needed ? grown : needed;
}

bool ib_vector_grow(vector *list, uint32_t capacity, uint32_t item_bytes) {
  ASSERT(list->count <= capacity);
  void *items = ib_heap_resize(list->items, (uint64_t)capacity * item_bytes);
  if (!items) return false;
  list->items = items;
  list->capacity = capacity;
  return true;
}

void ib_vector_release(vector *list) {
  ib_heap_free(list->items);
  *list = (vector){0};
}
