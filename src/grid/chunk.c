#include "chunk.h"

#include <string.h>

void ib_cells_fill(uint16_t *cells, uint32_t count, uint16_t value) {
  uint32_t at = 0;
  for (; at + 8 <= count; at += 8) wasm_v128_store(cells + at, wasm_u16x8_splat(value));
  for (; at < count; at++) cells[at] = value;
}

/* Copies between a chunk's array and the same cells of a dense one. */
static void copy_stored(const grid_chunk *chunk, dense_chunk *dense, bool to_dense) {
  const uint32_t width = 1U << chunk->shift[0];
  uint16_t *own = chunk->cells;
  for (int32_t row = 0; (uint32_t)row < chunk_stored_cells(chunk) / width; row++, own += width) {
    const int32_t y = chunk->start[1] + (row & ((1 << chunk->shift[1]) - 1));
    const int32_t z = chunk->start[2] + (row >> chunk->shift[1]);
    uint16_t *other = &dense->rows[row_in_chunk(y, z)][chunk->start[0]];
    uint16_t *to = to_dense ? other : own;
    const uint16_t *from = to_dense ? own : other;
    if (width == CHUNK_SIDE) memcpy(to, from, sizeof *dense->rows);
    else
      for (uint32_t x = 0; x < width; x++) to[x] = from[x];
  }
}

const dense_chunk *ib_chunk_expand(const grid_chunk *chunk, dense_chunk *scratch) {
  if (chunk && chunk_stored_cells(chunk) == CHUNK_CELLS) return (const dense_chunk *)chunk->cells;
  if (!chunk || !chunk->background) memset(scratch, 0, sizeof *scratch);
  else ib_cells_fill((uint16_t *)scratch, CHUNK_CELLS, chunk->background);
  if (chunk) copy_stored(chunk, scratch, true);
  return scratch;
}

cell_box ib_chunk_box_unlike(const dense_chunk *cells, uint16_t value) {
  uint32_t found[3] = {0}; /* along each axis, a bit for each layer that has one */
  for (uint32_t row = 0; row < CHUNK_ROWS; row++) {
    const uint32_t unlike = row_holding(cells->rows[row], value) ^ UINT16_MAX;
    found[0] |= unlike;
    found[1] |= (uint32_t)(unlike != 0) << row % CHUNK_SIDE;
    found[2] |= (uint32_t)(unlike != 0) << row / CHUNK_SIDE;
  }
  cell_box box = {0};
  for (int axis = 0; axis < 3 && found[0]; axis++) {
    box.min[axis] = __builtin_ctz(found[axis]);
    box.max[axis] = 32 - __builtin_clz(found[axis]);
  }
  return box;
}

/* The log2 of the side of the least array that covers a box, which is not empty. */
static uint32_t shift_to_cover(const cell_box *box, int axis) {
  const uint32_t differing = (uint32_t)(box->min[axis] ^ (box->max[axis] - 1));
  return differing ? 32 - (uint32_t)__builtin_clz(differing) : 0;
}

/* Gives the chunk the least array that covers a box, filled from `cells`. False, with the chunk as
 * it was, when out of memory. */
static bool reshape_chunk(grid_chunk *chunk, const cell_box *box, const dense_chunk *cells,
                          uint16_t background) {
  grid_chunk shaped = *chunk;
  shaped.background = background;
  shaped.cells = NULL;
  if (!cell_box_is_empty(box)) {
    for (int axis = 0; axis < 3; axis++) {
      shaped.shift[axis] = (uint8_t)shift_to_cover(box, axis);
      shaped.start[axis] = (uint8_t)(box->min[axis] >> shaped.shift[axis] << shaped.shift[axis]);
    }
    const bool same = chunk->cells && !memcmp(shaped.shift, chunk->shift, sizeof shaped.shift);
    shaped.cells =
        same ? chunk->cells
             : ib_heap_resize(NULL, sizeof *shaped.cells
                                        << (shaped.shift[0] + shaped.shift[1] + shaped.shift[2]));
    if (!shaped.cells) return false;
    if ((const void *)cells != shaped.cells) copy_stored(&shaped, (dense_chunk *)cells, false);
  }
  if (shaped.cells != chunk->cells) ib_heap_free(chunk->cells);
  *chunk = shaped;
  return true;
}

bool ib_chunk_cover(grid_chunk *chunk, const cell_box *box) {
  if (cell_box_is_empty(box)) return true;
  const int32_t *min = box->min;
  const int32_t *max = box->max;
  if (chunk_cell(chunk, min[0], min[1], min[2]) &&
      chunk_cell(chunk, max[0] - 1, max[1] - 1, max[2] - 1))
    return true;
  cell_box both = {0};
  for (int axis = 0; axis < 3 && chunk->cells; axis++) {
    both.min[axis] = chunk->start[axis];
    both.max[axis] = chunk->start[axis] + (1 << chunk->shift[axis]);
  }
  ib_box_include(&both, box);
  dense_chunk scratch;
  return reshape_chunk(chunk, &both, ib_chunk_expand(chunk, &scratch), chunk->background);
}

/* Returns the box around the cells that are unlike it. The best background is nearly always
 * nothing, or else what the first or the last cell has. */
static cell_box choose_background(const dense_chunk *cells, uint16_t *background) {
  const uint16_t choices[3] = {0, cells->rows[0][0], cells->rows[CHUNK_ROWS - 1][CHUNK_MASK]};
  *background = 0;
  cell_box least = ib_chunk_box_unlike(cells, 0);
  for (int k = 1; k < 3; k++) {
    if (choices[k] == choices[k - 1] || !choices[k]) continue;
    const cell_box box = ib_chunk_box_unlike(cells, choices[k]);
    if (ib_box_volume(&box) >= ib_box_volume(&least)) continue;
    least = box;
    *background = choices[k];
  }
  return least;
}

uint32_t ib_chunk_array_bytes(const dense_chunk *cells) {
  uint16_t background = 0;
  const cell_box box = choose_background(cells, &background);
  uint32_t bytes = cell_box_is_empty(&box) ? 0 : sizeof background;
  for (int axis = 0; axis < 3 && bytes; axis++) bytes <<= shift_to_cover(&box, axis);
  return bytes;
}

void ib_chunk_assign(grid_chunk *chunk, const dense_chunk *cells) {
  uint32_t empty = 0;
  for (uint32_t row = 0; row < CHUNK_ROWS; row++)
    empty += (uint32_t)__builtin_popcount(row_holding(cells->rows[row], 0));
  chunk->filled = (uint16_t)(CHUNK_CELLS - empty);

  uint16_t background = 0;
  const cell_box least = choose_background(cells, &background);
  if (!reshape_chunk(chunk, &least, cells, background) && (const void *)cells != chunk->cells) {
    copy_stored(chunk, (dense_chunk *)cells, false);
  }
}
