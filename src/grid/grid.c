/* Keeps the chunks, their sectors and the journal in step. */
#include "grid.h"

/* With more edits than this, going over the chunks that have changed is the quicker way to catch
 * up. */
enum { SHORTEST_JOURNAL = 64, LONGEST_JOURNAL = 4096 };
/* At least this many sectors without cells are kept, for their memory of what was emptied. */
enum { FEWEST_EMPTY_SECTORS = 256 };

cell_grid *ib_cell_grid_new(const grid_frame *frame) {
  static uint64_t grids;
  cell_grid *grid = ib_heap_zeroed(sizeof *grid);
  if (!grid) return NULL;
  grid->frame = *frame;
  grid->serial = ++grids;
  grid->oldest_edit = grid->edits = 1;
  return grid;
}

static grid_sector *sector_of(const cell_grid *grid, const int32_t at[3]) {
  return ib_chunks_find(&grid->sectors, at[0] >> CHUNK_SHIFT, at[1] >> CHUNK_SHIFT,
                        at[2] >> CHUNK_SHIFT);
}

static void unlist_sector(cell_grid *grid, grid_sector *sector) {
  if (grid->newest == sector) grid->newest = sector->older;
  if (sector->newer) sector->newer->older = sector->older;
  if (sector->older) sector->older->newer = sector->newer;
}

void ib_cell_grid_stamp(cell_grid *grid, grid_chunk *chunk) {
  grid_sector *sector = sector_of(grid, chunk->key.at);
  sector->version = chunk->version = (double)(grid->edits + 1);
  if (grid->newest == sector) return;
  unlist_sector(grid, sector);
  sector->newer = NULL;
  sector->older = grid->newest;
  if (grid->newest) grid->newest->newer = sector;
  grid->newest = sector;
}

static void drop_if_blank(cell_grid *grid, grid_sector *sector) {
  if (sector->count || sector_remembers_emptied(sector)) return;
  unlist_sector(grid, sector);
  ib_chunks_remove(&grid->sectors, &sector->key);
}

/* All of removing a chunk, but for taking it out of the map. */
static void release_chunk(cell_grid *grid, grid_chunk *chunk, bool emptied) {
  ASSERT(grid->filled_sectors);
  const int32_t *at = chunk->key.at;
  grid_sector *sector = sector_of(grid, at);
  sector->present[row_in_chunk(at[1], at[2])] ^= (uint16_t)(1U << (at[0] & CHUNK_MASK));
  grid->filled_sectors -= !--sector->count;
  if (emptied && grid->version_read) ib_sector_note_emptied(sector, at);
  drop_if_blank(grid, sector);
  ib_heap_free(chunk->cells);
}

static bool clear_chunk(void *grid, void *chunk) {
  ib_cell_grid_stamp(grid, chunk);
  release_chunk(grid, chunk, true);
  return true;
}

void ib_cell_grid_clear(cell_grid *grid) {
  ib_chunks_visit(&grid->chunks, &ib_all_cells, clear_chunk, grid);
  ib_chunks_clear(&grid->chunks);
  ib_heap_free(grid->journal);
  grid->journal = NULL;
  grid->journal_size = grid->removed = 0;
  grid->count = 0;
  grid->rough_bounds = (cell_box){0};
  grid->oldest_edit = ++grid->edits;
}

void ib_cell_grid_free(cell_grid *grid) {
  grid->version_read = false;
  ib_cell_grid_clear(grid);
  for (grid_sector *sector = grid->newest; sector; sector = sector->older)
    ib_vector_release(&sector->dated);
  ib_chunks_clear(&grid->sectors);
  ib_heap_free(grid);
}

double ib_cell_grid_most_bytes(uint32_t chunks, uint32_t sectors, double array_bytes) {
  /* The allocator rounds each block up by less than this. A chunk's array is a block too, and the
   * grid itself has four: its own, its journal and two of slots. */
  const double rounding = 16;
  const double arrays = lesser(chunks, array_bytes / sizeof(uint16_t));
  const double journal = lesser(2.0 * (SHORTEST_JOURNAL + chunks), LONGEST_JOURNAL);
  return sizeof(cell_grid) + journal * sizeof(cell_box) + array_bytes +
         (double)chunks * sizeof(grid_chunk) + ib_chunks_slot_bytes(chunks) +
         (double)sectors * sizeof(grid_sector) + ib_chunks_slot_bytes(sectors) +
         (4 + arrays + chunks + sectors) * rounding;
}

EXPORT double ib_cell_grid_version(cell_grid *grid, bool for_listing) {
  if (!grid->version_read) grid->forgotten_until = (double)grid->edits;
  grid->version_read |= for_listing;
  return (double)grid->edits;
}

EXPORT const cell_box *ib_cell_grid_rough_bounds(const cell_grid *grid) {
  return &grid->rough_bounds;
}

uint32_t ib_cell_grid_get(const cell_grid *grid, int32_t x, int32_t y, int32_t z) {
  const grid_chunk *chunk = chunk_holding(grid, x, y, z);
  return chunk ? chunk_get(chunk, x, y, z) : 0;
}

typedef struct sector_walk {
  const cell_grid *grid;
  cell_box chunks;
  double since;
  chunk_visitor *visit;
  void *context;
} sector_walk;

