/* A chunk is classified a row at a time into two masks, of the opaque cells and of the drawn ones.
 * A cell is then buried if the masks of the four rows around it have its bit, and its own row has
 * the bits on either side. */
#include "cell_palette.h"

#include "../base/linkage.h"

#include <string.h>

/* A cell's tag is its value >> 4, capped at this. Only lower tags are remembered. */
enum { TAG_CAP = 254, UNUSED_TAG = 255 };

EXPORT void ib_palette_forget(cell_palette *palette) {
  memset(palette->flags, 0, sizeof palette->flags);
  memset(palette->recent_tags, UNUSED_TAG, sizeof palette->recent_tags);
  palette->flags[0] = VALUE_KNOWN;
  palette->group_count = 0;
}

EXPORT cell_palette *ib_palette_new(bool any_opaque) {
  cell_palette *palette = ib_heap_resize(NULL, sizeof *palette);
  if (!palette) return NULL;
  palette->any_opaque = any_opaque;
  palette->unknown = 0;
  memset(palette->colors, 0, sizeof palette->colors);
  ib_palette_forget(palette);
  return palette;
}

EXPORT void ib_palette_free(cell_palette *palette) {
  for (int page = 0; page < CELL_VALUES / COLOR_PAGE; page++) ib_heap_free(palette->colors[page]);
  ib_heap_free(palette);
}

static uint16_t unknown_values[CELL_VALUES];

EXPORT uint32_t ib_palette_unknown_count(const cell_palette *palette) { return palette->unknown; }
EXPORT const uint16_t *ib_palette_unknown(void) { return unknown_values; }

EXPORT bool ib_palette_set_color(cell_palette *palette, uint32_t value, float r, float g, float b,
                                 float a) {
  f32x4 **page = &palette->colors[value / COLOR_PAGE];
  if (!*page) *page = ib_heap_zeroed(COLOR_PAGE * sizeof **page);
  if (*page) (*page)[value % COLOR_PAGE] = (f32x4){r, g, b, a};
  return *page;
}

EXPORT void ib_palette_define(cell_palette *palette, uint32_t value, int32_t group, bool opaque) {
  palette->flags[value] =
      VALUE_KNOWN | (group == NO_GROUP ? 0 : VALUE_DRAWN) | (opaque ? VALUE_OPAQUE : 0);
  palette->groups[value] = (uint32_t)group;
  if (group >= (int32_t)palette->group_count) palette->group_count = (uint32_t)group + 1;
}

/* An unknown value is listed once, and counts as neither drawn nor opaque. */
INLINE uint32_t look_up(cell_palette *palette, uint16_t value) {
  if (!palette->flags[value]) {
    palette->flags[value] = VALUE_LISTED;
    unknown_values[palette->unknown++] = value;
  }
  return palette->flags[value];
}

/* The host may never define them, and they must then be listed again. */
static void unmark_listed(cell_palette *palette) {
  for (uint32_t k = 0; k < palette->unknown; k++) palette->flags[unknown_values[k]] = 0;
}

static bool list_unknown_in_chunk(void *palette, void *block) {
  const grid_chunk *chunk = block;
  const uint32_t stored = chunk_stored_cells(chunk);
  if (stored < CHUNK_CELLS) look_up(palette, chunk->background);
  for (uint32_t at = 0; at < stored; at++) look_up(palette, chunk->cells[at]);
  return true;
}

EXPORT void ib_palette_list_unknown(cell_palette *palette, const cell_grid *grid, double since) {
  palette->unknown = 0;
  ib_cell_grid_visit_changed(grid, since, list_unknown_in_chunk, palette);
  unmark_listed(palette);
}

/* The opaque cells are in the low half of a row's masks, and the drawn ones in the high half. */
static uint32_t classify_by_value(cell_palette *palette, const uint16_t *cells, uint32_t wanted) {
  uint32_t masks = 0;
  while (wanted) {
    const uint16_t value = cells[__builtin_ctz(wanted)];
    const uint32_t same = wanted & row_holding(cells, value);
    const uint32_t flags = look_up(palette, value);
    masks |= (flags & VALUE_OPAQUE ? same : 0) | (flags & VALUE_DRAWN ? same << 16 : 0);
    wanted &= ~same;
    if (flags & VALUE_KNOWN && value >> 4 < TAG_CAP) {
      palette->recent_flags[value & 15] = (uint8_t)flags;
      palette->recent_tags[value & 15] = (uint8_t)(value >> 4);
    }
  }
  return masks;
}

/* Classifies `count` consecutive rows. Only the `wanted` bits of the answers mean anything. */
static void classify_rows(cell_palette *palette, const uint16_t *cells, int32_t count,
                          uint32_t wanted, uint16_t *opaque, uint16_t *drawn) {
  const v128_t nibble = wasm_u16x8_splat(15);
  for (int32_t row = 0; row < count; row++, cells += CHUNK_SIDE) {
    const v128_t low = wasm_v128_load(cells);
    const v128_t high = wasm_v128_load(cells + CHUNK_SIDE / 2);
    const v128_t places = wasm_u8x16_narrow_i16x8(low & nibble, high & nibble);
    const v128_t tags =
        wasm_u8x16_min(wasm_u8x16_narrow_i16x8(wasm_u16x8_shr(low, 4), wasm_u16x8_shr(high, 4)),
                       wasm_u8x16_splat(TAG_CAP));
    const v128_t recent = wasm_i8x16_swizzle(wasm_v128_load(palette->recent_tags), places);
    const v128_t flags = wasm_i8x16_swizzle(wasm_v128_load(palette->recent_flags), places);
    if (wanted & ~(uint32_t)wasm_i8x16_bitmask(wasm_i8x16_eq(tags, recent))) {
      const uint32_t masks = classify_by_value(palette, cells, wanted);
      opaque[row] = (uint16_t)masks;
      drawn[row] = (uint16_t)(masks >> 16);
    } else {
      opaque[row] = (uint16_t)wasm_i8x16_bitmask(flags);
      drawn[row] = (uint16_t)wasm_i8x16_bitmask(wasm_i8x16_add(flags, flags));
    }
  }
}

