#include "sector.h"

enum { PLACE_BITS = 3 * CHUNK_SHIFT, PLACE_MASK = (1 << PLACE_BITS) - 1 };

static double date_of(uint64_t entry) { return (double)(entry >> PLACE_BITS); }

/* Drops the dates that are no longer needed: the old ones, and any for the chunk at `place`. */
static void drop_dates(grid_sector *sector, uint32_t place) {
  uint64_t *entries = sector->dated.items;
  uint32_t kept = 0;
  for (uint32_t k = 0; k < sector->dated.count; k++) {
    if ((entries[k] & PLACE_MASK) != place && date_of(entries[k]) > sector->undated_until)
      entries[kept++] = entries[k];
  }
  sector->dated.count = kept;
}

void ib_sector_note_emptied(grid_sector *sector, const int32_t at[3]) {
  const int32_t row = row_in_chunk(at[1], at[2]);
  const uint32_t x = at[0] & CHUNK_MASK;
  const uint32_t place = (uint32_t)row * CHUNK_SIDE + x;
  vector *dated = &sector->dated;
  if (sector->emptied[row] >> x & 1) drop_dates(sector, place);
  sector->emptied[row] |= (uint16_t)(1U << x);

  if (dated->count == MOST_DATED_CHUNKS) {
    sector->undated_until = date_of(*(uint64_t *)dated->items);
    drop_dates(sector, place);
  }
  if (sector->undated_until < sector->version &&
      vector_reserve_tight(dated, dated->count + 1, sizeof(uint64_t))) {
    ((uint64_t *)dated->items)[dated->count++] = (uint64_t)sector->version << PLACE_BITS | place;
    return;
  }
  sector->undated_until = sector->version;
  ib_vector_release(dated);
}

bool ib_sector_visit_emptied(const grid_sector *sector, double since, chunk_visitor *visit,
                             void *context) {
  uint16_t lately[CHUNK_ROWS] = {0};
  const uint64_t *entries = sector->dated.items;
  for (uint32_t k = sector->dated.count; k-- && date_of(entries[k]) > since;)
    lately[(entries[k] & PLACE_MASK) / CHUNK_SIDE] |= (uint16_t)(1U << entries[k] % CHUNK_SIDE);

  const uint16_t *emptied = since < sector->undated_until ? sector->emptied : lately;
  const cell_box box = ib_box_of_chunk(sector->key.at);
  for (int32_t row = 0; row < CHUNK_ROWS; row++) {
    for (uint32_t bits = emptied[row] & ~(uint32_t)sector->present[row]; bits; bits &= bits - 1) {
      chunk_key key = {.at = {box.min[0] + __builtin_ctz(bits), box.min[1] + row % CHUNK_SIDE,
                              box.min[2] + row / CHUNK_SIDE}};
      if (!visit(context, &key)) return false;
    }
  }
  return true;
}
