#include "removals.h"

/* The tile's slot, or the empty one where it would go. */
static tile_removals *removals_slot(const removals *table, plane_index tile) {
  for (uint32_t hash = scramble(scramble((uint32_t)tile.z) + (uint32_t)tile.x);; hash++) {
    tile_removals *slot = &table->slots[hash & (table->capacity - 1)];
    if (!any_cells(&slot->cells) || same_place(slot->at, tile)) return slot;
  }
}

tile_cells ib_removals_in(const removals *table, plane_index tile) {
  return table->count ? removals_slot(table, tile)->cells : (tile_cells){0};
}

static bool grow_removals(removals *table) {
  removals grown = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : 16};
  grown.slots = ib_heap_zeroed((uint64_t)grown.capacity * sizeof *grown.slots);
  if (!grown.slots) return false;
  for (uint32_t k = 0; k < table->capacity; k++) {
    const tile_removals *old = &table->slots[k];
    if (any_cells(&old->cells)) *removals_slot(&grown, old->at) = *old;
  }
  ib_heap_free(table->slots);
  *table = grown;
  return true;
}

bool ib_removals_add(removals *table, const tile_removals *more) {
  if (!any_cells(&more->cells)) return true;
  if (table->count >= table->capacity / 4 * 3 && !grow_removals(table)) return false;
  tile_removals *slot = removals_slot(table, more->at);
  table->count += !any_cells(&slot->cells);
  slot->at = more->at;
  for (uint32_t z = 0; z < TILE_CELLS; z++) slot->cells.rows[z] |= more->cells.rows[z];
  return true;
}
