/* Reads mutated bytes whose checksum is right. */
#include "check.h"
#include "store/saving.h"
#include "validate.h"

#include <stdlib.h>

void reseal(uint8_t *bytes, uint32_t length) {
  if (length < sizeof(saved_start) || length % SAVED_ALIGNMENT) return;
  checksum sum;
  ib_checksum_start(&sum);
  ib_checksum_add(&sum, (const void *)(bytes + sizeof(saved_start)), length - sizeof(saved_start));
  ((saved_start *)bytes)->checksum = ib_checksum_finish(&sum);
}

/* A writer that leaves the library's heap alone. It takes an ib_bytes. */
static bool open_bytes(void *bytes, uint32_t length) {
  *(ib_bytes *)bytes = (ib_bytes){malloc(length), length};
  return true;
}
static void write_bytes(void *bytes, uint32_t offset, const void *from, uint32_t count) {
  memcpy(((ib_bytes *)bytes)->items + offset, from, count);
}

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
  ib_bytes bytes;
  ib_heap_fail_after(0, UINT32_MAX);
  CHECK(ib_serialize_to(buffer, "[]", 2, &(ib_writer){open_bytes, write_bytes, &bytes}) == IB_OK);
  CHECK(!ib_heap_fail_after(-1, 0));
  ib_free(buffer);
  *length = bytes.count;
  return bytes.items;
}

static void read_bytes(void *bytes, uint32_t offset, void *to, uint32_t count) {
  memcpy(to, (const uint8_t *)bytes + offset, count);
}

static ib_status load_saved(void *bytes, uint32_t length) {
  const ib_reader reader = {read_bytes, bytes, length};
  ib_saved_layout layout;
  ib_status status = ib_read_layout(&reader, &layout);
  if (status != IB_OK) return status;

  /* Into a buffer that is in use, with ids and layers of its own. */
  ib_buffer *buffer = NULL;
  CHECK(ib_new(&layout.options, &buffer) == IB_OK);
  CHECK(ib_resize(buffer, 3) == IB_OK && ib_set_layers(buffer, 1, 4) == IB_OK);
  const double old_id = ib_buffer_id_at(buffer, 2);
  maybe_fail_soon();
  status = ib_restore_from(buffer, &reader);
  ib_heap_fail_after(-1, 0);
  CHECK(ib_buffer_index_of(buffer, old_id) == (status == IB_OK ? -1 : 2));
  for (uint32_t left = ib_count(buffer); left; left--) {
    validate_buffer(buffer);
    const uint32_t index = random_below(left);
    CHECK(ib_buffer_index_of(buffer, ib_buffer_id_at(buffer, index)) == (int32_t)index);
    ib_swap_remove(buffer, random_below(left));
  }
  ib_free(buffer);
  return status;
}

void test_saving(uint32_t steps) {
  static const uint32_t telling[] = {0,  1,       2,       5,        10,       63,
                                     64, 1 << 26, 1 << 27, 1U << 30, 1U << 31, UINT32_MAX};
  uint32_t seen[IB_ALTERED + 1] = {0};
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
    reseal(exact, length);
    seen[load_saved(exact, length)]++;
    free(exact);
    free(bytes);
  }
  CHECK(seen[IB_OK] && seen[IB_OUT_OF_MEMORY] && seen[IB_FOREIGN_BYTES] && seen[IB_NEWER_FORMAT] &&
        seen[IB_CUT_SHORT] && seen[IB_ALTERED]);
}
