/* The inside of an ib_scatter. streaming.c chooses the tile to work on, and planting.c brings its
 * instances up to date. */
#ifndef IB_SCATTER_H
#define IB_SCATTER_H

#include "../instancing/scatter.h"
#include "../motion/values.h"
#include "removals.h"

/* One of the scatter's instances. If its id is dead, the caller has removed it. */
typedef struct plant {
  double id;
  uint16_t species;
  uint8_t cell;
  bool any_species; /* it was adopted, and counts as whatever first grows there */
} plant;

typedef struct scatter_tile {
  plane_index at;
  plant *plants;
  uint16_t count;
  bool loaded;
  tile_cells due; /* the cells that are yet to be looked at, or must be looked at again */
} scatter_tile;

typedef struct scatter_sheet {
  plane_index at;
  bool known;
  tile_cells chosen[SHEET_TILES * SHEET_TILES];
} scatter_sheet;

/* A chosen candidate, with the ground there. */
typedef struct site {
  candidate point;
  float height, rise[2]; /* for each unit along x and z */
  uint16_t species;
  uint8_t cell;
} site;

/* The tile that is being planted. It waits here while the caller answers. */
typedef struct planting {
  scatter_tile *tile; /* or null */
  ib_scatter_need asking;
  uint32_t site_count, place_count, answered;
  site sites[MOST_IN_TILE];
  double places[3 * MOST_IN_TILE][3];
} planting;

typedef struct tile_offset {
  int16_t x, z;
} tile_offset;

struct ib_scatter {
  ib_buffer *buffer;
  ib_scatter_options options; /* the species are its own, and their slopes are tangents */
  pattern pattern;
  bool needs_slope;
  uint32_t promised; /* its part of the buffer's */
  removals removed;

  /* Square windows that wrap round, and are wider than what is kept. */
  scatter_tile *tiles;
  scatter_sheet *sheets;
  uint32_t side, sheet_side;

  /* What is wanted is measured from the anchor, which follows the point in steps of `slack`. */
  bool anchored;
  double anchor[2], slack;
  double complete;    /* all tiles that are nearer than this are planted */
  tile_offset *order; /* from the anchor's tile, the nearest first */
  uint32_t order_count, next_to_load;
  uint32_t next_to_sweep, left_to_sweep; /* slots that may hold a tile that is far */
  bool sweeps_next;
  vector stale; /* uint32_t: the slots of planted tiles with cells that are due again */

  planting planting;
};

INLINE double tile_width(const ib_scatter *self) {
  return self->pattern.step * (CELL_STEPS * TILE_CELLS);
}

INLINE uint32_t slot_count(const ib_scatter *self) { return self->side * self->side; }

INLINE uint32_t mark_of(const ib_scatter *self) {
  return (1 + self->pattern.key % 7) * GENERATION_END;
}

INLINE int32_t floor_divide(int32_t value, int32_t by) { return value / by - (value % by < 0); }

/* Its place in a window that wraps round. */
INLINE uint32_t window_slot(plane_index at, uint32_t side) {
  const uint32_t beyond_all = 1U << 20;
  return ((uint32_t)at.z + beyond_all) % side * side + ((uint32_t)at.x + beyond_all) % side;
}

INLINE bool has_samples(const ib_map *map) {
  return map->type == IB_FLOAT_MAP || map->type == IB_BYTE_MAP;
}

/* Each that returns a bool gives false when out of memory, and then has lost nothing. */

/* Makes room for every tile to become stale. */
INLINE bool reserve_stale(ib_scatter *self) {
  return vector_reserve_tight(&self->stale, self->stale.count + slot_count(self), sizeof(uint32_t));
}

bool ib_streaming_start(ib_scatter *self);
void ib_streaming_move(ib_scatter *self, double x, double z);
/* Has every loaded tile looked at again, and any others that are wanted loaded. */
void ib_streaming_start_over(ib_scatter *self);
bool ib_streaming_refresh(ib_scatter *self, const double min[2], const double max[2]);
bool ib_streaming_step(ib_scatter *self, ib_scatter_need *need);

/* Starts on a tile's due cells. */
void ib_planting_begin(ib_scatter *self, scatter_tile *tile);
/* Goes on until the tile is planted, or a question waits for answers. */
bool ib_planting_resume(ib_scatter *self);
/* Notes which of a tile's instances the caller has removed. */
bool ib_note_removals(ib_scatter *self, const scatter_tile *tile);
/* Removes the instances in some cells, or with null in all. Returns the cells of those that the
 * caller had removed, which it forgets. */
tile_cells ib_uproot(ib_scatter *self, scatter_tile *tile, const tile_cells *cells);

void ib_adopt_plants(ib_scatter *self);

#endif
