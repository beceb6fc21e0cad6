/* What each cell value means to a render context, and so which cells of a chunk are drawn. */
#ifndef IB_CELL_PALETTE_H
#define IB_CELL_PALETTE_H

#include "../base/simd.h"
#include "grid.h"

enum { NO_GROUP = -1, COLOR_PAGE = 256 };

/* Drawn and opaque are the top bits, because SIMD gathers the top bit of each byte into a mask. */
enum { VALUE_KNOWN = 1, VALUE_LISTED = 2, VALUE_DRAWN = 0x40, VALUE_OPAQUE = 0x80 };

typedef struct cell_palette {
  uint32_t group_count;
  bool any_opaque;  /* whether the host may call a value opaque, so that neighbours matter */
  uint32_t unknown; /* how many values the last call met that the host has yet to define */

  /* The flags of sixteen recent values, placed by their low four bits and tagged with the rest, so
   * that a whole row is looked up with two shuffles. */
  uint8_t recent_flags[16], recent_tags[16];

  uint8_t flags[CELL_VALUES];
  uint32_t groups[CELL_VALUES];
  f32x4 *colors[CELL_VALUES / COLOR_PAGE]; /* each null until one of its values has a colour */
} cell_palette;

/* Null when out of memory. */
cell_palette *ib_palette_new(bool any_opaque);
void ib_palette_free(cell_palette *palette);
void ib_palette_forget(cell_palette *palette);

/* Those values, until the next call into the core. */
uint32_t ib_palette_unknown_count(const cell_palette *palette);
const uint16_t *ib_palette_unknown(void);
/* Lists as unknown those in the chunks that have changed since a version, in view or not. */
void ib_palette_list_unknown(cell_palette *palette, const cell_grid *grid, double since);

/* Before the value is defined. False when out of memory. */
bool ib_palette_set_color(cell_palette *palette, uint32_t value, float r, float g, float b,
                          float a);
/* Groups are numbered from 0. Values in NO_GROUP are not drawn. */
void ib_palette_define(cell_palette *palette, uint32_t value, int32_t group, bool opaque);

INLINE f32x4 palette_color(const cell_palette *palette, uint16_t value) {
  const f32x4 *page = palette->colors[value / COLOR_PAGE];
  return page ? page[value % COLOR_PAGE] : splat(1);
}

/* A bit for each x of a row, from `min` up to `max`, both counted from the chunk's start. */
INLINE uint32_t row_bits(int32_t min, int32_t max) { return (1U << max) - (1U << min); }

/* For each row of `box`, which lies in `chunk`: the cells of the box that are drawn and not buried.
 * False, with no answer, if it met unknown values. */
bool ib_palette_shown(cell_palette *palette, const cell_grid *grid, const chunk_key *key,
                      const dense_chunk *chunk, const cell_box *box, uint16_t shown[CHUNK_ROWS]);

#endif
