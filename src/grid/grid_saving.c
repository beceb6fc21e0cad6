#include "grid_saving.h"

#include <string.h>

bool ib_saved_before(const chunk_key *a, const chunk_key *b) {
  int axis = 2;
  while (axis && a->at[axis] == b->at[axis]) axis--;
  return a->at[axis] < b->at[axis];
}

/* Links the chunks in a power of two of slots by `next`, in the saved order. It is a merge sort,
 * which needs no memory. */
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

enum { SHORTEST_REPEAT = 3, PLACE_WORDS = 6 };

/* Returns the number of bytes. */
static uint32_t encode_chunk(const grid_chunk *chunk, uint16_t *out) {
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

/* Returns their length in bytes, and appends them unless `out` is null. */
static uint64_t encode_chunks(const chunk_key *first, saved_output *out) {
  uint16_t words[LONGEST_SAVED_CHUNK / 2];
  uint64_t length = 0;
  for (const chunk_key *key = first; key; key = key->next) {
    const uint32_t bytes = encode_chunk((const grid_chunk *)key, words);
    if (out) ib_output_append(out, words, bytes);
    length += bytes;
  }
  return length;
}

EXPORT ib_status ib_grid_serialize_to(const ib_grid *grid, const ib_writer *writer) {
  if (!grid || !writer || !writer->open || !writer->write) return IB_BAD_ARGUMENT;
  const chunk_map *chunks = &grid->chunks;
  const chunk_key *first = chunks->count ? link_in_order(chunks->slots, chunks->capacity) : NULL;
  const uint64_t length = saved_padded(sizeof(saved_grid_header) + encode_chunks(first, NULL));
  const saved_grid_header header = {
      {SAVED_GRID_MAGIC, SAVED_GRID_VERSION, (uint32_t)length, 0}, chunks->count, 0, grid->frame};
  saved_output out;
  if (length > UINT32_MAX || !ib_output_open(&out, writer, &header, sizeof header))
    return IB_OUT_OF_MEMORY;
  encode_chunks(first, &out);
  ib_output_close(&out);
  return IB_OK;
}
