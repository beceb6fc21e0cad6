/* Writes to records that mark only those whose bits change, so that sending a whole array again
 * uploads and recomputes no more than what differs. */
#ifndef IB_OVERWRITE_H
#define IB_OVERWRITE_H

#include "saved_bytes.h"
#include "store.h"

/* Writes `size` words at `offset` in each of `count` records from `first`. `from` lies outside the
 * store, and `from_stride` is in words. `moves` says whether those words place an instance. */
void ib_store_overwrite(record_store *store, uint32_t first, uint32_t count, uint32_t offset,
                        uint32_t size, const void *from, uint32_t from_stride, bool moves);

/* Fills all of a store's records from a reader, and marks few as changed if few differ. The first
 * `old_count` records hold what they held before. */
void ib_store_read_records(record_store *store, uint32_t old_count, const ib_reader *reader,
                           uint32_t offset);

#endif
