/* What each cell value means to a render context, and so which cells of a chunk are drawn. */
#ifndef IB_CELL_KINDS_H
#define IB_CELL_KINDS_H

#include "grid.h"

#include <wasm_simd128.h>

enum { CELL_VALUES = 1 << 16, NO_GROUP = -1 };

/* Drawn and opaque are the top bits, because SIMD gathers the top bit of each byte into a mask. */
enum { KIND_KNOWN = 1, KIND_DRAWN = 0x40, KIND_OPAQUE = 0x80 };

typedef struct cell_kinds {
  uint32_t group_count;
  bool any_opaque;  /* whether the host may call a value opaque, so that neighbours matter */
  uint32_t unknown; /* a value that ib_kinds_shown met, which the host has yet to define; or 0 */

  /* The flags of sixteen recent values, placed by their low four bits and tagged with the rest, so
   * that a whole row is looked up with two shuffles. */
  uint8_t recent_flags[16], recent_tags[16];

  uint8_t flags[CELL_VALUES];
  uint32_t groups[CELL_VALUES];
} cell_kinds;

/* Null when out of memory. The caller gives it back with ib_heap_free. */
cell_kinds *ib_kinds_new(bool any_opaque);
void ib_kinds_forget(cell_kinds *kinds);

uint32_t ib_kinds_unknown(const cell_kinds *kinds);
/* Groups are numbered from 0. Values in NO_GROUP are not drawn. */
void ib_kinds_define(cell_kinds *kinds, uint32_t value, int32_t group, bool opaque);

/* A bit for each x of a row, from `min` up to `max`, both counted from the chunk's start. */
INLINE uint32_t row_bits(int32_t min, int32_t max) { return (1U << max) - (1U << min); }

/* A bit for each cell that is the same in two rows. */
INLINE uint32_t row_equal(const uint16_t *cells, v128_t low, v128_t high) {
  return (uint32_t)wasm_i8x16_bitmask(
      wasm_i8x16_narrow_i16x8(wasm_i16x8_eq(wasm_v128_load(cells), low),
                              wasm_i16x8_eq(wasm_v128_load(cells + CHUNK_SIDE / 2), high)));
}

/* A bit for each cell of a row that has this value. */
INLINE uint32_t row_holding(const uint16_t *cells, uint16_t value) {
  return row_equal(cells, wasm_u16x8_splat(value), wasm_u16x8_splat(value));
}

/* For each row of `box`, which lies in `chunk`: the cells of the box that are drawn and not buried.
 * False, with no answer, if it met an unknown value. */
bool ib_kinds_shown(cell_kinds *kinds, const cell_grid *grid, const grid_chunk *chunk,
                    const cell_box *box, uint16_t shown[CHUNK_ROWS]);

#endif
