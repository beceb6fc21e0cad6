/* What the saving of buffers and of grids have in common. */
#ifndef IB_SAVED_BYTES_H
#define IB_SAVED_BYTES_H

#include "../base/checksum.h"
#include "../store/saving.h"
#include "checks.h"

INLINE ib_status status_of_fault(saved_fault fault) {
  static const ib_status statuses[] = {[SAVED_FINE] = IB_OK,
                                       [SAVED_FOREIGN] = IB_FOREIGN_BYTES,
                                       [SAVED_NEWER] = IB_NEWER_FORMAT,
                                       [SAVED_CUT] = IB_CUT_SHORT,
                                       [SAVED_OVERLONG] = IB_ALTERED,
                                       [SAVED_INCONSISTENT] = IB_ALTERED,
                                       [SAVED_OUT_OF_MEMORY] = IB_OUT_OF_MEMORY};
  return statuses[fault];
}

/* Of all from the second stripe on. The bytes may lie at any address. */
INLINE uint32_t checksum_of_saved(const uint8_t *bytes, uint32_t length) {
  checksum sum;
  uint32_t piece[256];
  ib_checksum_start(&sum);
  for (uint32_t at = SAVED_ALIGNMENT; at < length; at += sizeof piece) {
    const uint32_t count = least_of(length - at, sizeof piece);
    ib_checksum_add(&sum, memcpy(piece, bytes + at, count), count);
  }
  return ib_checksum_finish(&sum);
}

/* A block of the heap, which is aligned as the caller's bytes may not be. Null when out of memory.
 */
INLINE void *aligned_copy(const uint8_t *bytes, uint32_t length) {
  void *copy = ib_heap_resize(NULL, length);
  return copy ? memcpy(copy, bytes, length) : NULL;
}

#endif
