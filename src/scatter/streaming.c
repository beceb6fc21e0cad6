/* Decides which tiles are loaded, and in what order. */
#include "scatter.h"

/* So that no step takes long, however wide the window is. */
enum { SLOTS_IN_STEP = 2048 };

static double load_radius(const ib_scatter *self) { return self->options.radius + self->slack; }
/* Wider, so that pacing to and fro loads nothing again. */
static double keep_radius(const ib_scatter *self) { return self->options.radius + 3 * self->slack; }

/* Whether any of a tile is within a distance of the anchor. */
static bool is_within(const ib_scatter *self, plane_index tile, double distance) {
  const double width = tile_width(self);
  const double x = greater(fabs((tile.x + 0.5) * width - self->anchor[0]) - width / 2, 0);
  const double z = greater(fabs((tile.z + 0.5) * width - self->anchor[1]) - width / 2, 0);
  return x * x + z * z <= distance * distance;
}

/* A tile at this offset is no farther from the anchor, and less than 1.5 tiles nearer. */
static double distance_of(const ib_scatter *self, tile_offset offset) {
  return sqrt(offset.x * offset.x + offset.z * offset.z) * tile_width(self);
}

static bool order_offsets(ib_scatter *self) {
  const double reach = load_radius(self) / tile_width(self) + 1.5;
  const int32_t most = (int32_t)reach;
  const uint32_t room = (uint32_t)((2 * most + 1) * (2 * most + 1));
  sort_item *items = ib_heap_resize(NULL, (uint64_t)2 * room * sizeof *items);
  self->order = items ? ib_heap_resize(NULL, (uint64_t)room * sizeof *self->order) : NULL;
  if (!self->order) {
    ib_heap_free(items);
    return false;
  }
  for (int32_t z = -most; z <= most; z++) {
    for (int32_t x = -most; x <= most; x++) {
      const tile_offset offset = {(int16_t)x, (int16_t)z};
      sort_item *item = &items[self->order_count];
      item->key = (uint32_t)(x * x + z * z);
      memcpy(&item->index, &offset, sizeof offset);
      self->order_count += item->key <= reach * reach;
    }
  }
  ib_sort(items, items + room, self->order_count);
  for (uint32_t k = 0; k < self->order_count; k++)
    memcpy(&self->order[k], &items[k].index, sizeof *self->order);
  ib_heap_free(items);
  self->next_to_load = self->order_count;
  return true;
}

bool ib_streaming_start(ib_scatter *self) {
  self->slack = lesser(tile_width(self) / 2, self->options.radius / 16);
  self->side = 2 * (uint32_t)(keep_radius(self) / tile_width(self)) + 4;
  self->sheet_side = self->side / SHEET_TILES + 2;
  self->tiles = ib_heap_zeroed((uint64_t)slot_count(self) * sizeof *self->tiles);
  self->sheets =
      ib_heap_zeroed((uint64_t)self->sheet_side * self->sheet_side * sizeof *self->sheets);
  return self->tiles && self->sheets && order_offsets(self);
}

void ib_streaming_move(ib_scatter *self, double x, double z) {
  const double way[3] = {x - self->anchor[0], 0, z - self->anchor[1]};
  const double moved = sqrt(dot3(way, way));
  /* Some slack is kept for positions that rounding has moved out of their tiles. */
  const double rounding = (fabs(x) + fabs(z) + self->options.radius) * 0x1p-23;
  if (self->anchored && moved <= greater(self->slack - rounding, 0)) return;
  self->anchored = true;
  self->anchor[0] = x;
  self->anchor[1] = z;
  self->left_to_sweep = slot_count(self);
  if (self->planting.tile && !is_within(self, self->planting.tile->at, load_radius(self)))
    self->planting.tile = NULL;

  /* Loading goes on from the first tile that may be missing. */
  self->complete = greater(self->complete - moved, 0);
  uint32_t low = 0;
  for (uint32_t high = self->order_count; low < high;) {
    const uint32_t middle = (low + high) / 2;
    if (distance_of(self, self->order[middle]) < self->complete) low = middle + 1;
    else high = middle;
  }
  self->next_to_load = low;
}

void ib_streaming_start_over(ib_scatter *self) {
  self->planting.tile = NULL;
  self->complete = 0;
  self->stale.count = 0;
  if (self->anchored) self->next_to_load = 0;
  for (uint32_t slot = 0; slot < slot_count(self); slot++) {
    scatter_tile *tile = &self->tiles[slot];
    if (!tile->loaded) continue;
    memset(&tile->due, 0xff, sizeof tile->due);
    /* If this fails, loading or sweeping comes to the tile. */
    if (!vector_push_index(&self->stale, slot)) self->left_to_sweep = slot_count(self);
  }
}

static bool unload_tile(ib_scatter *self, scatter_tile *tile) {
  if (!ib_note_removals(self, tile)) return false;
  ib_uproot(self, tile, NULL);
  ib_heap_free(tile->plants);
  *tile = (scatter_tile){0};
  return true;
}

static bool is_far(const ib_scatter *self, const scatter_tile *tile) {
  return tile->loaded && self->anchored && !is_within(self, tile->at, keep_radius(self));
}

