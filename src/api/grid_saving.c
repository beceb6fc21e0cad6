#include "../grid/grid_loading.h"
#include "saved_bytes.h"

/* Writes them, unless `out` is null, and returns their length. */
static uint64_t encode_chunks(const chunk_key *first, uint8_t *out) {
  uint16_t words[LONGEST_SAVED_CHUNK / 2];
  uint64_t length = 0;
  for (const chunk_key *key = first; key; key = key->next) {
    const uint32_t bytes = ib_saved_grid_encode((const grid_chunk *)key, words);
    if (out) memcpy(out + length, words, bytes);
    length += bytes;
  }
  return length;
}

/* All but the checksum. False if the length does not fit in the header. */
static bool describe_grid(const ib_grid *grid, const chunk_key *first, saved_grid_header *header) {
  const uint64_t chunk_bytes = encode_chunks(first, NULL);
  ib_saved_grid_describe(grid, (uint32_t)chunk_bytes, header);
  return header->length > chunk_bytes;
}

static void write_grid(const chunk_key *first, saved_grid_header *header, uint8_t *bytes) {
  memset(bytes + header->length - SAVED_ALIGNMENT, 0, SAVED_ALIGNMENT);
  memcpy(bytes, header, sizeof *header);
  encode_chunks(first, bytes + sizeof *header);
  header->checksum = checksum_of_saved(bytes, header->length);
  memcpy(bytes, header, sizeof *header);
}

ib_status ib_grid_serialize(const ib_grid *grid, ib_bytes *out) {
  if (!grid || !out) return IB_BAD_ARGUMENT;
  const chunk_key *first = ib_saved_grid_order(grid);
  saved_grid_header header;
  uint8_t *bytes = describe_grid(grid, first, &header) ? ib_heap_resize(NULL, header.length) : NULL;
  if (!bytes) return IB_OUT_OF_MEMORY;
  write_grid(first, &header, bytes);
  *out = (ib_bytes){bytes, header.length};
  return IB_OK;
}

ib_status ib_grid_serialize_into(const ib_grid *grid, uint8_t *bytes, uint32_t capacity,
                                 uint32_t *length) {
  if (!grid || !length) return IB_BAD_ARGUMENT;
  const chunk_key *first = ib_saved_grid_order(grid);
  saved_grid_header header;
  if (!describe_grid(grid, first, &header)) return IB_OUT_OF_MEMORY;
  *length = header.length;
  if (capacity < header.length && bytes) return IB_BAD_ARGUMENT;
  if (bytes) write_grid(first, &header, bytes);
  return IB_OK;
}

static saved_fault read_chunks(const uint8_t *bytes, const saved_grid_header *header, ib_grid *grid,
                               double max_bytes) {
  grid_loader loader;
  ib_grid_loader_start(&loader, grid, header->length, header->chunk_count, max_bytes);
  saved_fault fault = SAVED_FINE;
  while (!fault && loader.at < header->length)
    fault = ib_grid_loader_read(&loader, bytes + loader.at, header->length - loader.at);
  return fault;
}

ib_status ib_grid_deserialize_within(const uint8_t *bytes, uint32_t length, uint64_t max_bytes,
                                     ib_grid **out) {
  if (!bytes || !out) return IB_BAD_ARGUMENT;
  saved_grid_header header = {0};
  memcpy(&header, bytes, least_of(length, sizeof header));
  saved_fault fault = ib_saved_grid_check(&header, length);
  if (fault) return status_of_fault(fault);
  if (checksum_of_saved(bytes, length) != header.checksum) return IB_ALTERED;
  fault = read_chunks(bytes, &header, NULL, (double)max_bytes);
  if (fault) return status_of_fault(fault);

  ib_grid *grid = ib_cell_grid_new(&header.frame);
  fault = grid ? read_chunks(bytes, &header, grid, (double)max_bytes) : SAVED_OUT_OF_MEMORY;
  if (fault) ib_grid_free(grid);
  else *out = grid;
  return status_of_fault(fault);
}

ib_status ib_grid_deserialize(const uint8_t *bytes, uint32_t length, ib_grid **out) {
  return ib_grid_deserialize_within(bytes, length, UINT64_MAX, out);
}
