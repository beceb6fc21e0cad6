/* The endless set of evenly spaced points. Saved removals name them, so it must never change.
 *
 * The plane is cut into cells, each with one candidate at a random place and of a random rank. In
 * each of a few rounds, a candidate is chosen if it outranks all that are too near it, and those
 * are dropped. So a cell's fate follows from the cells around it, and no seam or repeat exists. */
#ifndef IB_PATTERN_H
#define IB_PATTERN_H

#include "../base/random.h"

enum {
  /* Candidates lie on a lattice. A cell is so many of its steps wide, and the spacing so many. */
  CELL_STEPS = 64,
  SPACING_STEPS = 112,
  /* A tile is loaded as one, and a sheet of tiles is worked out as one. */
  TILE_CELLS = 16,
  SHEET_TILES = 6,
  SHEET_CELLS = SHEET_TILES * TILE_CELLS,
  /* Even packed like a honeycomb, no more would fit. */
  MOST_IN_TILE = 128,
};

typedef struct pattern {
  double step; /* of the lattice */
  uint32_t key;
} pattern;

/* Whole numbers along x and z: of a cell, a tile or a sheet. */
typedef struct plane_index {
  int32_t x, z;
} plane_index;

/* A bit for each cell of a tile, by z and then x. */
typedef struct tile_cells {
  uint16_t rows[TILE_CELLS];
} tile_cells;

typedef struct candidate {
  float x, z;
  uint32_t key; /* for all else that is random about it */
} candidate;

INLINE bool same_place(plane_index a, plane_index b) { return a.x == b.x && a.z == b.z; }

INLINE bool has_cell(const tile_cells *cells, uint32_t cell) {
  return cells->rows[cell / TILE_CELLS] >> cell % TILE_CELLS & 1;
}

INLINE void add_cell(tile_cells *cells, uint32_t cell) {
  cells->rows[cell / TILE_CELLS] |= (uint16_t)(1U << cell % TILE_CELLS);
}

INLINE bool any_cells(const tile_cells *cells) {
  return wasm_v128_any_true(wasm_v128_load(cells->rows) | wasm_v128_load(cells->rows + 8));
}

INLINE uint32_t row_key(const pattern *self, int32_t z) {
  return scramble(self->key + scramble((uint32_t)z));
}

/* A cell's random bits are its candidate's x and z, six each, and at the top its rank. */
INLINE candidate candidate_in(const pattern *self, plane_index cell) {
  const uint32_t bits = scramble(row_key(self, cell.z) + (uint32_t)cell.x * GOLDEN_STEP);
  const int32_t x = cell.x * CELL_STEPS + (int32_t)(bits % CELL_STEPS);
  const int32_t z = cell.z * CELL_STEPS + (int32_t)(bits / CELL_STEPS % CELL_STEPS);
  return (candidate){(float)(x * self->step), (float)(z * self->step), bits};
}

pattern ib_pattern_of(uint32_t seed, double spacing);
/* Finds the cells whose candidates are chosen, in each tile of a sheet, by z and then x. */
void ib_pattern_choose(const pattern *self, plane_index sheet, tile_cells *tiles);

#endif
