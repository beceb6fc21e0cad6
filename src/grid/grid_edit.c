/* A write goes over its chunks twice: to make room in each, which changes no cell, and then to
 * write. */
#include "grid_edit.h"

#include <string.h>

/* A box of cells on its way into or out of the grid. */
typedef struct transfer {
  cell_grid *grid;
  const cell_box *box;
  const uint16_t *from; /* or else `value` */
  uint16_t value;
  bool skip_empty;
  uint16_t *to;
  chunk_key *emptied;
  cell_box changed; /* around the job's part of each chunk that it has changed */
} transfer;

static size_t place_in_block(const cell_box *box, int32_t x, int32_t y, int32_t z) {
  const size_t width = (size_t)(box->max[0] - box->min[0]);
  const size_t height = (size_t)(box->max[1] - box->min[1]);
  return ((size_t)(z - box->min[2]) * height + (size_t)(y - box->min[1])) * width +
         (size_t)(x - box->min[0]);
}

/* Reads the job's part of a chunk from `cells`, or writes it there. Returns whether any
 * of `cells` then differ. */
static bool transfer_cells(const transfer *job, const int32_t at[3], dense_chunk *cells) {
  const cell_box whole = ib_box_of_chunk(at);
  const cell_box part = ib_box_intersect(job->box, &whole);
  const uint32_t width = (uint32_t)(part.max[0] - part.min[0]);
  v128_t differences = wasm_i32x4_splat(0);
  for (int32_t z = part.min[2]; z < part.max[2]; z++) {
    for (int32_t y = part.min[1]; y < part.max[1]; y++) {
      uint16_t *low = cells->rows[row_in_chunk(y, z)];
      const uint16_t *high = low + CHUNK_SIDE / 2;
      const v128_t old_low = wasm_v128_load(low);
      const v128_t old_high = wasm_v128_load(high);
      uint16_t *row = low + (part.min[0] & CHUNK_MASK);
      const size_t place = place_in_block(job->box, part.min[0], y, z);
      if (job->to) {
        memcpy(job->to + place, row, width * sizeof *row);
      } else if (!job->from) {
        ib_cells_fill(row, width, job->value);
      } else if (width == CHUNK_SIDE && !job->skip_empty) {
        memcpy(row, job->from + place, sizeof *cells->rows);
      } else {
        const uint16_t *from = job->from + place;
        for (uint32_t x = 0; x < width; x++)
          row[x] = from[x] || !job->skip_empty ? from[x] : row[x];
      }
      differences |= (old_low ^ wasm_v128_load(low)) | (old_high ^ wasm_v128_load(high));
    }
  }
  return wasm_v128_any_true(differences);
}

static bool read_chunk(void *context, void *block) {
  const grid_chunk *chunk = block;
  dense_chunk scratch;
  transfer_cells(context, chunk->key.at, (dense_chunk *)ib_chunk_expand(chunk, &scratch));
  return true;
}

void ib_cell_grid_read(const cell_grid *grid, const cell_box *box, uint16_t *cells) {
  memset(cells, 0, (size_t)ib_box_volume(box) * sizeof *cells);
  ib_cell_grid_visit(grid, box, read_chunk, &(transfer){.box = box, .to = cells});
}

/* Gives all of a chunk's cells as they will be, and returns whether any will differ. A null chunk
 * is empty. */
static bool cells_after(const transfer *job, const int32_t at[3], const grid_chunk *chunk,
                        dense_chunk *cells) {
  const dense_chunk *old = ib_chunk_expand(chunk, cells);
  if (old != cells) *cells = *old;
  return transfer_cells(job, at, cells);
}

/* Such a chunk needs no room, and no look at its cells. */
static bool fills_whole(const transfer *job, const int32_t at[3]) {
  const cell_box whole = ib_box_of_chunk(at);
  const cell_box part = ib_box_intersect(job->box, &whole);
  return !job->from && ib_box_volume(&part) == CHUNK_CELLS;
}

/* The cells that a chunk's array must cover, or false if it is to be empty and is so already. */
static bool room_needed(const transfer *job, const int32_t at[3], const grid_chunk *chunk,
                        cell_box *room) {
  *room = (cell_box){0};
  if (fills_whole(job, at)) return true;
  dense_chunk cells;
  cells_after(job, at, chunk, &cells);
  const cell_box unlike_first = ib_chunk_box_unlike(&cells, cells.rows[0][0]);
  if (cell_box_is_empty(&unlike_first)) return chunk || cells.rows[0][0];
  *room = ib_chunk_box_unlike(&cells, chunk ? chunk->background : 0);
  return true;
}

static bool make_room_in(void *context, void *block) {
  grid_chunk *chunk = block;
  cell_box room;
  return !room_needed(context, chunk->key.at, chunk, &room) || ib_chunk_cover(chunk, &room);
}

static void remove_chunks(cell_grid *grid, chunk_key *list, bool emptied) {
  for (chunk_key *next = NULL; list; list = next) {
    next = list->next;
    ib_cell_grid_remove_chunk(grid, (grid_chunk *)list, emptied);
  }
}

static bool count_down(void *missing, void *block) {
  (void)block;
  --*(double *)missing;
  return true;
}

