/* Reads a serialised grid, from bytes that may be hostile, in up to three passes over its chunks.
 */
#include "grid_edit.h"
#include "grid_saving.h"

#include <string.h>

/* With a run for each cell, which is valid though the library never writes it. */
enum { LONGEST_VALID_CHUNK = 3 * 4 + 4 * CHUNK_CELLS };

typedef enum loading_pass {
  CHECKING,  /* allocates nothing */
  MEASURING, /* only if the grid might not fit, or might have a chunk twice */
  FILLING,
} loading_pass;

typedef struct grid_loader {
  loading_pass pass;
  uint32_t chunks_read;
  /* For checking. */
  chunk_key previous;
  bool out_of_order;
  /* For measuring. The maps hold bare keys. */
  chunk_map seen_chunks, seen_sectors;
  double array_bytes, max_bytes;
  /* For filling. */
  cell_grid *grid;
} grid_loader;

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

static ib_status measure_chunk(grid_loader *loader, const int32_t at[3], const dense_chunk *cells) {
  /* Chunks that come in order cannot come twice. */
  if (loader->out_of_order) {
    if (ib_chunks_find(&loader->seen_chunks, at[0], at[1], at[2])) return IB_ALTERED;
    if (!ib_chunks_add(&loader->seen_chunks, at, sizeof(chunk_key))) return IB_OUT_OF_MEMORY;
  }
  const int32_t sector[3] = {at[0] >> CHUNK_SHIFT, at[1] >> CHUNK_SHIFT, at[2] >> CHUNK_SHIFT};
  if (!ib_chunks_find(&loader->seen_sectors, sector[0], sector[1], sector[2]) &&
      !ib_chunks_add(&loader->seen_sectors, sector, sizeof(chunk_key)))
    return IB_OUT_OF_MEMORY;

  const uint32_t chunks = loader->chunks_read + 1;
  const uint32_t sectors = loader->seen_sectors.count;
  loader->array_bytes += ib_chunk_array_bytes(cells);
  const double most = ib_cell_grid_most_bytes(chunks, sectors, loader->array_bytes);
  /* The heap is asked about the least that it could take, so that all that fits still opens. */
  const double least = loader->array_bytes + (double)chunks * sizeof(grid_chunk) +
                       (double)sectors * sizeof(grid_sector);
  return most <= loader->max_bytes && ib_heap_might_fit((uint64_t)least) ? IB_OK : IB_OUT_OF_MEMORY;
}

/* Moves `*bytes` past the chunk. */
static ib_status load_chunk(grid_loader *loader, const uint8_t **bytes, const uint8_t *end) {
  chunk_key key = {0};
  dense_chunk cells;
  if ((size_t)(end - *bytes) < sizeof key.at || !decode_place(&key, *bytes)) return IB_ALTERED;
  *bytes = decode_runs(loader->pass == CHECKING ? NULL : (uint16_t *)&cells, *bytes + sizeof key.at,
                       end);
  if (!*bytes) return IB_ALTERED;

  if (loader->pass == MEASURING) return measure_chunk(loader, key.at, &cells);
  if (loader->pass == FILLING) {
    const cell_box box = ib_box_of_chunk(key.at);
    return ib_cell_grid_write(loader->grid, &box, (uint16_t *)&cells, 0, false) ? IB_OK
                                                                                : IB_OUT_OF_MEMORY;
  }
  loader->out_of_order |= loader->chunks_read && !ib_saved_before(&loader->previous, &key);
  loader->previous = key;
  return IB_OK;
}

static ib_status run_pass(grid_loader *loader, loading_pass pass, const ib_reader *reader,
                          uint32_t chunk_count) {
  loader->pass = pass;
  uint32_t unread = sizeof(saved_grid_header); /* the offset at which the piece ends */
  const uint8_t *bytes = ib_read_piece(reader, unread, 0);
  const uint8_t *end = bytes;
  for (loader->chunks_read = 0; loader->chunks_read < chunk_count; loader->chunks_read++) {
    if (end - bytes < LONGEST_VALID_CHUNK && unread < reader->length) {
      const uint32_t at = unread - (uint32_t)(end - bytes);
      const uint32_t count = least_of(reader->length - at, LONGEST_PIECE_BYTES);
      bytes = ib_read_piece(reader, at, count);
      end = bytes + count;
      unread = at + count;
    }
    const ib_status status = load_chunk(loader, &bytes, end);
    if (status != IB_OK) return status;
  }
  const uint32_t left_over = reader->length - unread + (uint32_t)(end - bytes);
  return left_over < SAVED_ALIGNMENT ? IB_OK : IB_ALTERED;
}

static ib_status check_saved_grid(const ib_reader *reader, saved_grid_header *header,
                                  double max_bytes) {
  ib_status status =
      ib_read_header(reader, SAVED_GRID_MAGIC, SAVED_GRID_VERSION, header, sizeof *header);
  if (status == IB_OK) status = ib_check_length(reader, &header->start);
  if (status != IB_OK) return status;
  if (header->zero || !ib_frame_is_valid(&header->frame) ||
      !ib_checksum_holds(reader, &header->start))
    return IB_ALTERED;

  const uint32_t chunks = header->chunk_count;
  grid_loader loader = {.max_bytes = max_bytes};
  status = run_pass(&loader, CHECKING, reader, chunks);
  if (status != IB_OK) return status;
  if (ib_cell_grid_most_bytes(0, 0, 0) > max_bytes) return IB_OUT_OF_MEMORY;
  const double most = ib_cell_grid_most_bytes(chunks, chunks, (double)chunks * sizeof(dense_chunk));
  if (loader.out_of_order || most > lesser(max_bytes, INT32_MAX - ib_heap_used()))
    status = run_pass(&loader, MEASURING, reader, chunks);
  ib_chunks_clear(&loader.seen_chunks);
  ib_chunks_clear(&loader.seen_sectors);
  return status;
}

EXPORT ib_status ib_grid_deserialize_from(const ib_reader *reader, double max_bytes,
                                          ib_grid **out) {
  if (!out || !(max_bytes >= 0)) return IB_BAD_ARGUMENT;
  saved_grid_header header;
  ib_status status = check_saved_grid(reader, &header, max_bytes);
  if (status != IB_OK) return status;
  cell_grid *grid = ib_cell_grid_new(&header.frame);
  if (!grid) return IB_OUT_OF_MEMORY;
  status = run_pass(&(grid_loader){.grid = grid}, FILLING, reader, header.chunk_count);
  if (status == IB_OK) *out = grid;
  else ib_cell_grid_free(grid);
  return status;
}
