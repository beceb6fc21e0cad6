#include "grid.h"

#include "../base/linkage.h"

#include <string.h>

enum {
  /* With more edits than this for each chunk, going over every chunk is the quicker way to catch
   * up, so the journal need not hold them. */
  EDITS_A_CHUNK = 4,
  SHORTEST_JOURNAL = 64,
};

grid_chunk ib_empty_chunk;

EXPORT cell_grid *ib_grid_new(const grid_frame *frame) {
  static uint64_t grids;
  cell_grid *grid = ib_heap_zeroed(sizeof *grid);
  if (!grid) return NULL;
  grid->frame = *frame;
  grid->serial = ++grids;
  return grid;
}

EXPORT void ib_grid_clear(cell_grid *grid) {
  ib_chunks_clear(&grid->chunks);
  ib_heap_free(grid->journal);
  grid->journal = NULL;
  grid->journal_size = 0;
  grid->count = 0;
  grid->oldest_edit = ++grid->edits;
}

EXPORT void ib_grid_free(cell_grid *grid) {
  ib_grid_clear(grid);
  ib_heap_free(grid);
}

EXPORT uint32_t ib_grid_count(const cell_grid *grid) { return grid->count; }

static grid_chunk *chunk_holding(const cell_grid *grid, int32_t x, int32_t y, int32_t z) {
  return ib_chunks_find(&grid->chunks, x >> CHUNK_SHIFT, y >> CHUNK_SHIFT, z >> CHUNK_SHIFT);
}

EXPORT uint32_t ib_grid_get(const cell_grid *grid, int32_t x, int32_t y, int32_t z) {
  const grid_chunk *chunk = chunk_holding(grid, x, y, z);
  return chunk ? chunk->rows[row_in_chunk(y, z)][x & CHUNK_MASK] : 0;
}

static bool grow_journal(cell_grid *grid) {
  if (grid->chunks.count * EDITS_A_CHUNK <= grid->journal_size) return true;
  const uint32_t size = SHORTEST_JOURNAL + 2 * grid->chunks.count * EDITS_A_CHUNK;
  cell_box *journal = ib_heap_zeroed((uint64_t)size * sizeof *journal);
  if (!journal) return false;
  for (uint64_t edit = grid->oldest_edit; edit < grid->edits; edit++) {
    journal[edit % size] = grid->journal[edit % grid->journal_size];
  }
  ib_heap_free(grid->journal);
  grid->journal = journal;
  grid->journal_size = size;
  return true;
}

static void note_edit(cell_grid *grid, const cell_box *box) {
  grid->journal[grid->edits++ % grid->journal_size] = *box;
  if (grid->edits - grid->oldest_edit > grid->journal_size) grid->oldest_edit++;
}

/* A box of cells on its way into or out of the grid. */
typedef struct transfer {
  cell_grid *grid;
  const cell_box *box;
  const uint16_t *from; /* or else `value` */
  uint16_t value;
  uint16_t *to;
  chunk_key *emptied;
} transfer;

static size_t place_in_region(const cell_box *box, int32_t x, int32_t y, int32_t z) {
  const size_t width = (size_t)(box->max[0] - box->min[0]);
  const size_t height = (size_t)(box->max[1] - box->min[1]);
  return ((size_t)(z - box->min[2]) * height + (size_t)(y - box->min[1])) * width +
         (size_t)(x - box->min[0]);
}

static cell_box part_in_chunk(const cell_box *box, const int32_t at[3]) {
  const cell_box whole = ib_box_of_chunk(at);
  return ib_box_intersect(box, &whole);
}

static bool transfer_chunk(void *context, void *block) {
  transfer *job = context;
  grid_chunk *chunk = block;
  const cell_box part = part_in_chunk(job->box, chunk->key.at);
  const int32_t width = part.max[0] - part.min[0];
  uint32_t gained = 0;
  for (int32_t z = part.min[2]; z < part.max[2]; z++) {
    for (int32_t y = part.min[1]; y < part.max[1]; y++) {
      uint16_t *cells = &chunk->rows[row_in_chunk(y, z)][part.min[0] & CHUNK_MASK];
      const size_t place = place_in_region(job->box, part.min[0], y, z);
      if (job->to) {
        memcpy(job->to + place, cells, (size_t)width * sizeof *cells);
        continue;
      }
      for (int32_t x = 0; x < width; x++) {
        const uint16_t value = job->from ? job->from[place + (size_t)x] : job->value;
        gained += (uint32_t)(value != 0) - (uint32_t)(cells[x] != 0);
        cells[x] = value;
      }
    }
  }
  if (job->to) return true;
  chunk->filled += gained;
  job->grid->count += gained;
  if (!chunk->filled) {
    chunk->key.next = job->emptied;
    job->emptied = &chunk->key;
  }
  return true;
}

