#include "heap.h"

#include "linkage.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

/* WebGL refuses views of a larger heap. */
#define HEAP_LIMIT ((uint64_t)1 << 31)

static uint32_t used_bytes;

#ifdef IB_TESTING
static int32_t successes_left = -1;
static bool failed;

EXPORT bool ib_heap_fail_after(int32_t successes) {
  const bool happened = failed;
  successes_left = successes;
  failed = false;
  return happened;
}

static bool fails_on_purpose(void) {
  const bool due = successes_left >= 0 && successes_left-- == 0;
  failed |= due;
  return due;
}
#else
static bool fails_on_purpose(void) { return false; }
#endif

static uint32_t size_of(void *block) { return block ? (uint32_t)malloc_usable_size(block) : 0; }

EXPORT uint32_t ib_heap_used(void) { return used_bytes; }

bool ib_heap_might_fit(uint64_t bytes) { return bytes < HEAP_LIMIT - used_bytes; }

void *ib_heap_resize(void *block, uint64_t bytes) {
  if (bytes >= HEAP_LIMIT || fails_on_purpose()) return NULL;
  /* Not realloc, whose code would add a kilobyte to the download. */
  void *resized = malloc(bytes ? (size_t)bytes : 1);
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
  used_bytes -= size_of(block);
  free(block);
}

uint32_t ib_heap_grown_capacity(uint32_t capacity, uint32_t needed, uint32_t item_bytes) {
  /* Free memory lies in pieces, so spare room may claim only a part of it. */
  const uint32_t affordable = (uint32_t)((HEAP_LIMIT - used_bytes) / 16 / item_bytes);
  const uint32_t grown = capacity + (capacity / 2 < affordable ? capacity / 2 : affordable);
  return grown > needed ? grown : needed;
}

bool ib_vector_grow(vector *list, uint32_t needed, uint32_t item_bytes) {
  const uint32_t capacity = ib_heap_grown_capacity(needed, needed, item_bytes);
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
