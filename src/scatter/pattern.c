#include "pattern.h"

#include "../base/geometry.h"

#include <string.h>

enum {
  /* A sheet is worked out with an apron around it, and then a row is a bit for each of 128 cells.
   */
  APRON = 16,
  SIDE = SHEET_CELLS + 2 * APRON,
  /* Candidates more than this many cells apart are never too near. */
  REACH = 2,
  ROUNDS = 4,
  /* One step more than the spacing, which leaves room for positions to be rounded to floats. */
  CLEARANCE = SPACING_STEPS + 1,
  /* The neighbours that come after a cell: two in its row, and five in each of the next two. */
  DIRECTIONS = 12,
};
_Static_assert(SIDE == 128 && APRON >= 2 * ROUNDS * REACH, "no edge can reach the sheet");

typedef int16_t i16x8 __attribute__((vector_size(16), aligned(2)));

INLINE plane_index neighbour_at(int32_t direction) {
  return (plane_index){(direction + 3) % 5 - REACH, (direction + 3) / 5};
}

typedef struct candidate_row {
  /* Padded, so that neighbours can be read past the ends. */
  int16_t x[SIDE + 16], z[SIDE + 16], rank[SIDE + 16];
} candidate_row;

/* For each direction and row, the cells whose neighbour is too near, and outranks them or not. */
static struct { uint16_t loses[SIDE / 16], wins[SIDE / 16]; } conflicts[SIDE][DIRECTIONS];

pattern ib_pattern_of(uint32_t seed, double spacing) {
  /* Otherwise grass and trees of one seed would be scaled copies of each other. */
  uint32_t halves[2];
  memcpy(halves, &spacing, sizeof halves);
  return (pattern){spacing / SPACING_STEPS,
                   scramble(scramble(scramble(seed + GOLDEN_STEP) + halves[0]) + halves[1])};
}

static void fill_candidates(candidate_row *row, const pattern *self, plane_index first) {
  const uint32_t key = row_key(self, first.z);
  for (uint32_t at = 0; at < SIDE; at += 8) {
    const v128_t a = (v128_t)random_bits(key, (uint32_t)first.x + at);
    const v128_t b = (v128_t)random_bits(key, (uint32_t)first.x + at + 4);
    const i16x8 low = (i16x8)wasm_i16x8_shuffle(a, b, 0, 2, 4, 6, 8, 10, 12, 14);
    wasm_v128_store(row->x + 8 + at, (v128_t)(low & (CELL_STEPS - 1)));
    wasm_v128_store(row->z + 8 + at, (v128_t)(low >> 6 & (CELL_STEPS - 1)));
    wasm_v128_store(row->rank + 8 + at, wasm_i16x8_shuffle(a, b, 1, 3, 5, 7, 9, 11, 13, 15));
  }
}

INLINE i16x8 eight_at(const int16_t *values, int32_t at) {
  return (i16x8)wasm_v128_load(values + 8 + at);
}

static void find_conflicts(uint32_t z, const candidate_row rows[REACH + 1]) {
  const candidate_row *own = &rows[z % (REACH + 1)];
  for (int32_t direction = 0; direction < DIRECTIONS; direction++) {
    const plane_index way = neighbour_at(direction);
    const candidate_row *other = &rows[(z + (uint32_t)way.z) % (REACH + 1)];
    const i16x8 across = (i16x8)wasm_i16x8_splat((int16_t)(way.x * CELL_STEPS));
    const i16x8 along = (i16x8)wasm_i16x8_splat((int16_t)(way.z * CELL_STEPS));
    for (int32_t word = 0; word < SIDE / 16; word++) {
      v128_t near[2];
      v128_t outranked[2];
      UNROLLED for (int32_t half = 0; half < 2; half++) {
        const int32_t at = 16 * word + 8 * half;
        const v128_t dx = (v128_t)(eight_at(other->x, at + way.x) - eight_at(own->x, at) + across);
        const v128_t dz = (v128_t)(eight_at(other->z, at + way.x) - eight_at(own->z, at) + along);
        const v128_t squared = wasm_u16x8_add_sat(wasm_i16x8_mul(dx, dx), wasm_i16x8_mul(dz, dz));
        near[half] = wasm_u16x8_le(squared, wasm_i16x8_splat(CLEARANCE * CLEARANCE - 1));
        outranked[half] = (v128_t)(eight_at(other->rank, at + way.x) > eight_at(own->rank, at));
      }
      const v128_t too_near = wasm_i8x16_narrow_i16x8(near[0], near[1]);
      const v128_t loses = too_near & wasm_i8x16_narrow_i16x8(outranked[0], outranked[1]);
      conflicts[z][direction].loses[word] = (uint16_t)wasm_i8x16_bitmask(loses);
      conflicts[z][direction].wins[word] = (uint16_t)wasm_i8x16_bitmask(too_near ^ loses);
    }
  }
}

