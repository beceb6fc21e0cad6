/* Reads a serialised buffer. Everything is checked before anything is changed. */
#include "overwrite.h"
#include "packed_columns.h"
#include "saving.h"

enum { IDS_IN_PIECE = PIECE_BYTES / sizeof(id_slot) };

static ib_status read_saved_header(const ib_reader *reader, saved_header *header) {
  const ib_status status =
      ib_read_header(reader, SAVED_MAGIC, SAVED_VERSION, header, sizeof *header);
  if (status != IB_OK) return status;
  /* Each version has one more flag. */
  const uint32_t known_flags = (2U << header->start.version) - 1;
  const bool has_sound_clock =
      header->flags & SAVED_CLOCK ? isfinite(header->clock) : header->clock == 0;
  if (header->flags > known_flags ||
      header->stride < builtin_floats(header->flags & SAVED_ROTATION) ||
      header->stride > MAX_STRIDE || header->id_count >= 1U << ID_SLOT_BITS || !has_sound_clock ||
      (header->spilled_count && header->start.version < 3) ||
      sections_of(header).end != header->start.length) {
    return IB_ALTERED;
  }
  return ib_check_length(reader, &header->start);
}

EXPORT ib_status ib_read_layout(const ib_reader *reader, ib_saved_layout *out) {
  saved_header header;
  const ib_status status = out ? read_saved_header(reader, &header) : IB_BAD_ARGUMENT;
  if (status != IB_OK) return status;
  const bool rotated = header.flags & SAVED_ROTATION;
  *out = (ib_saved_layout){{0, rotated, header.stride - builtin_floats(rotated)},
                           {sizeof header, header.attributes_length}};
  return IB_OK;
}

/* For a loop over all saved ids in order. It reads the next piece when `previous` ends one. */
INLINE const id_slot *next_saved_id(const ib_reader *reader, const saved_header *header,
                                    uint32_t number, const id_slot *previous) {
  if (number % IDS_IN_PIECE) return previous + 1;
  return ib_read_piece(reader, (uint32_t)sections_of(header).ids + number * sizeof(id_slot),
                       least_of(header->id_count - number, IDS_IN_PIECE) * sizeof(id_slot));
}

/* Each id must have a possible generation, and name an instance that no other id names. */
static ib_status check_saved_ids(const ib_reader *reader, const saved_header *header) {
  if (!header->id_count) return IB_OK;
  uint8_t *named = ib_heap_zeroed(header->count / 8 + 1);
  if (!named) return IB_OUT_OF_MEMORY;
  bool sound = true;
  const id_slot *id = NULL;
  for (uint32_t number = 0; sound && number < header->id_count; number++) {
    id = next_saved_id(reader, header, number, id);
    if (!id->generation && !id->index) continue;
    const uint32_t generation = id->generation & ~(header->start.version < 3 ? 0 : SCATTER_MARKS);
    sound = generation >= LEAST_GENERATION && generation < GENERATION_END &&
            id->index < header->count && !(named[id->index / 8] >> id->index % 8 & 1);
    if (sound) named[id->index / 8] |= (uint8_t)(1U << id->index % 8);
  }
  ib_heap_free(named);
  return sound ? IB_OK : IB_ALTERED;
}

/* Gives a store the saved count, the saved side columns and no others, and room for the ids.
 * False, with nothing changed, when out of memory. */
static bool prepare_store(record_store *store, uint32_t count, uint32_t flags, uint32_t id_count) {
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

static void load_ids(record_store *store, const ib_reader *reader, const saved_header *header) {
  id_table *ids = &store->ids;
  const id_slot *id = NULL;
  for (uint32_t number = 0; number < header->id_count; number++) {
    id = next_saved_id(reader, header, number, id);
    const uint32_t slot = ids->slots.count++;
    if (id->generation) {
      ASSERT(id->index < store->count);
      *ids_slot(ids, slot) = (id_slot){id->index, id->generation | INHERITED_GENERATION};
      store_id_slots(store)[id->index] = slot;
    } else {
      *ids_slot(ids, slot) = (id_slot){ids->first_free, ids->first_generation};
      ids->first_free = slot;
      ids->free_count++;
    }
  }
}

static void load_side_column(record_store *store, side_column column, const ib_reader *reader,
                             uint32_t offset) {
  const uint32_t width = column_bytes[column];
  for (uint32_t first = 0; first < store->count; first += PIECE_BYTES / width) {
    const uint32_t count = least_of(store->count - first, PIECE_BYTES / width);
    ib_side_write(store, column, first, count,
                  ib_read_piece(reader, offset + first * width, count * width));
  }
}

static bool load_spilled(vector *spilled, vector *places, const ib_reader *reader,
                         const saved_header *header) {
  const uint32_t count = header->spilled_count;
  const uint32_t slots = header->id_count + 1;
  if (!count) return true;
  *places = (vector){ib_heap_zeroed((uint64_t)slots * sizeof(uint32_t)), slots, slots};
  if (!places->items || !ib_vector_grow(spilled, count, SPILLED_PLAYBACK_BYTES)) return false;
  reader->read(reader->user, (uint32_t)sections_of(header).spilled, spilled->items,
               count * SPILLED_PLAYBACK_BYTES);
  for (uint32_t k = 0; k < count; k++) {
    const uint32_t slot = ((const uint32_t *)spilled->items)[k * (SPILLED_PLAYBACK_BYTES / 4)];
    if (slot < slots) ((uint32_t *)places->items)[slot] = k + 1;
  }
  spilled->count = count;
  return true;
}

static ib_status check_saved_buffer(const ib_reader *reader, saved_header *header) {
  const ib_status status = read_saved_header(reader, header);
  if (status != IB_OK) return status;
  return ib_checksum_holds(reader, &header->start) ? check_saved_ids(reader, header) : IB_ALTERED;
}

EXPORT ib_status ib_check_saved(const ib_reader *reader) {
  return check_saved_buffer(reader, &(saved_header){0});
}

EXPORT ib_status ib_restore_from(ib_buffer *buffer, const ib_reader *reader) {
  saved_header header;
  const ib_status status = buffer ? check_saved_buffer(reader, &header) : IB_BAD_ARGUMENT;
  if (status != IB_OK) return status;
  record_store *store = &buffer->store;
  if ((bool)(header.flags & SAVED_ROTATION) != buffer->rotated || header.stride != store->stride)
    return IB_BAD_ARGUMENT;

  const uint32_t old_count = store->count;
  vector spilled = {0};
  vector places = {0};
  if (!load_spilled(&spilled, &places, reader, &header) ||
      !prepare_store(store, header.count, header.flags, header.id_count)) {
    ib_vector_release(&spilled);
    ib_vector_release(&places);
    return IB_OUT_OF_MEMORY;
  }
  const saved_sections at = sections_of(&header);
  ib_store_read_records(store, old_count, reader, (uint32_t)at.records);
  if (header.flags & SAVED_LAYERS)
    load_side_column(store, HIDDEN_LAYERS, reader, (uint32_t)at.layers);
  if (header.flags & SAVED_KINDS) load_side_column(store, KINDS, reader, (uint32_t)at.kinds);
  load_ids(store, reader, &header);

  /* Playback may differ though no record does. */
  if (spilled.count || buffer->spilled.count)
    ib_changes_mark(&store->changes, 0, store->count, false);
  ib_vector_release(&buffer->spilled);
  ib_vector_release(&buffer->spill_places);
  buffer->spilled = spilled;
  buffer->spill_places = places;
  buffer->clock = header.flags & SAVED_CLOCK ? header.clock : NAN;
  return IB_OK;
}
