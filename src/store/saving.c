#include "saving.h"

#include "packed_columns.h"

/* How many values of a section are gathered on the stack at a time. */
enum { VALUES_AT_ONCE = 512 };

static void save_side_column(saved_output *out, const record_store *store, side_column column) {
  uint16_t values[VALUES_AT_ONCE];
  for (uint32_t first = 0; first < store->count; first += VALUES_AT_ONCE) {
    const uint32_t count = least_of(store->count - first, VALUES_AT_ONCE);
    ib_side_read(store, column, first, count, (uint8_t *)values);
    ib_output_append(out, values, count * column_bytes[column]);
  }
  ib_output_pad(out);
}

/* Slot 0 is never an instance's, so saved entry n is slot n + 1. A free slot is saved as zeros. */
static void save_ids(saved_output *out, const record_store *store, uint32_t id_count) {
  id_slot saved[VALUES_AT_ONCE];
  for (uint32_t first = 0; first < id_count; first += VALUES_AT_ONCE) {
    const uint32_t count = least_of(id_count - first, VALUES_AT_ONCE);
    for (uint32_t k = 0, slot = first + 1; k < count; k++, slot++) {
      const id_slot own = *ids_slot(&store->ids, slot);
      const bool held = own.index < store->count && store_id_slots(store)[own.index] == slot;
      const uint32_t generation = own.generation & ~(INHERITED_GENERATION | CLAIMED_GENERATION);
      saved[k] = held ? (id_slot){own.index, generation} : (id_slot){0};
    }
    ib_output_append(out, saved, count * sizeof *saved);
  }
  ib_output_pad(out);
}

static bool has_scatter_marks(const record_store *store) {
  const uint32_t *slots = store_id_slots(store);
  for (uint32_t index = 0; slots && index < store->count; index++) {
    if (ids_slot(&store->ids, slots[index])->generation & SCATTER_MARKS) return true;
  }
  return false;
}

EXPORT ib_status ib_serialize_to(const ib_buffer *buffer, const char *attributes,
                                 uint32_t attributes_length, const ib_writer *writer) {
  if (!buffer || !attributes || !writer || !writer->open || !writer->write) return IB_BAD_ARGUMENT;
  const record_store *store = &buffer->store;
  const bool has_clock = !isnan(buffer->clock);
  const bool needs_version_3 = has_clock || buffer->spilled.count || has_scatter_marks(store);
  /* The oldest version that holds it, so that older releases can read what they know. */
  const uint32_t plain_version = store_kinds(store) ? 2 : 1;
  saved_header header = {
      .start = {SAVED_MAGIC, .version = needs_version_3 ? 3 : plain_version},
      .flags = (buffer->rotated ? SAVED_ROTATION : 0U) |
               (store_hidden_layers(store) ? SAVED_LAYERS : 0U) |
               (store_kinds(store) ? SAVED_KINDS : 0U) | (has_clock ? SAVED_CLOCK : 0U),
      .count = store->count,
      .stride = store->stride,
      .attributes_length = attributes_length,
      .id_count = store_id_slots(store) ? store->ids.slots.count - 1 : 0,
      .spilled_count = buffer->spilled.count,
      .clock = has_clock ? buffer->clock : 0,
  };
  header.start.length = (uint32_t)sections_of(&header).end;

  saved_output out;
  if (!ib_output_open(&out, writer, &header, sizeof header)) return IB_OUT_OF_MEMORY;
  ib_output_append(&out, attributes, attributes_length);
  ib_output_pad(&out);
  ib_output_append(&out, store->records, store->count * store_record_bytes(store));
  ib_output_pad(&out);
  if (header.flags & SAVED_LAYERS) save_side_column(&out, store, HIDDEN_LAYERS);
  save_ids(&out, store, header.id_count);
  if (header.flags & SAVED_KINDS) save_side_column(&out, store, KINDS);
  ib_output_append(&out, buffer->spilled.items, header.spilled_count * SPILLED_PLAYBACK_BYTES);
  ib_output_close(&out);
  return IB_OK;
}