/* Bit x of the result is bit x + `by` of the row. */
INLINE v128_t shifted_row(v128_t row, int32_t by) {
  const v128_t zero = {0};
  if (by == 0) return row;
  return by > 0 ? wasm_u64x2_shr(row, (uint32_t)by) |
                      wasm_i64x2_shl(wasm_i64x2_shuffle(row, zero, 1, 2), (uint32_t)(64 - by))
                : wasm_i64x2_shl(row, (uint32_t)-by) |
                      wasm_u64x2_shr(wasm_i64x2_shuffle(zero, row, 0, 2), (uint32_t)(64 + by));
}

/* Takes out of `cells` each that one of `rivals` is too near to, and outranks. */
static void drop_outranked(v128_t *restrict cells, const v128_t *restrict rivals) {
  for (uint32_t z = 0; z < SIDE - REACH; z++) {
    v128_t beaten[REACH + 1] = {0};
    UNROLLED for (int32_t direction = 0; direction < DIRECTIONS; direction++) {
      const plane_index way = neighbour_at(direction);
      beaten[0] |= wasm_v128_load(conflicts[z][direction].loses) &
                   shifted_row(rivals[z + (uint32_t)way.z], way.x);
      beaten[way.z] |=
          shifted_row(wasm_v128_load(conflicts[z][direction].wins) & rivals[z], -way.x);
    }
    UNROLLED for (uint32_t k = 0; k <= REACH; k++) cells[z + k] &= ~beaten[k];
  }
}

INLINE bool is_chosen(const v128_t *chosen, int32_t x, int32_t z) {
  return ((const uint8_t *)&chosen[z])[x / 8] >> x % 8 & 1;
}

/* Whether rounding to floats has brought a chosen point too near a later one. */
static bool crowded_by_rounding(const pattern *self, const v128_t *chosen, plane_index corner,
                                plane_index at) {
  const candidate own = candidate_in(self, (plane_index){corner.x + at.x, corner.z + at.z});
  const double spacing = self->step * SPACING_STEPS;
  for (int32_t direction = 0; direction < DIRECTIONS; direction++) {
    const plane_index way = neighbour_at(direction);
    if (!is_chosen(chosen, at.x + way.x, at.z + way.z)) continue;
    const candidate other =
        candidate_in(self, (plane_index){corner.x + at.x + way.x, corner.z + at.z + way.z});
    const double apart[3] = {(double)other.x - own.x, 0, (double)other.z - own.z};
    if (dot3(apart, apart) < spacing * spacing) return true;
  }
  return false;
}

void ib_pattern_choose(const pattern *self, plane_index sheet, tile_cells *tiles) {
  const plane_index corner = {sheet.x * SHEET_CELLS - APRON, sheet.z * SHEET_CELLS - APRON};
  candidate_row rows[REACH + 1];
  memset(rows, 0, sizeof rows);
  for (uint32_t z = 0; z < SIDE; z++) {
    fill_candidates(&rows[z % (REACH + 1)], self, (plane_index){corner.x, corner.z + (int32_t)z});
    if (z >= REACH) find_conflicts(z - REACH, rows);
  }

  v128_t undecided[SIDE];
  v128_t winners[SIDE];
  v128_t chosen[SIDE];
  memset(undecided, 0xff, sizeof undecided);
  memset(chosen, 0, sizeof chosen);
  for (uint32_t round = 0; round < ROUNDS; round++) {
    memcpy(winners, undecided, sizeof winners);
    drop_outranked(winners, undecided);
    if (round + 1 < ROUNDS) drop_outranked(undecided, winners);
    for (uint32_t z = 0; z < SIDE; z++) {
      chosen[z] |= winners[z];
      undecided[z] &= ~winners[z];
    }
  }

  /* Nearer the origin than 2^22 steps, rounding takes less than the one step that is spare. */
  const double farthest = greater(fabs((double)corner.x), fabs((double)corner.z)) + SIDE;
  const bool is_far = farthest * CELL_STEPS >= 0x1p22;
  for (int32_t z = 0; z < SHEET_CELLS; z++) {
    for (int32_t tile = 0; tile < SHEET_TILES; tile++) {
      uint16_t *row = &tiles[z / TILE_CELLS * SHEET_TILES + tile].rows[z % TILE_CELLS];
      memcpy(row, (const uint8_t *)&chosen[APRON + z] + APRON / 8 + 2 * tile, sizeof *row);
      for (uint32_t bits = is_far ? *row : 0; bits; bits &= bits - 1) {
        const int32_t x = __builtin_ctz(bits);
        const plane_index at = {APRON + tile * TILE_CELLS + x, APRON + z};
        if (crowded_by_rounding(self, chosen, corner, at)) *row ^= (uint16_t)(1U << x);
      }
    }
  }
}
