#include "grid_saving.h"

#include "../host/exchange.h"
#include "grid_edit.h"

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

/* A run is a length and one value for all; or with this bit in its length, a value for each. */
enum { LITERAL_RUN = 0x8000, SHORTEST_REPEAT = 3, PLACE_WORDS = 6 };

EXPORT uint32_t ib_cell_grid_encode_chunk(const cell_grid *grid, int32_t x, int32_t y, int32_t z,
                                          uint16_t *out) {
  const grid_chunk *chunk = chunk_holding(grid, x, y, z);
  dense_chunk scratch;
  const uint16_t *cells = (const uint16_t *)ib_chunk_expand(chunk, &scratch);
  memcpy(out, (int32_t[]){x, y, z}, 3 * sizeof x);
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

/* Returns the words that are left, or null if the runs do not make up just one chunk. */
static const uint16_t *decode_runs(uint16_t *cells, const uint16_t *word, const uint16_t *end) {
  for (uint32_t at = 0; at < CHUNK_CELLS;) {
    if (word == end) return NULL;
    const bool literal = *word & LITERAL_RUN;
    const uint32_t length = *word++ & (LITERAL_RUN - 1U);
    const uint32_t values = literal ? length : 1;
    if (!length || length > CHUNK_CELLS - at || values > (uint32_t)(end - word)) return NULL;
    if (literal) memcpy(cells + at, word, length * sizeof *word);
    else ib_cells_fill(cells + at, length, *word);
    word += values;
    at += length;
  }
  return word;
}

EXPORT saved_fault ib_cell_grid_decode(cell_grid *grid, const uint16_t *words, uint32_t length,
                                       uint32_t count) {
  const uint16_t *end = words + length;
  for (uint32_t done = 0; done < count; done++) {
    if (end - words < PLACE_WORDS) return SAVED_INCONSISTENT;
    cell_box box;
    memcpy(box.min, words, sizeof box.min);
    for (int axis = 0; axis < 3; axis++) {
      const int32_t start = box.min[axis];
      if (start < -CELL_LIMIT || start >= CELL_LIMIT || start & CHUNK_MASK)
        return SAVED_INCONSISTENT;
      box.max[axis] = start + CHUNK_SIDE;
    }
    uint16_t cells[CHUNK_CELLS];
    words = decode_runs(cells, words + PLACE_WORDS, end);
    if (!words) return SAVED_INCONSISTENT;
    if (!ib_cell_grid_write(grid, &box, cells, 0, false)) return SAVED_OUT_OF_MEMORY;
    /* It was empty, or came twice. */
    if (grid->chunks.count != done + 1) return SAVED_INCONSISTENT;
  }
  return (end - words) * 2 < SAVED_ALIGNMENT ? SAVED_FINE : SAVED_INCONSISTENT;
}
