#include "../grid/grid_saving.h"

#include "saved_bytes.h"

#include <stdlib.h>

/* By z, then y, then x, so that equal grids give equal bytes. */
static int compare_chunks(const void *one, const void *other) {
  const int32_t *a = one;
  const int32_t *b = other;
  int axis = 2;
  while (axis && a[axis] == b[axis]) axis--;
  return a[axis] - b[axis];
}

/* Writes them, unless `out` is null, and returns their length. */
static uint64_t encode_chunks(const ib_grid *grid, const ib_chunks *chunks, uint8_t *out) {
  uint16_t words[LONGEST_SAVED_CHUNK / 2];
  uint64_t length = 0;
  for (uint32_t k = 0; k < chunks->count; k++) {
    const int32_t *at = chunks->items + 3 * k;
    const uint32_t bytes = ib_cell_grid_encode_chunk(grid, at[0], at[1], at[2], words);
    if (out) memcpy(out + length, words, bytes);
    length += bytes;
  }
  return length;
}

ib_status ib_grid_serialize(const ib_grid *grid, ib_bytes *out) {
  ib_chunks chunks;
  const ib_status status = out ? ib_grid_chunks(grid, 0, &chunks) : IB_BAD_ARGUMENT;
  if (status != IB_OK) return status;
  if (chunks.count) qsort(chunks.items, chunks.count, 3 * sizeof *chunks.items, compare_chunks);
  const uint64_t length = encode_chunks(grid, &chunks, NULL);
  saved_grid_header *header = ib_heap_zeroed(saved_padded(sizeof *header + length));
  if (header) {
    ib_saved_grid_describe(grid, (uint32_t)length, header);
    encode_chunks(grid, &chunks, (uint8_t *)(header + 1));
    header->checksum = checksum_of_saved((uint8_t *)header, header->length);
    *out = (ib_bytes){(uint8_t *)header, header->length};
  }
  ib_release(chunks.items);
  return status_of(header);
}

ib_status ib_grid_deserialize(const uint8_t *bytes, uint32_t length, ib_grid **out) {
  if (!bytes || !out) return IB_BAD_ARGUMENT;
  saved_grid_header header = {0};
  memcpy(&header, bytes, least_of(length, sizeof header));
  saved_fault fault = ib_saved_grid_check(&header, length);
  if (fault) return status_of_fault(fault);
  if (checksum_of_saved(bytes, length) != header.checksum) return IB_ALTERED;

  const uint32_t body = length - (uint32_t)sizeof header;
  uint16_t *words = aligned_copy(bytes + sizeof header, body);
  ib_grid *grid = ib_cell_grid_new(&header.frame);
  fault = words && grid ? ib_cell_grid_decode(grid, words, body / 2, header.chunk_count)
                        : SAVED_OUT_OF_MEMORY;
  ib_heap_free(words);
  if (fault) ib_grid_free(grid);
  else *out = grid;
  return status_of_fault(fault);
}
