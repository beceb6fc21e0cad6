/* Stable names for records that move. A record that has been asked for its name holds a slot, and
 * the slot knows the record's index. A generation tells a slot's holders apart. */
#ifndef IB_IDS_H
#define IB_IDS_H

#include "../base/heap.h"

enum {
  NO_SLOT = 0,
  /* An id is generation * 2^26 + slot: 2 GiB hold fewer than 2^26 instances, and the 27 bits left
   * keep the id exact in a double. */
  ID_SLOT_BITS = 26,
  GENERATION_END = 1 << 27,
  LEAST_GENERATION = 1 << (32 - ID_SLOT_BITS),
};

/* Marks a generation that was loaded. The buffer that was saved may go on from it too, so when its
 * instance goes, the slot starts again from this table's first generation. */
#define INHERITED_GENERATION (1U << 31)
/* A scatter marks what it plants with a number from 1 to 7, which is saved. Once that is loaded,
 * one scatter may claim it. */
#define SCATTER_MARKS (7U * GENERATION_END)
#define CLAIMED_GENERATION (1U << 30)

typedef struct id_slot {
  uint32_t index; /* of the record; in a free slot, the next free slot */
  uint32_t generation;
} id_slot;

typedef struct id_table {
  vector slots; /* id_slot; the one at NO_SLOT stands in for all records that hold none */
  uint32_t first_free, free_count;
  uint32_t first_generation;
} id_table;

INLINE id_slot *ids_slot(const id_table *ids, uint32_t slot) {
  return (id_slot *)ids->slots.items + slot;
}

/* Makes room for `more` calls of ib_ids_acquire. */
bool ib_ids_reserve(id_table *ids, uint32_t more);

/* `slot_of` is the store's column of slots. It may be null, except for ib_ids_acquire. */

/* Gives a slot to a record that has none. */
uint32_t ib_ids_acquire(id_table *ids, uint32_t *slot_of, uint32_t index);
/* Ends for good the ids of records that are about to go. */
void ib_ids_forget(id_table *ids, uint32_t *slot_of, uint32_t first, uint32_t count);
/* Tells the slots of these records where they now are. */
void ib_ids_relink(id_table *ids, const uint32_t *slot_of, uint32_t first, uint32_t count);

/* At least 2^32. */
double ib_ids_encode(const id_table *ids, uint32_t slot);
/* The index of `id`, an integer from 0 to 2^53, among `count` records; or -1. */
int32_t ib_ids_find(const id_table *ids, const uint32_t *slot_of, double id, uint32_t count);

#endif
