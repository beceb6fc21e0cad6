/* A saved buffer may hold a scatter's instances. The scatter takes them over once it is loaded,
 * since it would otherwise plant each a second time, and never unload the first. */
#include "scatter.h"

/* Null unless the instance was loaded with this scatter's mark, and no scatter has claimed it. */
static id_slot *unclaimed_id(const ib_scatter *self, uint32_t index) {
  const record_store *store = &self->buffer->store;
  id_slot *id = ids_slot(&store->ids, store_id_slots(store)[index]);
  const uint32_t wanted = INHERITED_GENERATION | mark_of(self);
  return (id->generation & ~(GENERATION_END - 1U)) == wanted ? id : NULL;
}

/* Those that it still knows by id stay its own, even if they have been moved. */
static void keep_survivors(ib_scatter *self, scatter_tile *tile) {
  uint16_t kept = 0;
  for (uint32_t k = 0; k < tile->count; k++) {
    const int32_t index = ib_buffer_index_of(self->buffer, tile->plants[k].id);
    id_slot *id = index < 0 ? NULL : unclaimed_id(self, (uint32_t)index);
    if (!id) continue;
    id->generation |= CLAIMED_GENERATION;
    tile->plants[kept++] = tile->plants[k];
  }
  tile->count = kept;
  if (kept) return;
  ib_heap_free(tile->plants);
  *tile = (scatter_tile){0};
}

/* Finds the cell whose candidate is exactly there. Rounding may have moved it out of that cell. */
static bool find_cell(const ib_scatter *self, const float *position, plane_index *cell) {
  const double width = self->pattern.step * CELL_STEPS;
  const double x = floor(position[0] / width - 0.5);
  const double z = floor(position[2] / width - 0.5);
  for (int32_t k = 0; k < 4 && fabs(x) < 0x1p22 && fabs(z) < 0x1p22; k++) {
    *cell = (plane_index){(int32_t)x + k % 2, (int32_t)z + k / 2};
    const candidate point = candidate_in(&self->pattern, *cell);
    if (point.x == position[0] && point.z == position[2]) return true;
  }
  return false;
}

/* False if there is no room for it, in the window, the tile or the heap. */
static bool add_plant(ib_scatter *self, plane_index cell, double id) {
  const plane_index at = {floor_divide(cell.x, TILE_CELLS), floor_divide(cell.z, TILE_CELLS)};
  const int32_t within = (cell.z - at.z * TILE_CELLS) * TILE_CELLS + cell.x - at.x * TILE_CELLS;
  scatter_tile *tile = &self->tiles[window_slot(at, self->side)];
  if ((tile->loaded && !same_place(tile->at, at)) || tile->count == MOST_IN_TILE) return false;
  for (uint32_t k = 0; k < tile->count; k++) {
    if (tile->plants[k].cell == within) return false;
  }
  plant *plants = ib_heap_resize(tile->plants, (tile->count / 16U + 1) * 16 * sizeof *plants);
  if (!plants) return false;
  plants[tile->count] = (plant){.id = id, .cell = (uint8_t)within, .any_species = true};
  *tile = (scatter_tile){at, plants, (uint16_t)(tile->count + 1), .loaded = true};
  return true;
}

void ib_adopt_plants(ib_scatter *self) {
  record_store *store = &self->buffer->store;
  for (uint32_t slot = 0; slot < slot_count(self); slot++) keep_survivors(self, &self->tiles[slot]);
  for (uint32_t index = store_id_slots(store) ? store->count : 0; index--;) {
    id_slot *id = unclaimed_id(self, index);
    plane_index cell;
    if (!id || !find_cell(self, store_record(store, index) + POSITION, &cell)) continue;
    id->generation |= CLAIMED_GENERATION;
    /* One that cannot be kept grows again when it is near. */
    if (!add_plant(self, cell, ib_buffer_id_at(self->buffer, index)))
      ib_store_swap_remove(store, index);
  }
  ib_streaming_start_over(self);
}
