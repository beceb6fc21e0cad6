#include "saving.h"

/* Returns the whole length. The stride must be in range, so that nothing wraps. */
static uint64_t lay_out_sections(const saved_header *header, saved_sections *sections) {
  const uint64_t records = sizeof *header + saved_padded(header->attributes_length);
  const uint64_t layers =
      records + saved_padded((uint64_t)header->count * header->stride * sizeof(float));
  const uint64_t ids = layers + saved_padded(header->flags & SAVED_LAYERS ? header->count : 0);
  const uint64_t kinds = ids + saved_padded((uint64_t)header->id_count * sizeof(id_slot));
  *sections = (saved_sections){sizeof *header, (uint32_t)records, (uint32_t)layers, (uint32_t)ids,
                               (uint32_t)kinds};
  return kinds + saved_padded(header->flags & SAVED_KINDS ? header->count * 2ULL : 0);
}

EXPORT void ib_saved_describe(const ib_buffer *buffer, uint32_t attributes_length,
                              saved_header *header) {
  const record_store *store = &buffer->store;
  *header = (saved_header){
      .magic = SAVED_MAGIC,
      .version = store_kinds(store) ? 2 : 1,
      .flags = (buffer->rotated ? SAVED_ROTATION : 0U) |
               (store_hidden_layers(store) ? SAVED_LAYERS : 0U) |
               (store_kinds(store) ? SAVED_KINDS : 0U),
      .count = store->count,
      .stride = store->stride,
      .attributes_length = attributes_length,
      .id_count = store_id_slots(store) ? store->ids.slots.count - 1 : 0,
  };
  header->length = (uint32_t)lay_out_sections(header, &(saved_sections){0});
}

EXPORT saved_fault ib_saved_locate(const saved_header *header, double length,
                                   saved_sections *sections) {
  if (saved_is_foreign(header->magic, SAVED_MAGIC, length)) return SAVED_FOREIGN;
  if (header->version > SAVED_VERSION) return SAVED_NEWER;
  if (length < sizeof *header) return SAVED_CUT;
  const uint32_t least_stride = header->flags & SAVED_ROTATION ? ROTATION + 4 : BASE_STRIDE;
  const uint32_t flags = SAVED_ROTATION | SAVED_LAYERS | (header->version > 1 ? SAVED_KINDS : 0);
  if (!header->version || header->flags > flags || header->stride < least_stride ||
      header->stride > MAX_STRIDE || header->id_count >= 1U << ID_SLOT_BITS ||
      (header->zeros[0] | header->zeros[1] | header->zeros[2]) ||
      lay_out_sections(header, sections) != header->length) {
    return SAVED_INCONSISTENT;
  }
  if (length == header->length) return SAVED_FINE;
  return length < header->length ? SAVED_CUT : SAVED_OVERLONG;
}

/* Slot 0 is never an instance's, so saved entry n is slot n + 1. */

EXPORT void ib_saved_write_ids(const record_store *store, uint32_t first, uint32_t count,
                               id_slot *out) {
  for (uint32_t slot = first + 1; count--; slot++, out++) {
    const id_slot own = *ids_slot(&store->ids, slot);
    const bool held = own.index < store->count && store_id_slots(store)[own.index] == slot;
    *out = held ? (id_slot){own.index, own.generation & ~INHERITED_GENERATION} : (id_slot){0};
  }
}

EXPORT saved_fault ib_saved_read_ids(record_store *store, const id_slot *saved, uint32_t count) {
  if (!count) return SAVED_FINE;
  if (!ib_store_reserve_ids(store, count)) return SAVED_OUT_OF_MEMORY;
  id_table *ids = &store->ids;
  ids->slots.count = count + 1;
  for (uint32_t slot = count; slot; slot--) {
    const id_slot entry = saved[slot - 1];
    if (!entry.generation && !entry.index) {
      *ids_slot(ids, slot) = (id_slot){ids->first_free, ids->first_generation};
      ids->first_free = slot;
      ids->free_count++;
      continue;
    }
    if (entry.generation < LEAST_GENERATION || entry.generation >= GENERATION_END ||
        entry.index >= store->count || store_id_slots(store)[entry.index] != NO_SLOT) {
      return SAVED_INCONSISTENT;
    }
    *ids_slot(ids, slot) = (id_slot){entry.index, entry.generation | INHERITED_GENERATION};
    store_id_slots(store)[entry.index] = slot;
  }
  return SAVED_FINE;
}