/* The cells across a face, if `box` reaches that face and there is a chunk. */
static const dense_chunk *beyond(const cell_grid *grid, const chunk_key *key, const cell_box *box,
                                 int axis, int above) {
  static dense_chunk scratch[3][2];
  if ((above ? box->max[axis] : box->min[axis]) & CHUNK_MASK) return NULL;
  int32_t at[3] = {key->at[0], key->at[1], key->at[2]};
  at[axis] += above ? 1 : -1;
  const grid_chunk *chunk = ib_chunks_find(&grid->chunks, at[0], at[1], at[2]);
  return chunk ? ib_chunk_expand(chunk, &scratch[axis][above]) : NULL;
}

enum { PADDED_SIDE = CHUNK_SIDE + 2 };

typedef struct opacity_map {
  cell_palette *palette;
  const dense_chunk *chunk;
  cell_box box;                    /* counted from the chunk's start */
  const dense_chunk *around[3][2]; /* by axis, then below and above */
  /* The chunk's rows, and those next to it. */
  uint16_t opaque[PADDED_SIDE * PADDED_SIDE];
} opacity_map;

INLINE uint16_t *opaque_at(opacity_map *self, int32_t y, int32_t z) {
  return &self->opaque[(z + 1) * PADDED_SIDE + y + 1];
}

/* Finds the opaque cells of rows just outside the box, which may lie in the next chunk. */
static void classify_border(opacity_map *self, int32_t y, int32_t z, int32_t count) {
  const dense_chunk *chunk = self->chunk;
  if (y < 0 || y == CHUNK_SIDE) chunk = self->around[1][y > 0];
  else if (z < 0 || z == CHUNK_SIDE) chunk = self->around[2][z > 0];
  if (!chunk) return;
  uint16_t ignored[CHUNK_SIDE];
  classify_rows(self->palette, chunk->rows[row_in_chunk(y, z)], count,
                row_bits(self->box.min[0], self->box.max[0]), opaque_at(self, y, z), ignored);
}

static void drop_buried(opacity_map *self, uint16_t shown[CHUNK_ROWS]) {
  const cell_box box = self->box;
  classify_border(self, box.min[1], box.min[2] - 1, box.max[1] - box.min[1]);
  classify_border(self, box.min[1], box.max[2], box.max[1] - box.min[1]);

  const dense_chunk *left = self->around[0][0];
  const dense_chunk *right = self->around[0][1];
  cell_palette *palette = self->palette;

  for (int32_t z = box.min[2]; z < box.max[2]; z++) {
    classify_border(self, box.min[1] - 1, z, 1);
    classify_border(self, box.max[1], z, 1);
    const uint16_t *own = opaque_at(self, box.min[1], z);
    for (int32_t row = z * CHUNK_SIDE + box.min[1]; row < z * CHUNK_SIDE + box.max[1];
         row++, own++) {
      const uint32_t covered = shown[row] & own[-1] & own[1] & own[-PADDED_SIDE] & own[PADDED_SIDE];
      if (!covered) continue;
      const uint32_t first =
          look_up(palette, left ? left->rows[row][CHUNK_MASK] : 0) / VALUE_OPAQUE;
      const uint32_t last = look_up(palette, right ? right->rows[row][0] : 0) / VALUE_OPAQUE
                            << CHUNK_MASK;
      const uint32_t between = ((uint32_t)*own << 1 | first) & (*own >> 1 | last);
      shown[row] ^= (uint16_t)(covered & between);
    }
  }
}

bool ib_palette_shown(cell_palette *palette, const cell_grid *grid, const chunk_key *key,
                      const dense_chunk *chunk, const cell_box *box, uint16_t shown[CHUNK_ROWS]) {
  opacity_map self = {.palette = palette, .chunk = chunk};
  for (int axis = 0; axis < 3; axis++) {
    self.box.min[axis] = box->min[axis] - key->at[axis] * CHUNK_SIDE;
    self.box.max[axis] = box->max[axis] - key->at[axis] * CHUNK_SIDE;
    for (int above = 0; above < 2 && palette->any_opaque; above++) {
      self.around[axis][above] = beyond(grid, key, box, axis, above);
    }
  }

  palette->unknown = 0;
  const uint32_t inside = row_bits(self.box.min[0], self.box.max[0]);
  const uint32_t beside = (inside << 1 | inside >> 1) & row_bits(0, CHUNK_SIDE);
  const int32_t y = self.box.min[1];
  const int32_t count = self.box.max[1] - y;
  for (int32_t z = self.box.min[2]; z < self.box.max[2]; z++) {
    uint16_t *drawn = shown + row_in_chunk(y, z);
    classify_rows(palette, chunk->rows[row_in_chunk(y, z)], count,
                  palette->any_opaque ? inside | beside : inside, opaque_at(&self, y, z), drawn);
    for (int32_t row = 0; row < count && inside != UINT16_MAX; row++)
      drawn[row] &= (uint16_t)inside;
  }
  if (palette->any_opaque && !palette->unknown) drop_buried(&self, shown);
  unmark_listed(palette);
  return !palette->unknown;
}
