/* Uses the public header alone, as another program would. */
#include "check.h"
#include "instancing.h"

#include <math.h>
#include <string.h>

static ib_instance white_at(float x) { return (ib_instance){x, 0, 0, 1, 1, 1, 1, 1, 1, 1}; }

static ib_buffer *line_of(uint32_t count, const ib_options *options) {
  ib_buffer *buffer = NULL;
  CHECK(ib_new(options, &buffer) == IB_OK);
  for (uint32_t i = 0; i < count; i++) {
    const ib_instance instance = white_at((float)i);
    uint32_t index = UINT32_MAX;
    CHECK(ib_add_instance(buffer, &instance, &index) == IB_OK && index == i);
  }
  return buffer;
}

static void test_edits(void) {
  ib_buffer *buffer = line_of(5, NULL);
  CHECK(ib_remove(buffer, 1) == IB_OK && ib_swap_remove(buffer, 0) == IB_OK);
  CHECK(ib_set_transform(buffer, 2, 1, 2, 3) == IB_OK && ib_set_scale(buffer, 2, 4, 5, 6) == IB_OK);
  CHECK(ib_set_color(buffer, 2, 7, 8, 9, 10) == IB_OK);

  uint32_t floats = 0;
  const float *records = ib_pack(buffer, &floats);
  CHECK(ib_count(buffer) == 3 && floats == 30 && records[0] == 4 && records[10] == 2);
  for (int k = 0; k < 10; k++) CHECK(records[20 + k] == (float)k + 1);
  ib_instance instance;
  CHECK(ib_get_instance(buffer, 2, &instance) == IB_OK && instance.sy == 5 && instance.a == 10);
  uint8_t bytes[120];
  CHECK(ib_to_bytes(buffer, bytes, sizeof bytes) == IB_OK &&
        !memcmp(bytes, (const uint8_t *)records, sizeof bytes));

  /* From the buffer's own records, which overlap, and then move as it grows. */
  CHECK(ib_batch_update(buffer, records + 10, 2) == IB_OK && ib_pack(buffer, NULL)[0] == 2);
  for (int i = 0; i < 100; i++) {
    CHECK(ib_add_instance(buffer, (const ib_instance *)ib_pack(buffer, NULL), NULL) == IB_OK);
  }
  CHECK(ib_get_instance(buffer, 101, &instance) == IB_OK && instance.x == 2);
  ib_clear(buffer);
  CHECK(ib_count(buffer) == 0 && ib_to_bytes(buffer, NULL, 0) == IB_OK);
  ib_free(buffer);
}

static void test_layout(void) {
  ib_buffer *buffer = line_of(2, &(ib_options){.rotation = true, .extra_floats = 2});
  ib_layout layout;
  CHECK(ib_draw_info(buffer, &layout) == IB_OK);
  CHECK(!memcmp(&layout, &(ib_layout){64, 2, 128, 0, 12, 24, 40, 56}, sizeof layout));
  for (int k = 10; k < 16; k++) CHECK(ib_pack(buffer, NULL)[16 + k] == (k == 13 ? 1.0F : 0.0F));
  ib_free(buffer);
}

static void test_refusals(void) {
  ib_buffer *buffer = line_of(1, NULL);
  ib_buffer *other = NULL;
  ib_instance instance = white_at(NAN);
  uint8_t too_few[39];
  CHECK(ib_new(NULL, NULL) == IB_BAD_ARGUMENT);
  CHECK(ib_new(&(ib_options){.extra_floats = 54}, &other) == IB_BAD_ARGUMENT);
  CHECK(ib_new(&(ib_options){.extra_floats = UINT32_MAX}, &other) == IB_BAD_ARGUMENT);
  CHECK(ib_new(&(ib_options){.capacity = UINT32_MAX}, &other) == IB_OUT_OF_MEMORY && !other);
  CHECK(ib_add_instance(buffer, &instance, NULL) == IB_BAD_ARGUMENT);
  CHECK(ib_add_instance(buffer, NULL, NULL) == IB_BAD_ARGUMENT);
  CHECK(ib_set_transform(buffer, 0, 9, 9, INFINITY) == IB_BAD_ARGUMENT);
  CHECK(ib_set_scale(buffer, 1, 1, 1, 1) == IB_BAD_INDEX);
  CHECK(ib_set_color(NULL, 0, 1, 1, 1, 1) == IB_BAD_ARGUMENT);
  CHECK(ib_get_instance(buffer, UINT32_MAX, &instance) == IB_BAD_INDEX);
  CHECK(ib_get_instance(buffer, 0, NULL) == IB_BAD_ARGUMENT);
  CHECK(ib_remove(buffer, 1) == IB_BAD_INDEX && ib_swap_remove(buffer, 1) == IB_BAD_INDEX);
  CHECK(ib_batch_update(buffer, NULL, 1) == IB_BAD_ARGUMENT);
  CHECK(ib_batch_update(buffer, &instance.x, UINT32_MAX) == IB_OUT_OF_MEMORY);
  CHECK(ib_to_bytes(buffer, too_few, sizeof too_few) == IB_BAD_ARGUMENT);
  CHECK(ib_draw_info(buffer, NULL) == IB_BAD_ARGUMENT);
  CHECK(ib_count(buffer) == 1 && ib_pack(buffer, NULL)[0] == 0);

  uint32_t floats = 1;
  CHECK(ib_count(NULL) == 0 && !ib_pack(NULL, &floats) && floats == 0);
  ib_clear(NULL);
  ib_free(NULL);
  ib_free(buffer);
}

void test_public_api(void) {
  test_edits();
  test_layout();
  test_refusals();
}