/* A fill that cannot fit is refused before the heap has grown for it. */
static bool fill_might_fit(const transfer *job, const cell_box *chunks) {
  double missing = ib_box_volume(chunks);
  ib_cell_grid_visit(job->grid, job->box, count_down, &missing);
  /* Each takes its header and its slot. Those on the surface also take at least a layer of cells.
   */
  cell_box inner = *job->box;
  for (int axis = 0; axis < 3; axis++) {
    inner.min[axis] = (inner.min[axis] + CHUNK_MASK) >> CHUNK_SHIFT;
    inner.max[axis] = (int32_t)greater(inner.max[axis] >> CHUNK_SHIFT, inner.min[axis]);
  }
  const double surface = greater(missing - ib_box_volume(&inner), 0);
  const double share = lesser(ib_box_volume(job->box) / ib_box_volume(chunks), CHUNK_ROWS);
  return ib_heap_might_fit(
      (uint64_t)lesser(missing * (sizeof(grid_chunk) + 16) + surface * 2 * share, UINT32_MAX));
}

/* Adds every chunk that the write will fill, and makes room in all; or adds none. */
static bool make_room(transfer *job) {
  cell_grid *grid = job->grid;
  if (!job->from && !job->value) return ib_cell_grid_visit(grid, job->box, make_room_in, job);
  const cell_box chunks = ib_box_in_chunks(job->box);
  if (!job->from && !fill_might_fit(job, &chunks)) return false;

  chunk_key *added = NULL;
  int32_t at[3] = {chunks.min[0], chunks.min[1], chunks.min[2]};
  do {
    grid_chunk *chunk = ib_chunks_find(&grid->chunks, at[0], at[1], at[2]);
    cell_box room;
    if (!room_needed(job, at, chunk, &room)) continue;
    if (!chunk) {
      chunk = ib_cell_grid_add_chunk(grid, at);
      if (chunk) chunk->key.next = added;
      if (chunk) added = &chunk->key;
    }
    if (chunk && ib_chunk_cover(chunk, &room)) continue;
    remove_chunks(grid, added, false);
    return false;
  } while (ib_box_step(&chunks, at));
  return true;
}

/* Returns whether any cell differs. */
static bool change_cells(const transfer *job, grid_chunk *chunk) {
  dense_chunk cells;
  if (fills_whole(job, chunk->key.at)) {
    bool differs = chunk_get(chunk, 0, 0, 0) != job->value;
    if (!differs && chunk->cells) {
      const cell_box unlike = ib_chunk_box_unlike(ib_chunk_expand(chunk, &cells), job->value);
      differs = !cell_box_is_empty(&unlike);
    }
    ib_heap_free(chunk->cells);
    chunk->cells = NULL;
    chunk->background = job->value;
    chunk->filled = job->value ? CHUNK_CELLS : 0;
    return differs;
  }
  const bool differs = cells_after(job, chunk->key.at, chunk, &cells);
  ib_chunk_assign(chunk, &cells);
  return differs;
}

static bool write_chunk(void *context, void *block) {
  transfer *job = context;
  grid_chunk *chunk = block;
  const uint32_t old_filled = chunk->filled;
  if (!change_cells(job, chunk)) return true;
  job->grid->count = job->grid->count + chunk->filled - old_filled;
  const cell_box whole = ib_box_of_chunk(chunk->key.at);
  const cell_box part = ib_box_intersect(job->box, &whole);
  ib_box_include(&job->changed, &part);
  ib_cell_grid_stamp(job->grid, chunk);
  if (!chunk->filled) {
    chunk->key.next = job->emptied;
    job->emptied = &chunk->key;
  }
  return true;
}

bool ib_cell_grid_write(cell_grid *grid, const cell_box *box, const uint16_t *cells, uint32_t value,
                        bool skip_empty) {
  if (cell_box_is_empty(box)) return true;
  transfer job = {grid, box, cells, (uint16_t)value, .skip_empty = skip_empty};
  if (!make_room(&job)) return false;
  ib_cell_grid_visit(grid, box, write_chunk, &job);
  if (cell_box_is_empty(&job.changed)) return true;
  remove_chunks(grid, job.emptied, true);
  if (grid->chunks.count) ib_cell_grid_note_edit(grid, &job.changed);
  else ib_cell_grid_clear(grid);
  return true;
}

bool ib_cell_grid_set(cell_grid *grid, int32_t x, int32_t y, int32_t z, uint32_t value) {
  const cell_box box = {{x, y, z}, {x + 1, y + 1, z + 1}};
  grid_chunk *chunk = chunk_holding(grid, x, y, z);
  const uint32_t old = chunk ? chunk_get(chunk, x, y, z) : 0;
  if (old == value) return true;
  /* Only the general way adds and removes chunks, and changes their arrays. It is also worth taking
   * when a chunk has just become full, or has lost half its cells again. */
  uint16_t *cell = chunk ? chunk_cell(chunk, x, y, z) : NULL;
  const uint32_t filled = cell ? chunk->filled + (value != 0U) - (old != 0) : 0;
  const bool may_shrink = value ? !old && filled == CHUNK_CELLS : !(filled & (filled - 1));
  if (!cell || may_shrink) return ib_cell_grid_write(grid, &box, NULL, value, false);

  *cell = (uint16_t)value;
  grid->count = grid->count + filled - chunk->filled;
  chunk->filled = (uint16_t)filled;
  ib_cell_grid_stamp(grid, chunk);
  ib_cell_grid_note_edit(grid, &box);
  return true;
}
