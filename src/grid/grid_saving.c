#include "grid_saving.h"

#include "../host/exchange.h"

_Static_assert((int)LONGEST_SAVED_CHUNK <= (int)TRANSFER_BYTES,
               "the host reads a chunk from the transfer area");

EXPORT void ib_saved_grid_describe(const cell_grid *grid, uint32_t chunk_bytes,
                                   saved_grid_header *header) {
  const uint32_t length = (uint32_t)saved_padded(sizeof *header + chunk_bytes);
  *header = (saved_grid_header){
      SAVED_GRID_MAGIC, SAVED_GRID_VERSION, length, 0, grid->chunks.count, 0, grid->frame};
}

EXPORT saved_fault ib_saved_grid_check(const saved_grid_header *header, double length) {
  if (saved_is_foreign(header->magic, SAVED_GRID_MAGIC, length)) return SAVED_FOREIGN;
  if (header->version > SAVED_GRID_VERSION) return SAVED_NEWER;
  if (length < sizeof *header || length < header->length) return SAVED_CUT;
  if (!header->version || header->zero || header->length % SAVED_ALIGNMENT ||
      !ib_frame_is_valid(&header->frame))
    return SAVED_INCONSISTENT;
  return length > header->length ? SAVED_OVERLONG : SAVED_FINE;
}

bool ib_saved_before(const chunk_key *a, const chunk_key *b) {
  int axis = 2;
  while (axis && a->at[axis] == b->at[axis]) axis--;
  return a->at[axis] < b->at[axis];
}

/* A merge sort of the chunks in a power of two of slots. */
static chunk_key *link_in_order(chunk_key *const *slots, uint32_t count) {
  if (count == 1) {
    if (*slots) (*slots)->next = NULL;
    return *slots;
  }
  chunk_key *a = link_in_order(slots, count / 2);
  chunk_key *b = link_in_order(slots + count / 2, count / 2);
  chunk_key *first = NULL;
  chunk_key **link = &first;
  for (; a && b; link = &(*link)->next) {
    chunk_key **earlier = ib_saved_before(a, b) ? &a : &b;
    *link = *earlier;
    *earlier = (*earlier)->next;
  }
  *link = a ? a : b;
  return first;
}

EXPORT const chunk_key *ib_saved_grid_order(const cell_grid *grid) {
  return grid->chunks.count ? link_in_order(grid->chunks.slots, grid->chunks.capacity) : NULL;
}

enum { SHORTEST_REPEAT = 3, PLACE_WORDS = 6 };

EXPORT uint32_t ib_saved_grid_encode(const grid_chunk *chunk, uint16_t *out) {
  dense_chunk scratch;
  const uint16_t *cells = (const uint16_t *)ib_chunk_expand(chunk, &scratch);
  const cell_box box = ib_box_of_chunk(chunk->key.at);
  memcpy(out, box.min, sizeof box.min);
  uint16_t *word = out + PLACE_WORDS;
  uint16_t *literal = NULL;
  for (uint32_t at = 0, end = 0; at < CHUNK_CELLS; at = end) {
    while (end + CHUNK_SIDE <= CHUNK_CELLS && row_holding(cells + end, cells[at]) == UINT16_MAX)
      end += CHUNK_SIDE;
    while (end < CHUNK_CELLS && cells[end] == cells[at]) end++;
    if (end - at >= SHORTEST_REPEAT) {
      literal = NULL;
      *word++ = (uint16_t)(end - at);
      *word++ = cells[at];
      continue;
    }
    if (!literal) *(literal = word++) = LITERAL_RUN;
    *literal += (uint16_t)(end - at);
    for (uint32_t k = at; k < end; k++) *word++ = cells[k];
  }
  return (uint32_t)(word - out) * sizeof *word;
}
