#include "chunk_map.h"

enum { FEWEST_SLOTS = 16 };

#ifdef IB_TESTING
static double grid_work;

void ib_count_grid_work(uint32_t steps) { grid_work += steps; }

EXPORT double ib_take_grid_work(void) {
  const double work = grid_work;
  grid_work = 0;
  return work;
}
#endif

static uint32_t home_of(const chunk_map *map, int32_t x, int32_t y, int32_t z) {
  uint32_t hash = (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U + (uint32_t)z * 0xc2b2ae3dU;
  hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
  return (hash ^ hash >> 13) & (map->capacity - 1);
}

/* The slot that holds these coordinates, or else the one that would. */
static uint32_t slot_for(const chunk_map *map, int32_t x, int32_t y, int32_t z) {
  for (uint32_t slot = home_of(map, x, y, z);; slot = (slot + 1) & (map->capacity - 1)) {
    const chunk_key *key = map->slots[slot];
    if (!key || (key->at[0] == x && key->at[1] == y && key->at[2] == z)) return slot;
  }
}

static uint32_t slot_of(const chunk_map *map, const chunk_key *key) {
  return slot_for(map, key->at[0], key->at[1], key->at[2]);
}

void *ib_chunks_find(const chunk_map *map, int32_t x, int32_t y, int32_t z) {
  ib_count_grid_work(1);
  return map->count ? map->slots[slot_for(map, x, y, z)] : NULL;
}

static bool rehash(chunk_map *map, uint32_t capacity) {
  chunk_map resized = {NULL, capacity, map->count};
  resized.slots = ib_heap_zeroed((uint64_t)resized.capacity * sizeof(chunk_key *));
  if (!resized.slots) return false;
  for (uint32_t slot = 0; slot < map->capacity; slot++) {
    if (map->slots[slot]) resized.slots[slot_of(&resized, map->slots[slot])] = map->slots[slot];
  }
  ib_heap_free(map->slots);
  *map = resized;
  return true;
}

void *ib_chunks_add(chunk_map *map, const int32_t at[3], uint32_t bytes) {
  chunk_key *key = ib_heap_zeroed(bytes);
  if (!key || (map->count * 2 >= map->capacity &&
               !rehash(map, map->capacity ? map->capacity * 2 : FEWEST_SLOTS))) {
    ib_heap_free(key);
    return NULL;
  }
  for (int axis = 0; axis < 3; axis++) key->at[axis] = at[axis];
  map->slots[slot_of(map, key)] = key;
  map->count++;
  return key;
}

void ib_chunks_remove(chunk_map *map, chunk_key *block) {
  uint32_t slot = slot_of(map, block);
  map->slots[slot] = NULL;
  ib_heap_free(block);
  /* Those that probed past the gap are placed again. */
  while (map->slots[slot = (slot + 1) & (map->capacity - 1)]) {
    chunk_key *displaced = map->slots[slot];
    map->slots[slot] = NULL;
    map->slots[slot_of(map, displaced)] = displaced;
  }
  if (!--map->count) ib_chunks_clear(map);
  else if (map->capacity > 8 * (map->count + FEWEST_SLOTS)) rehash(map, map->capacity / 2);
}

void ib_chunks_clear(chunk_map *map) {
  for (uint32_t slot = 0; slot < map->capacity; slot++) ib_heap_free(map->slots[slot]);
  ib_heap_free(map->slots);
  *map = (chunk_map){0};
}

double ib_chunks_slot_bytes(uint32_t count) {
  double capacity = FEWEST_SLOTS;
  while (capacity < 2.0 * count) capacity *= 2;
  return capacity * sizeof(chunk_key *);
}

bool ib_chunks_visit(const chunk_map *map, const cell_box *cells, chunk_visitor *visit,
                     void *context) {
  if (cell_box_is_empty(cells)) return true;
  const cell_box box = ib_box_in_chunks(cells);
  if (ib_box_volume(&box) < map->capacity) {
    int32_t at[3] = {box.min[0], box.min[1], box.min[2]};
    do {
      void *block = ib_chunks_find(map, at[0], at[1], at[2]);
      if (block && !visit(context, block)) return false;
    } while (ib_box_step(&box, at));
    return true;
  }
  ib_count_grid_work(map->count);
  for (uint32_t slot = 0; slot < map->capacity; slot++) {
    chunk_key *key = map->slots[slot];
    bool inside = key;
    for (int axis = 0; inside && axis < 3; axis++) {
      inside = key->at[axis] >= box.min[axis] && key->at[axis] < box.max[axis];
    }
    if (inside && !visit(context, key)) return false;
  }
  return true;
}
