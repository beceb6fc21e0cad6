#include "cell_kinds.h"

#include "export.h"

#include <string.h>
#include <wasm_simd128.h>

EXPORT void ib_kinds_forget(cell_kinds *kinds) {
  memset(kinds->of, 0, sizeof kinds->of);
  kinds->of[0].known = true;
  kinds->group_count = 0;
}

EXPORT cell_kinds *ib_kinds_new(bool any_opaque) {
  cell_kinds *kinds = ib_heap_zeroed(sizeof *kinds);
  if (!kinds) return NULL;
  kinds->any_opaque = any_opaque;
  kinds->of[0].known = true;
  return kinds;
}

EXPORT uint32_t ib_kinds_next_unknown(cell_kinds *kinds, uint32_t after) {
  for (uint32_t value = after + 1; value < CELL_VALUES; value++) {
    if (!kinds->of[value].asked) continue;
    kinds->of[value].asked = false;
    return value;
  }
  return 0;
}

EXPORT void ib_kinds_define(cell_kinds *kinds, uint32_t value, int32_t group, bool opaque) {
  kinds->of[value] = (cell_kind){
      .group = (uint16_t)group, .known = true, .drawn = group != NO_GROUP, .opaque = opaque};
  if (group >= (int32_t)kinds->group_count) kinds->group_count = (uint32_t)group + 1;
}

static inline cell_kind look_up(cell_kinds *kinds, uint16_t value) {
  if (!kinds->of[value].known) kinds->met_unknown = kinds->of[value].asked = true;
  return kinds->of[value];
}

typedef struct row_masks {
  uint32_t drawn, opaque;
} row_masks;

/* Looks up each distinct value among the `wanted` cells once. Most rows hold one or two. */
static inline row_masks classify_row(cell_kinds *kinds, const uint16_t *cells, uint32_t wanted) {
  const v128_t low = wasm_v128_load(cells);
  const v128_t high = wasm_v128_load(cells + CHUNK_SIDE / 2);
  row_masks masks = {0, 0};
  while (wanted) {
    const uint16_t value = cells[__builtin_ctz(wanted)];
    const v128_t all = wasm_u16x8_splat(value);
    const uint32_t same = wanted & (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(
                                       wasm_i16x8_eq(low, all), wasm_i16x8_eq(high, all)));
    const cell_kind kind = look_up(kinds, value);
    masks.drawn |= kind.drawn ? same : 0;
    masks.opaque |= kind.opaque ? same : 0;
    wanted &= ~same;
  }
  return masks;
}

/* The chunk across a face, if `box` reaches that face. */
static const grid_chunk *beyond(const cell_grid *grid, const grid_chunk *chunk, const cell_box *box,
                                int axis, int32_t side) {
  if ((side < 0 ? box->min[axis] : box->max[axis]) & CHUNK_MASK) return NULL;
  int32_t at[3] = {chunk->key.at[0], chunk->key.at[1], chunk->key.at[2]};
  at[axis] += side;
  return ib_chunks_find(&grid->chunks, at[0], at[1], at[2]);
}

typedef struct survey {
  cell_kinds *kinds;
  cell_box box;                   /* counted from the chunk's start */
  const grid_chunk *around[3][2]; /* by axis, then below and above */
  /* By z + 1 and y + 1, to take in the rows next to the chunk. */
  uint16_t opaque[CHUNK_SIDE + 2][CHUNK_SIDE + 2];
} survey;

/* Finds the opaque cells of a row just outside the box, which may lie in the next chunk. */
static void survey_border(survey *self, const grid_chunk *chunk, int32_t y, int32_t z) {
  if (y < 0 || y == CHUNK_SIDE) chunk = self->around[1][y > 0];
  else if (z < 0 || z == CHUNK_SIDE) chunk = self->around[2][z > 0];
  const uint32_t wanted = row_bits(self->box.min[0], self->box.max[0]);
  self->opaque[z + 1][y + 1] =
      chunk ? (uint16_t)classify_row(self->kinds, chunk->rows[row_in_chunk(y, z)], wanted).opaque
            : 0;
}

static inline uint32_t opaque_bit(cell_kinds *kinds, const grid_chunk *chunk, int32_t row,
                                  int32_t x) {
  return chunk && look_up(kinds, chunk->rows[row][x]).opaque;
}

static void drop_buried(survey *self, const grid_chunk *chunk, uint16_t shown[CHUNK_ROWS]) {
  const cell_box box = self->box;
  for (int32_t z = box.min[2]; z < box.max[2]; z++) {
    survey_border(self, chunk, box.min[1] - 1, z);
    survey_border(self, chunk, box.max[1], z);
  }
  for (int32_t y = box.min[1]; y < box.max[1]; y++) {
    survey_border(self, chunk, y, box.min[2] - 1);
    survey_border(self, chunk, y, box.max[2]);
  }
  for (int32_t z = box.min[2]; z < box.max[2]; z++) {
    for (int32_t y = box.min[1]; y < box.max[1]; y++) {
      const int32_t row = row_in_chunk(y, z);
      const uint32_t covered = shown[row] & self->opaque[z + 1][y] & self->opaque[z + 1][y + 2] &
                               self->opaque[z][y + 1] & self->opaque[z + 2][y + 1];
      if (!covered) continue;
      const uint32_t own = self->opaque[z + 1][y + 1];
      const uint32_t left = own << 1 | opaque_bit(self->kinds, self->around[0][0], row, CHUNK_MASK);
      const uint32_t right = own >> 1 | opaque_bit(self->kinds, self->around[0][1], row, 0)
                                            << CHUNK_MASK;
      shown[row] &= (uint16_t) ~(covered & left & right);
    }
  }
}

void ib_kinds_shown(cell_kinds *kinds, const cell_grid *grid, const grid_chunk *chunk,
                    const cell_box *box, uint16_t shown[CHUNK_ROWS]) {
  survey self = {.kinds = kinds};
  for (int axis = 0; axis < 3; axis++) {
    self.box.min[axis] = box->min[axis] - chunk->key.at[axis] * CHUNK_SIDE;
    self.box.max[axis] = box->max[axis] - chunk->key.at[axis] * CHUNK_SIDE;
    for (int above = 0; above < 2 && kinds->any_opaque; above++) {
      self.around[axis][above] = beyond(grid, chunk, box, axis, above ? 1 : -1);
    }
  }

  const uint32_t inside = row_bits(self.box.min[0], self.box.max[0]);
  const uint32_t beside = (inside << 1 | inside >> 1) & row_bits(0, CHUNK_SIDE);
  const uint32_t wanted = kinds->any_opaque ? inside | beside : inside;
  for (int32_t z = self.box.min[2]; z < self.box.max[2]; z++) {
    for (int32_t y = self.box.min[1]; y < self.box.max[1]; y++) {
      const row_masks masks = classify_row(kinds, chunk->rows[row_in_chunk(y, z)], wanted);
      shown[row_in_chunk(y, z)] = (uint16_t)(masks.drawn & inside);
      self.opaque[z + 1][y + 1] = (uint16_t)masks.opaque;
    }
  }
  if (kinds->any_opaque) drop_buried(&self, chunk, shown);
}
