/* The format of a scatter's saved removals, which docs/formats.md describes. It is a promise: bytes
 * of any version must open in every later release. Bytes that are read may be hostile. */
#include "../store/saved_bytes.h"
#include "scatter.h"

enum { SCATTER_MAGIC = 0x43535749 /* "IWSC" */, SCATTER_VERSION = 1 };

/* A tile_removals follows for each tile, by z and then x. */
typedef struct scatter_header {
  saved_start start;
  uint32_t seed, tile_count;
  double spacing;
} scatter_header;

static uint64_t scatter_length(uint32_t tile_count) {
  return sizeof(scatter_header) + saved_padded((uint64_t)tile_count * sizeof(tile_removals));
}

/* The slots of the table in the format's order, so that the same removals give the same bytes. */
static sort_item *sorted_removals(const removals *table) {
  sort_item *items = ib_heap_resize(NULL, (uint64_t)2 * table->count * sizeof *items);
  for (uint32_t slot = 0, k = 0; items && slot < table->capacity; slot++) {
    if (any_cells(&table->slots[slot].cells)) items[k++].index = slot;
  }
  for (int axis = 0; items && axis < 2; axis++) {
    for (uint32_t k = 0; k < table->count; k++) {
      const plane_index at = table->slots[items[k].index].at;
      items[k].key = (uint32_t)(axis ? at.z : at.x) ^ 1U << 31;
    }
    ib_sort(items, items + table->count, table->count);
  }
  return items;
}

EXPORT ib_status ib_scatter_serialize_to(ib_scatter *scatter, const ib_writer *writer) {
  if (!scatter || !writer || !writer->open || !writer->write) return IB_BAD_ARGUMENT;
  if (ib_scatter_note_removals(scatter) != IB_OK) return IB_OUT_OF_MEMORY;
  const removals *table = &scatter->removed;
  const scatter_header header = {
      {SCATTER_MAGIC, SCATTER_VERSION, (uint32_t)scatter_length(table->count), 0},
      scatter->options.seed,
      table->count,
      scatter->options.spacing,
  };
  sort_item *order = sorted_removals(table);
  saved_output out;
  const bool opened = order && ib_output_open(&out, writer, &header, sizeof header);
  for (uint32_t k = 0; opened && k < table->count; k++)
    ib_output_append(&out, &table->slots[order[k].index], sizeof(tile_removals));
  if (opened) ib_output_close(&out);
  ib_heap_free(order);
  return opened ? IB_OK : IB_OUT_OF_MEMORY;
}

static ib_status read_removals(const ib_scatter *scatter, const ib_reader *reader,
                               removals *table) {
  scatter_header header;
  ib_status status = ib_read_header(reader, SCATTER_MAGIC, SCATTER_VERSION, &header, sizeof header);
  if (status != IB_OK) return status;
  if (scatter_length(header.tile_count) != header.start.length) return IB_ALTERED;
  status = ib_check_length(reader, &header.start);
  if (status != IB_OK) return status;
  if (!ib_checksum_holds(reader, &header.start)) return IB_ALTERED;
  if (header.seed != scatter->options.seed || header.spacing != scatter->options.spacing)
    return IB_BAD_ARGUMENT;
  for (uint32_t k = 0; k < header.tile_count; k++) {
    const uint32_t bytes = sizeof(tile_removals);
    if (!ib_removals_add(table, ib_read_piece(reader, sizeof header + k * bytes, bytes)))
      return IB_OUT_OF_MEMORY;
  }
  return IB_OK;
}

/* Removes what the new table names, and makes due what only the old one does. */
static void restore_tile(ib_scatter *scatter, uint32_t slot, const removals *table) {
  scatter_tile *tile = &scatter->tiles[slot];
  const tile_cells removed = ib_removals_in(table, tile->at);
  const tile_cells noted = ib_removals_in(&scatter->removed, tile->at);
  const tile_cells unnoted = ib_uproot(scatter, tile, &removed);
  const bool was_due = any_cells(&tile->due);
  for (uint32_t z = 0; z < TILE_CELLS; z++)
    tile->due.rows[z] |= (noted.rows[z] | unnoted.rows[z]) & ~removed.rows[z];
  if (!was_due && any_cells(&tile->due)) vector_push_index(&scatter->stale, slot);
}

EXPORT ib_status ib_scatter_restore_from(ib_scatter *scatter, const ib_reader *reader) {
  removals table = {0};
  ib_status status = scatter ? read_removals(scatter, reader, &table) : IB_BAD_ARGUMENT;
  if (status == IB_OK && !reserve_stale(scatter)) status = IB_OUT_OF_MEMORY;
  if (status != IB_OK) {
    ib_heap_free(table.slots);
    return status;
  }
  scatter->planting.tile = NULL;
  for (uint32_t slot = 0; slot < slot_count(scatter); slot++) {
    if (scatter->tiles[slot].loaded) restore_tile(scatter, slot, &table);
  }
  ib_heap_free(scatter->removed.slots);
  scatter->removed = table;
  return IB_OK;
}
