/* The change tracker: a version, and for each block of records the version that last touched it.
 * Readers keep their own version, so any number of them follow one store. */
#ifndef IB_CHANGES_H
#define IB_CHANGES_H

#include "../base/linkage.h"

#include <stdbool.h>
#include <stdint.h>

/* 32 default records are 1,280 bytes: cheap to upload for one edit, a tight box for the spatial
 * index, and a quarter of a byte an instance to track. */
enum { BLOCK_SHIFT = 5, BLOCK_SIZE = 1 << BLOCK_SHIFT };

typedef struct change_tracker {
  double version; /* exact up to 2^53: years of nothing but changes */
  double *stamps; /* one a block */
} change_tracker;

INLINE uint32_t blocks_for(uint32_t records) {
  return (uint32_t)(((uint64_t)records + BLOCK_SIZE - 1) >> BLOCK_SHIFT);
}

INLINE void changes_mark_one(change_tracker *changes, uint32_t record) {
  changes->stamps[record >> BLOCK_SHIFT] = ++changes->version;
}

INLINE bool changed_since(const change_tracker *changes, uint32_t record, double version) {
  return changes->stamps[record >> BLOCK_SHIFT] > version;
}

/* Raises the version, even for no records. */
void ib_changes_mark(change_tracker *changes, uint32_t first, uint32_t count);

/* The first record from `first` on whose block has (or has not) changed since `version`, or `end`
 * if there is none. */
uint32_t ib_changes_seek(const change_tracker *changes, double version, uint32_t first,
                         uint32_t end, bool changed);

#endif