static bool walk_sector(void *context, void *block) {
  const sector_walk *walk = context;
  const grid_sector *sector = block;
  if (!sector->count) return true;
  const cell_box whole = ib_box_of_chunk(sector->key.at);
  const cell_box part = ib_box_intersect(&whole, &walk->chunks);
  const uint32_t wanted =
      (1U << (part.max[0] - whole.min[0])) - (1U << (part.min[0] - whole.min[0]));
  for (int32_t z = part.min[2]; z < part.max[2]; z++) {
    for (int32_t y = part.min[1]; y < part.max[1]; y++) {
      for (uint32_t bits = sector->present[row_in_chunk(y, z)] & wanted; bits; bits &= bits - 1) {
        grid_chunk *chunk =
            ib_chunks_find(&walk->grid->chunks, whole.min[0] + __builtin_ctz(bits), y, z);
        if (chunk->version >= walk->since && !walk->visit(walk->context, chunk)) return false;
      }
    }
  }
  return true;
}

bool ib_cell_grid_visit(const cell_grid *grid, const cell_box *cells, chunk_visitor *visit,
                        void *context) {
  const cell_box part = ib_box_intersect(cells, &grid->rough_bounds);
  if (cell_box_is_empty(&part)) return true;
  sector_walk walk = {grid, ib_box_in_chunks(&part), 0, visit, context};
  return ib_chunks_visit(&grid->sectors, &walk.chunks, walk_sector, &walk);
}

bool ib_cell_grid_visit_changed(const cell_grid *grid, double since, chunk_visitor *visit,
                                void *context) {
  sector_walk walk = {grid, ib_all_cells, since + 1, visit, context};
  for (grid_sector *sector = grid->newest; sector && sector->version > since;
       sector = sector->older) {
    if (!walk_sector(&walk, sector)) return false;
  }
  return true;
}

static bool grow_journal(cell_grid *grid) {
  const uint32_t wanted = least_of(SHORTEST_JOURNAL + grid->chunks.count, LONGEST_JOURNAL);
  if (wanted <= grid->journal_size) return true;
  const uint32_t size = least_of(2 * wanted, LONGEST_JOURNAL);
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

grid_chunk *ib_cell_grid_add_chunk(cell_grid *grid, const int32_t at[3]) {
  if (!grow_journal(grid)) return NULL;
  grid_sector *sector = sector_of(grid, at);
  const int32_t sector_at[3] = {at[0] >> CHUNK_SHIFT, at[1] >> CHUNK_SHIFT, at[2] >> CHUNK_SHIFT};
  if (!sector) sector = ib_chunks_add(&grid->sectors, sector_at, sizeof *sector);
  if (!sector) return NULL;
  grid_chunk *chunk = ib_chunks_add(&grid->chunks, at, sizeof *chunk);
  if (!chunk) {
    drop_if_blank(grid, sector);
    return NULL;
  }
  sector->present[row_in_chunk(at[1], at[2])] |= (uint16_t)(1U << (at[0] & CHUNK_MASK));
  grid->filled_sectors += !sector->count++;
  if (grid->filled_sectors > grid->most_filled_sectors)
    grid->most_filled_sectors = grid->filled_sectors;
  const cell_box cells = ib_box_of_chunk(at);
  ib_box_include(&grid->rough_bounds, &cells);
  return chunk;
}

static bool include_chunk(void *reach, void *block) {
  const cell_box cells = ib_box_of_chunk(((chunk_key *)block)->at);
  ib_box_include(reach, &cells);
  return true;
}

void ib_cell_grid_remove_chunk(cell_grid *grid, grid_chunk *chunk, bool emptied) {
  release_chunk(grid, chunk, emptied);
  ib_chunks_remove(&grid->chunks, &chunk->key);

  if (++grid->removed <= grid->chunks.count / 4) return;
  grid->removed = 0;
  grid->rough_bounds = (cell_box){0};
  ib_chunks_visit(&grid->chunks, &ib_all_cells, include_chunk, &grid->rough_bounds);
}

/* Bounds the history of a grid that streams through an endless world. As many empty sectors are
 * kept as were ever filled at once, so that all which a clear empties is remembered. */
static void forget_old_sectors(cell_grid *grid) {
  uint32_t room = (uint32_t)greater(FEWEST_EMPTY_SECTORS, grid->most_filled_sectors);
  /* Twice as many may gather, so that the walk is seldom taken. */
  if (grid->sectors.count - grid->filled_sectors <= 2 * room) return;
  for (grid_sector *sector = grid->newest, *older = NULL; sector; sector = older) {
    older = sector->older;
    if (sector->count) continue;
    if (room) {
      room--;
      continue;
    }
    grid->forgotten_until = greater(grid->forgotten_until, sector->version);
    ib_vector_release(&sector->dated);
    unlist_sector(grid, sector);
    ib_chunks_remove(&grid->sectors, &sector->key);
  }
}

void ib_cell_grid_note_edit(cell_grid *grid, const cell_box *box) {
  ASSERT(grid->journal_size && grid->filled_sectors <= grid->sectors.count);
  forget_old_sectors(grid);
  grid->journal[grid->edits++ % grid->journal_size] = *box;
  if (grid->edits - grid->oldest_edit > grid->journal_size) grid->oldest_edit++;
}
