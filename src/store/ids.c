#include "ids.h"

#include "../instancing/buffer.h"

/* Tables start at generations that follow from this, so a random one tells processes apart. */
static uint32_t table_serial;

EXPORT void ib_seed_ids(uint32_t seed) { table_serial = seed; }

/* Tables start far apart, so that an id brought from another buffer finds nothing. */
static uint32_t starting_generation(void) {
  const uint32_t golden_ratio = 2654435769U;
  return LEAST_GENERATION + (table_serial++ * golden_ratio >> 6);
}

bool ib_ids_reserve(id_table *ids, uint32_t more) {
  if (!ids->slots.count) {
    if (!vector_reserve(&ids->slots, 1 + more, sizeof(id_slot))) return false;
    *ids_slot(ids, NO_SLOT) = (id_slot){0};
    ids->slots.count = 1;
    ids->first_generation = starting_generation();
  }
  return more <= ids->free_count ||
         vector_reserve(&ids->slots, ids->slots.count + more - ids->free_count, sizeof(id_slot));
}

uint32_t ib_ids_acquire(id_table *ids, uint32_t *slot_of, uint32_t index) {
  uint32_t slot = ids->first_free;
  if (slot == NO_SLOT) {
    slot = ids->slots.count++;
    ids_slot(ids, slot)->generation = ids->first_generation;
  } else {
    ids->first_free = ids_slot(ids, slot)->index;
    ids->free_count--;
  }
  ids_slot(ids, slot)->index = index;
  slot_of[index] = slot;
  return slot;
}

void ib_ids_forget(id_table *ids, uint32_t *slot_of, uint32_t first, uint32_t count) {
  if (!slot_of) return;
  for (uint32_t index = first; index < first + count; index++) {
    const uint32_t slot = slot_of[index];
    if (slot == NO_SLOT) continue;
    slot_of[index] = NO_SLOT;
    if (ids_slot(ids, slot)->generation & INHERITED_GENERATION) {
      ids_slot(ids, slot)->generation = ids->first_generation - 1;
    }
    ids_slot(ids, slot)->generation %= GENERATION_END;
    /* A slot that has used up its generations is never handed out again. */
    if (++ids_slot(ids, slot)->generation == GENERATION_END) continue;
    ids_slot(ids, slot)->index = ids->first_free;
    ids->first_free = slot;
    ids->free_count++;
  }
}

void ib_ids_relink(id_table *ids, const uint32_t *slot_of, uint32_t first, uint32_t count) {
  if (!slot_of) return;
  id_slot *slots = ids->slots.items;
  for (uint32_t index = first; index < first + count; index++) slots[slot_of[index]].index = index;
}

double ib_ids_encode(const id_table *ids, uint32_t slot) {
  const uint64_t generation = ids_slot(ids, slot)->generation % GENERATION_END;
  return (double)((generation << ID_SLOT_BITS) | slot);
}

int32_t ib_ids_find(const id_table *ids, const uint32_t *slot_of, double id, uint32_t count) {
  const uint32_t slot = (uint32_t)((uint64_t)id & ((1U << ID_SLOT_BITS) - 1));
  if (!slot_of || slot == NO_SLOT || slot >= ids->slots.count || ib_ids_encode(ids, slot) != id)
    return -1;
  const uint32_t index = ids_slot(ids, slot)->index;
  return index < count && slot_of[index] == slot ? (int32_t)index : -1;
}
