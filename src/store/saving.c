#include "saving.h"

#include "packed_columns.h"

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

EXPORT bool ib_saved_check_ids(const id_slot *saved, uint32_t count, uint32_t instances,
                               uint8_t *named) {
  for (; count--; saved++) {
    const uint32_t index = saved->index;
    if (!saved->generation && !index) continue;
    if (saved->generation < LEAST_GENERATION || saved->generation >= GENERATION_END ||
        index >= instances || named[index / 8] >> index % 8 & 1)
      return false;
    named[index / 8] |= (uint8_t)(1U << index % 8);
  }
  return true;
}

EXPORT bool ib_saved_start_loading(record_store *store, uint32_t count, uint32_t flags,
                                   uint32_t id_count) {
  /* A new table starts at another generation, so no id that the old one gave is given again. */
  id_table ids = {0};
  side_columns *columns = &store->columns;
  const side_columns before = *columns;
  const bool ready =
      (!id_count || (ib_ids_reserve(&ids, id_count) && ib_side_use(store, ID_SLOTS))) &&
      (!(flags & SAVED_LAYERS) || ib_side_use(store, HIDDEN_LAYERS)) &&
      (!(flags & SAVED_KINDS) || ib_side_use(store, KINDS)) && ib_store_start_over(store, count);
  if (!ready) {
    ib_vector_release(&ids.slots);
    for (int column = 0; column < SIDE_COLUMN_COUNT; column++) {
      if (!before.of[column]) ib_columns_stop_using(columns, (side_column)column);
    }
    return false;
  }
  ib_vector_release(&store->ids.slots);
  store->ids = ids;
  if (!id_count) ib_columns_stop_using(columns, ID_SLOTS);
  if (!(flags & SAVED_LAYERS)) ib_side_drop(store, HIDDEN_LAYERS);
  if (!(flags & SAVED_KINDS)) ib_side_drop(store, KINDS);
  return true;
}

EXPORT void ib_saved_read_ids(record_store *store, const id_slot *saved, uint32_t count) {
  id_table *ids = &store->ids;
  for (; count--; saved++) {
    const uint32_t slot = ids->slots.count++;
    if (saved->generation) {
      *ids_slot(ids, slot) = (id_slot){saved->index, saved->generation | INHERITED_GENERATION};
      store_id_slots(store)[saved->index] = slot;
    } else {
      *ids_slot(ids, slot) = (id_slot){ids->first_free, ids->first_generation};
      ids->first_free = slot;
      ids->free_count++;
    }
  }
}
