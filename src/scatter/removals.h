/* The cells whose instances the caller has removed: a hash table of tiles, which only grows. */
#ifndef IB_REMOVALS_H
#define IB_REMOVALS_H

#include "pattern.h"

typedef struct tile_removals {
  plane_index at;
  tile_cells cells; /* none in an empty slot */
} tile_removals;

/* Zeroed, it is empty. */
typedef struct removals {
  tile_removals *slots;
  uint32_t count, capacity; /* which is 0 or a power of two */
} removals;

tile_cells ib_removals_in(const removals *table, plane_index tile);
/* False, with nothing changed, when out of memory. */
bool ib_removals_add(removals *table, const tile_removals *more);

#endif