EXPORT void ib_grid_read(const cell_grid *grid, const cell_box *box, uint16_t *cells) {
  memset(cells, 0, (size_t)ib_box_volume(box) * sizeof *cells);
  transfer job = {.box = box, .to = cells};
  ib_chunks_visit(&grid->chunks, box, transfer_chunk, &job);
}

static bool fills_chunk(const transfer *job, const int32_t at[3]) {
  if (!job->from) return true;
  const cell_box part = part_in_chunk(job->box, at);
  for (int32_t z = part.min[2]; z < part.max[2]; z++) {
    for (int32_t y = part.min[1]; y < part.max[1]; y++) {
      const uint16_t *cells = job->from + place_in_region(job->box, part.min[0], y, z);
      for (int32_t x = 0; x < part.max[0] - part.min[0]; x++) {
        if (cells[x]) return true;
      }
    }
  }
  return false;
}

static void remove_chunks(cell_grid *grid, chunk_key *list) {
  while (list) {
    chunk_key *next = list->next;
    ib_chunks_remove(&grid->chunks, list);
    list = next;
  }
}

static bool count_down(void *missing, void *block) {
  (void)block;
  --*(double *)missing;
  return true;
}

/* Adds every chunk that the write will fill, or none. */
static bool add_chunks(const transfer *job) {
  cell_grid *grid = job->grid;
  const cell_box chunks = ib_box_in_chunks(job->box);
  if (!job->from) {
    /* A fill that cannot fit is refused before the heap has grown for it. */
    double missing = ib_box_volume(&chunks);
    ib_chunks_visit(&grid->chunks, job->box, count_down, &missing);
    if (!ib_heap_might_fit((uint64_t)lesser(missing, UINT32_MAX) * sizeof(grid_chunk)))
      return false;
  }

  chunk_key *added = NULL;
  int32_t at[3] = {chunks.min[0], chunks.min[1], chunks.min[2]};
  bool fits = true;
  do {
    if (ib_chunks_find(&grid->chunks, at[0], at[1], at[2]) || !fills_chunk(job, at)) continue;
    chunk_key *chunk = ib_chunks_add(&grid->chunks, at, sizeof(grid_chunk));
    fits = chunk;
    if (!fits) break;
    chunk->next = added;
    added = chunk;
  } while (ib_box_step(&chunks, at));
  if (fits && grow_journal(grid)) return true;
  remove_chunks(grid, added);
  return false;
}

EXPORT bool ib_grid_write(cell_grid *grid, const cell_box *box, const uint16_t *cells,
                          uint32_t value) {
  if (cell_box_is_empty(box)) return true;
  transfer job = {.grid = grid, .box = box, .from = cells, .value = (uint16_t)value};
  if ((cells || value) && !add_chunks(&job)) return false;
  if (!grid->chunks.count) return true;
  ib_chunks_visit(&grid->chunks, box, transfer_chunk, &job);
  remove_chunks(grid, job.emptied);
  if (grid->chunks.count) note_edit(grid, box);
  else ib_grid_clear(grid);
  return true;
}

EXPORT bool ib_grid_set(cell_grid *grid, int32_t x, int32_t y, int32_t z, uint32_t value) {
  const cell_box box = {{x, y, z}, {x + 1, y + 1, z + 1}};
  grid_chunk *chunk = chunk_holding(grid, x, y, z);
  /* Only the general way adds and removes chunks. */
  if (!chunk || (!value && chunk->filled == 1)) return ib_grid_write(grid, &box, NULL, value);

  uint16_t *cell = &chunk->rows[row_in_chunk(y, z)][x & CHUNK_MASK];
  if (*cell == value) return true;
  const uint32_t gained = (uint32_t)(value != 0) - (uint32_t)(*cell != 0);
  *cell = (uint16_t)value;
  chunk->filled += gained;
  grid->count += gained;
  note_edit(grid, &box);
  return true;
}