static bool sweep_step(ib_scatter *self) {
  for (uint32_t looked = 0; self->left_to_sweep && looked < SLOTS_IN_STEP; looked++) {
    scatter_tile *tile = &self->tiles[self->next_to_sweep];
    if (is_far(self, tile)) return unload_tile(self, tile);
    if (++self->next_to_sweep == slot_count(self)) self->next_to_sweep = 0;
    self->left_to_sweep--;
  }
  return true;
}

static bool load_step(ib_scatter *self) {
  const double width = tile_width(self);
  const plane_index middle = {(int32_t)floor(self->anchor[0] / width),
                              (int32_t)floor(self->anchor[1] / width)};
  for (uint32_t looked = 0; looked < SLOTS_IN_STEP && self->next_to_load < self->order_count;
       looked++, self->next_to_load++) {
    const tile_offset offset = self->order[self->next_to_load];
    const plane_index at = {middle.x + offset.x, middle.z + offset.z};
    scatter_tile *tile = &self->tiles[window_slot(at, self->side)];
    const bool is_there = tile->loaded && same_place(tile->at, at);
    if ((is_there && !any_cells(&tile->due)) || !is_within(self, at, load_radius(self))) continue;

    self->complete = greater(self->complete, distance_of(self, offset) - 1.5 * width);
    if (!is_there) {
      if (tile->loaded && !unload_tile(self, tile)) return false;
      *tile = (scatter_tile){.at = at, .loaded = true};
      memset(&tile->due, 0xff, sizeof tile->due);
    }
    ib_planting_begin(self, tile);
    return true;
  }
  if (self->next_to_load == self->order_count) self->complete = load_radius(self);
  return true;
}

/* A tile stays on the list until it has been planted, so that a failure loses nothing. */
static scatter_tile *next_stale(ib_scatter *self) {
  for (; self->stale.count; self->stale.count--) {
    scatter_tile *tile = &self->tiles[((uint32_t *)self->stale.items)[self->stale.count - 1]];
    if (any_cells(&tile->due)) return tile;
  }
  return NULL;
}

static bool choose_work(ib_scatter *self) {
  scatter_tile *stale = next_stale(self);
  if (stale && is_far(self, stale)) return unload_tile(self, stale);
  if (stale) {
    ib_planting_begin(self, stale);
    return true;
  }
  /* They take turns, so that memory stays level, and what has just come fills the next holes. */
  const bool sweeps =
      self->left_to_sweep && (self->sweeps_next || self->next_to_load == self->order_count);
  self->sweeps_next = !sweeps;
  return sweeps ? sweep_step(self) : !self->anchored || load_step(self);
}

bool ib_streaming_step(ib_scatter *self, ib_scatter_need *need) {
  if (!self->planting.tile && !choose_work(self)) return false;
  if (self->planting.tile && !ib_planting_resume(self)) return false;
  if (self->planting.tile) *need = self->planting.asking;
  else if (next_stale(self)) *need = IB_NEEDS_REFRESH;
  else if (self->left_to_sweep || self->next_to_load < self->order_count) *need = IB_NEEDS_STEPS;
  else *need = IB_NEEDS_NOTHING;
  return true;
}

/* How far a change to a sample just outside a box can be felt, and a slope is measured. */
static double refresh_margin(const ib_scatter *self, int axis) {
  double margin = self->pattern.step;
  for (int k = 0; k < 2; k++) {
    const ib_map *map = k ? &self->options.height : &self->options.density;
    if (!has_samples(map)) continue;
    const uint32_t gaps = (axis ? map->rows : map->width) - 1;
    margin = greater(margin, 2 * (map->max[axis] - map->min[axis]) / gaps);
  }
  return margin;
}

/* A bit for each of a tile's rows or columns that lies from one cell to another. */
static uint32_t cells_between(int32_t tile, const double cells[2]) {
  const double first = greater(cells[0] - (double)tile * TILE_CELLS, 0);
  const double last = lesser(cells[1] - (double)tile * TILE_CELLS, TILE_CELLS - 1);
  return first <= last ? (2U << (uint32_t)last) - (1U << (uint32_t)first) : 0;
}

bool ib_streaming_refresh(ib_scatter *self, const double min[2], const double max[2]) {
  double cells[2][2];
  for (int axis = 0; axis < 2; axis++) {
    const double margin = refresh_margin(self, axis);
    cells[axis][0] = floor((min[axis] - margin) / self->pattern.step / CELL_STEPS);
    cells[axis][1] = floor((max[axis] + margin) / self->pattern.step / CELL_STEPS);
  }
  if (!reserve_stale(self)) return false;
  self->planting.tile = NULL;
  for (uint32_t slot = 0; slot < slot_count(self); slot++) {
    scatter_tile *tile = &self->tiles[slot];
    const uint32_t rows = tile->loaded ? cells_between(tile->at.z, cells[1]) : 0;
    const uint32_t columns = rows ? cells_between(tile->at.x, cells[0]) : 0;
    if (!columns) continue;
    if (!any_cells(&tile->due)) vector_push_index(&self->stale, slot);
    for (uint32_t z = 0; z < TILE_CELLS; z++) {
      if (rows >> z & 1) tile->due.rows[z] |= (uint16_t)columns;
    }
  }
  return true;
}
