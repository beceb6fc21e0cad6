#include "grid_loading.h"

#include "grid_edit.h"

#include <string.h>

EXPORT uint8_t *ib_grid_loader_piece(void) {
  static uint8_t piece[LOADING_PIECE_BYTES];
  return piece;
}

EXPORT void ib_grid_loader_start(grid_loader *loader, cell_grid *grid, uint32_t length,
                                 uint32_t chunk_count, double max_bytes) {
  *loader = (grid_loader){.at = sizeof(saved_grid_header),
                          .grid = grid,
                          .max_bytes = max_bytes,
                          .length = length,
                          .chunk_count = chunk_count,
                          .pass = grid ? FILLING : CHECKING};
}

INLINE uint16_t word_at(const uint8_t *bytes) {
  uint16_t word = 0;
  memcpy(&word, bytes, sizeof word);
  return word;
}

/* Writes the cells, unless they are null. Returns the bytes that are left, or null if the runs do
 * not make up just one chunk with something in it. */
static const uint8_t *decode_runs(uint16_t *cells, const uint8_t *bytes, const uint8_t *end) {
  bool any_filled = false;
  for (uint32_t at = 0; at < CHUNK_CELLS;) {
    if (end - bytes < 2) return NULL;
    const bool literal = word_at(bytes) & LITERAL_RUN;
    const uint32_t length = word_at(bytes) & (LITERAL_RUN - 1U);
    const uint32_t value_bytes = literal ? 2 * length : 2;
    bytes += 2;
    if (!length || length > CHUNK_CELLS - at || value_bytes > (uint32_t)(end - bytes)) return NULL;
    for (uint32_t k = 0; k < value_bytes && !any_filled; k++) any_filled = bytes[k];
    if (cells && literal) memcpy(cells + at, bytes, value_bytes);
    else if (cells) ib_cells_fill(cells + at, length, word_at(bytes));
    bytes += value_bytes;
    at += length;
  }
  return any_filled ? bytes : NULL;
}

/* False if that is not the lowest cell of any chunk. */
static bool decode_place(chunk_key *key, const uint8_t *bytes) {
  memcpy(key->at, bytes, sizeof key->at);
  for (int axis = 0; axis < 3; axis++) {
    const int32_t start = key->at[axis];
    if (start < -CELL_LIMIT || start >= CELL_LIMIT || start & CHUNK_MASK) return false;
    key->at[axis] = start >> CHUNK_SHIFT;
  }
  return true;
}

static saved_fault measure_chunk(grid_loader *loader, const int32_t at[3],
                                 const dense_chunk *cells) {
  /* Chunks that come in order cannot come twice. */
  if (loader->out_of_order) {
    if (ib_chunks_find(&loader->seen_chunks, at[0], at[1], at[2])) return SAVED_INCONSISTENT;
    if (!ib_chunks_add(&loader->seen_chunks, at, sizeof(chunk_key))) return SAVED_OUT_OF_MEMORY;
  }
  const int32_t sector[3] = {at[0] >> CHUNK_SHIFT, at[1] >> CHUNK_SHIFT, at[2] >> CHUNK_SHIFT};
  if (!ib_chunks_find(&loader->seen_sectors, sector[0], sector[1], sector[2]) &&
      !ib_chunks_add(&loader->seen_sectors, sector, sizeof(chunk_key)))
    return SAVED_OUT_OF_MEMORY;

  const uint32_t chunks = loader->chunks_read + 1;
  const uint32_t sectors = loader->seen_sectors.count;
  loader->array_bytes += ib_chunk_array_bytes(cells);
  loader->needed_bytes = ib_cell_grid_most_bytes(chunks, sectors, loader->array_bytes);
  /* The heap is asked about the least that it could take, so that all that fits still opens. */
  const double least = loader->array_bytes + (double)chunks * sizeof(grid_chunk) +
                       (double)sectors * sizeof(grid_sector);
  return loader->needed_bytes <= loader->max_bytes && ib_heap_might_fit((uint64_t)least)
             ? SAVED_FINE
             : SAVED_OUT_OF_MEMORY;
}

/* Moves `*bytes` past the chunk. */
static saved_fault load_chunk(grid_loader *loader, const uint8_t **bytes, const uint8_t *end) {
  chunk_key key = {0};
  dense_chunk cells;
  if ((size_t)(end - *bytes) < sizeof key.at || !decode_place(&key, *bytes))
    return SAVED_INCONSISTENT;
  *bytes = decode_runs(loader->pass == CHECKING ? NULL : (uint16_t *)&cells, *bytes + sizeof key.at,
                       end);
  if (!*bytes) return SAVED_INCONSISTENT;

  if (loader->pass == MEASURING) return measure_chunk(loader, key.at, &cells);
  if (loader->pass == FILLING) {
    const cell_box box = ib_box_of_chunk(key.at);
    return ib_cell_grid_write(loader->grid, &box, (uint16_t *)&cells, 0, false)
               ? SAVED_FINE
               : SAVED_OUT_OF_MEMORY;
  }
  loader->out_of_order |= loader->chunks_read && !ib_saved_before(&loader->previous, &key);
  loader->previous = key;
  return SAVED_FINE;
}

static saved_fault end_pass(grid_loader *loader) {
  if (loader->length - loader->at >= SAVED_ALIGNMENT) return SAVED_INCONSISTENT;
  loader->at = loader->length;
  if (loader->pass != CHECKING) return SAVED_FINE;

  const uint32_t chunks = loader->chunk_count;
  const double most = ib_cell_grid_most_bytes(chunks, chunks, (double)chunks * sizeof(dense_chunk));
  if (loader->out_of_order || most > lesser(loader->max_bytes, INT32_MAX - ib_heap_used())) {
    loader->pass = MEASURING;
    loader->at = sizeof(saved_grid_header);
    loader->chunks_read = 0;
  }
  loader->needed_bytes = ib_cell_grid_most_bytes(0, 0, 0);
  return loader->needed_bytes <= loader->max_bytes ? SAVED_FINE : SAVED_OUT_OF_MEMORY;
}

EXPORT saved_fault ib_grid_loader_read(grid_loader *loader, const uint8_t *piece, uint32_t count) {
  const bool is_last = count == loader->length - loader->at;
  const uint8_t *bytes = piece;
  const uint8_t *end = piece + count;
  saved_fault fault = SAVED_FINE;
  while (!fault && loader->chunks_read < loader->chunk_count &&
         (is_last || end - bytes >= LONGEST_VALID_CHUNK)) {
    fault = load_chunk(loader, &bytes, end);
    loader->chunks_read++;
  }
  if (!fault) {
    loader->at += (uint32_t)(bytes - piece);
    if (loader->chunks_read < loader->chunk_count) return SAVED_FINE;
    fault = end_pass(loader);
  }
  ib_chunks_clear(&loader->seen_chunks);
  ib_chunks_clear(&loader->seen_sectors);
  return fault;
}
