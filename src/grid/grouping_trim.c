#include "grouping_trim.h"

/* Below these, memory is not worth giving back. */
enum { FEW_RECORDS = 64, FEW_ROWS = 1024 };

static void trim_group(cell_group *group) {
  if (!group->store) return;
  const uint32_t count = group->store->count;
  if (count && group->cells.capacity <= 4 * count + FEW_RECORDS) return;
  ib_store_shrink(group->store, 2 * count);
  if (count) ib_vector_grow(&group->cells, 2 * count, sizeof(uint32_t));
  else ib_vector_release(&group->cells);
}

typedef struct row_mover {
  grouping *self;
  const cell_palette *palette;
  vector rows;
} row_mover;

static bool move_rows(void *context, void *block) {
  row_mover *mover = context;
  uint32_t *places = ((watched_chunk *)block)->rows;
  for (int k = 0; k < CHUNK_ROWS; k++) {
    if (!places[k]) continue;
    const shown_row *row = grouping_row(mover->self, places[k]);
    places[k] = mover->rows.count++;
    ((shown_row *)mover->rows.items)[places[k]] = *row;
    for (uint32_t bits = row->shown; bits; bits &= bits - 1) {
      const uint32_t x = (uint32_t)__builtin_ctz(bits);
      uint32_t *cells =
          grouping_group(mover->self, mover->palette->groups[row->values[x]])->cells.items;
      cells[row->records[x]] = places[k] * CHUNK_SIDE + x;
    }
  }
  return true;
}

/* Without `palette` it cannot move rows, and gives back only the room past the last. */
static void trim_rows(grouping *self, const cell_palette *palette) {
  const uint32_t used = self->rows.count - (palette ? self->free_rows : 0);
  if (self->rows.capacity <= 4 * used + FEW_ROWS) return;
  if (!palette) {
    ib_vector_grow(&self->rows, used, sizeof(shown_row));
    return;
  }
  row_mover mover = {self, palette, {.count = 1}};
  if (!vector_reserve(&mover.rows, used, sizeof(shown_row))) return;
  ib_chunks_visit(&self->watch.chunks, &ib_all_cells, move_rows, &mover);
  ib_vector_release(&self->rows);
  self->rows = mover.rows;
  self->free_row = self->free_rows = 0;
}

void ib_grouping_trim(grouping *self, const cell_palette *palette) {
  for (cell_group *group = next_touched(self, NULL), *next = NULL; group; group = next) {
    next = next_touched(self, group);
    group->next_touched = group->planned = 0;
    trim_group(group);
  }
  self->first_touched = END_OF_GROUPS;
  trim_rows(self, palette);
  if (self->plan.capacity > 4 * FEW_ROWS) ib_vector_release(&self->plan);
  self->plan.count = self->new_rows = 0;
  self->planned = 0;
}
