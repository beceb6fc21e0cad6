/* Removes a tile's instances so that the buffer does not fragment.
 *
 * Uploads go by blocks of records. With plain swap removal, whatever fills a tile's holes is cut as
 * they were, and once more. After a long walk every tile would be in pieces of one record, and its
 * going would upload thirty times its size. So small holes are first merged into larger ones, as a
 * buddy allocator would, within the blocks that must be uploaded anyway. */
#ifndef IB_HOLES_H
#define IB_HOLES_H

#include "../store/store.h"
#include "pattern.h"

/* The indices are distinct, and at most MOST_IN_TILE. It allocates nothing. */
void ib_remove_merging_holes(record_store *store, const uint32_t *indices, uint32_t count);

#endif
