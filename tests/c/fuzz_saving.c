/* Reads mutated bytes as the host does, but with no checksum in the way. */
#include "check.h"
#include "store/overwrite.h"
#include "store/packed_columns.h"
#include "store/saving.h"
#include "validate.h"

#include <stdlib.h>

static uint8_t *save_random_buffer(uint32_t *length) {
  ib_buffer *buffer = NULL;
  CHECK(ib_new(&(ib_options){.rotation = random_below(2), .extra_floats = random_below(3)},
               &buffer) == IB_OK);
  CHECK(ib_resize(buffer, random_below(12)) == IB_OK);
  for (uint32_t left = random_below(12); left && ib_count(buffer); left--) {
    const uint32_t index = random_below(ib_count(buffer));
    CHECK(ib_buffer_id_at(buffer, index) > 0 &&
          ib_set_layers(buffer, index, 252 + random_below(4)) == IB_OK);
    CHECK(random_below(6) || ib_set_kind(buffer, index, 9) == IB_OK);
    if (!random_below(3)) ib_swap_remove(buffer, index);
  }
  saved_header header;
  saved_sections sections;
  ib_saved_describe(buffer, 2, &header);
  CHECK(ib_saved_locate(&header, header.length, &sections) == SAVED_FINE);
  uint8_t *bytes = calloc(header.length, 1);
  memcpy(bytes, &header, sizeof header);
  ib_saved_write_ids(&buffer->store, 0, header.id_count, (id_slot *)(bytes + sections.ids));
  ib_free(buffer);
  *length = header.length;
  return bytes;
}

static saved_fault load_saved(const uint8_t *bytes, uint32_t length) {
  saved_header header = {0};
  saved_sections sections;
  memcpy(&header, bytes, least_of(length, sizeof header));
  saved_fault fault = ib_saved_locate(&header, length, &sections);
  if (fault) return fault;

  const id_slot *ids = (const id_slot *)(bytes + sections.ids);
  uint8_t *named = calloc(header.count / 8 + 1, 1);
  const bool sound = ib_saved_check_ids(ids, header.id_count, header.count, named);
  free(named);
  if (!sound) return SAVED_INCONSISTENT;

  /* Into a buffer that is in use, with ids and layers of its own. */
  const bool rotation = header.flags & SAVED_ROTATION;
  ib_buffer *buffer = NULL;
  const uint32_t extra_floats = header.stride - (rotation ? ROTATION + 4 : BASE_STRIDE);
  CHECK(ib_new(&(ib_options){0, rotation, extra_floats}, &buffer) == IB_OK);
  CHECK(ib_resize(buffer, 3) == IB_OK && ib_set_layers(buffer, 1, 4) == IB_OK);
  const double old_id = ib_buffer_id_at(buffer, 2);
  record_store *store = &buffer->store;
  maybe_fail_soon();
  if (!ib_saved_start_loading(store, header.count, header.flags, header.id_count))
    fault = SAVED_OUT_OF_MEMORY;
  ib_heap_fail_after(-1, 0);
  if (!fault) {
    ib_store_overwrite(store, 0, header.count, 0, header.stride, bytes + sections.records,
                       header.stride, true);
    if (header.flags & SAVED_LAYERS)
      ib_side_write(store, HIDDEN_LAYERS, 0, header.count, bytes + sections.layers);
    ib_saved_read_ids(store, ids, header.id_count);
  }
  CHECK(ib_buffer_index_of(buffer, old_id) == (fault ? 2 : -1));
  for (uint32_t left = header.count; !fault && left; left--) {
    validate_buffer(buffer);
    const uint32_t index = random_below(left);
    CHECK(ib_buffer_index_of(buffer, ib_buffer_id_at(buffer, index)) == (int32_t)index);
    ib_swap_remove(buffer, random_below(left));
  }
  ib_free(buffer);
  return fault;
}

void test_saving(uint32_t steps) {
  static const uint32_t telling[] = {0,  1,       2,       5,        10,       63,
                                     64, 1 << 26, 1 << 27, 1U << 30, 1U << 31, UINT32_MAX};
  uint32_t faults[SAVED_OUT_OF_MEMORY + 1] = {0};
  for (uint32_t step = 0; step < 10 * steps; step++) {
    uint32_t length = 0;
    uint8_t *bytes = save_random_buffer(&length);
    for (uint32_t left = random_below(4); left; left--) {
      /* In the header or the ids: the records are not interpreted. */
      const uint32_t word = random_below(2) ? random_below(12) : length / 4 - 1 - random_below(12);
      uint32_t *target = (uint32_t *)bytes + word;
      *target = random_below(2) ? telling[random_below(12)] : *target + 16 * random_below(3) - 16;
    }
    /* A block of exactly this length, so that the sanitizer sees any read past it. */
    if (!random_below(8)) length = 1 + random_below(length);
    uint8_t *exact = memcpy(malloc(length), bytes, length);
    faults[load_saved(exact, length)]++;
    free(exact);
    free(bytes);
  }
  for (saved_fault fault = SAVED_FINE; fault <= SAVED_OUT_OF_MEMORY; fault++) {
    CHECK(faults[fault] > 0 || fault == SAVED_OVERLONG);
  }
}
