/* The change tracker: a version, and for each block of records the version that last touched it.
 * Readers keep their own version, so any number of them follow one store.
 *
 * The spatial index pays a cache miss for each record that it looks at, and cares nothing for
 * colours. So for that one reader there is also a bit for each record that has _moved_: whose
 * position, scale, layers or validity may have changed. */
#ifndef IB_CHANGES_H
#define IB_CHANGES_H

#include "../base/invariant.h"
#include "../base/linkage.h"

#include <stdbool.h>
#include <stdint.h>

/* 32 default records are 1,280 bytes: cheap to upload for one edit, and under half a byte an
 * instance to track. */
enum { BLOCK_SHIFT = 5, BLOCK_SIZE = 1 << BLOCK_SHIFT };

typedef struct change_tracker {
  double version;  /* exact up to 2^53: years of nothing but changes */
  double *stamps;  /* one a block */
  uint32_t *moved; /* one word a block, in the same allocation; bits past the count mean nothing */
  /* Rises with the version, but not for colours and attributes, which no cull or query reads. */
  double placement_version;
} change_tracker;

INLINE uint32_t blocks_for(uint32_t records) {
  return (uint32_t)(((uint64_t)records + BLOCK_SIZE - 1) >> BLOCK_SHIFT);
}

/* Where a record's block ends, or `end` if that comes first. */
INLINE uint32_t block_end(uint32_t record, uint32_t end) {
  const uint32_t next = (record | (BLOCK_SIZE - 1)) + 1;
  return next < end ? next : end;
}

INLINE void changes_mark_one(change_tracker *changes, uint32_t record) {
  changes->stamps[record >> BLOCK_SHIFT] = ++changes->version;
}

/* For a change that culls and queries see. `moved` has a bit for each record of this record's block
 * that the index must follow, which for a new kind is none. */
INLINE void changes_mark_placed(change_tracker *changes, uint32_t record, uint32_t moved) {
  changes_mark_one(changes, record);
  changes->placement_version++;
  changes->moved[record >> BLOCK_SHIFT] |= moved;
}

INLINE void changes_mark_moved(change_tracker *changes, uint32_t record) {
  changes_mark_placed(changes, record, 1U << record % BLOCK_SIZE);
}

/* For a change that leaves no record to stamp, such as a removal from the end. */
INLINE void changes_mark_count(change_tracker *changes) {
  changes->version++;
  changes->placement_version++;
}

INLINE bool changed_since(const change_tracker *changes, uint32_t record, double version) {
  return changes->stamps[record >> BLOCK_SHIFT] > version;
}

/* Fills `copy` with a tracker for more records. False when out of memory. Free its `stamps`. */
bool ib_changes_copy(change_tracker *copy, const change_tracker *changes, uint32_t count,
                     uint32_t capacity);

/* Raises the version, even for no records. */
void ib_changes_mark(change_tracker *changes, uint32_t first, uint32_t count, bool moved);

/* The first record from `first` on whose block has (or has not) changed since `version`, or `end`
 * if there is none. */
uint32_t ib_changes_seek(const change_tracker *changes, double version, uint32_t first,
                         uint32_t end, bool changed);

/* The first block from `block` on with a moved record, or `end` if there is none. */
uint32_t ib_changes_seek_moved(const change_tracker *changes, uint32_t block, uint32_t end);
/* These two take the store's count. */
uint32_t ib_changes_count_moved(const change_tracker *changes, uint32_t count);
void ib_changes_forget_moved(change_tracker *changes, uint32_t count);

#endif
