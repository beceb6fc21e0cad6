/* The instances that a view has selected: their indices in the buffer, in drawing order. It is a
 * record store of its own, with one word a record, so its stamps tell readers what has changed. */
#ifndef IB_SELECTION_H
#define IB_SELECTION_H

#include "../store/store.h"

enum { SELECTION_STRIDE = 1 };

INLINE uint32_t *selection_indices(const record_store *selection) {
  return (uint32_t *)selection->records;
}

/* Puts `count` indices at `first`, and stamps only the blocks that they change: with a still camera
 * that is few or none. There must be room. Set the selection's count after the last write. */
void ib_selection_write(record_store *selection, uint32_t first, const uint32_t *indices,
                        uint32_t count);

#endif
