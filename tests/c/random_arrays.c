#include "check.h"
#include "validate.h"

enum { MOST = 400 };

/* Each element's last float holds its slot, to show that records follow their elements. */
static void run(uint32_t steps, uint32_t stride) {
  ib_heap_fail_after(-1, 0);
  float_array *array = ib_array_new(stride, 0);
  uint32_t slots[MOST];
  uint32_t live = 0;
  for (uint32_t step = 0; step < steps; step++) {
    maybe_fail_soon();
    for (uint32_t left = random_below(30); left && live < MOST; left--) {
      const uint32_t slot = ib_array_alloc_element(array);
      if (slot == NO_SLOT) continue;
      array->store.records[ib_array_offset(array, slot) + stride - 1] = (float)slot;
      slots[live++] = slot;
    }
    for (uint32_t left = random_below(25); left && live; left--) {
      const uint32_t place = random_below(live);
      ib_array_free_element(array, slots[place]);
      slots[place] = slots[--live];
    }
    if (!random_below(3)) ib_array_pack(array);
    if (!random_below(5) && ib_array_sort(array, stride - 1, true)) {
      for (uint32_t i = 1; i < live; i++) {
        CHECK(store_id_slots(&array->store)[i - 1] < store_id_slots(&array->store)[i]);
      }
    }
    validate_array(array);
    CHECK(ib_array_used(array) == live);
    for (uint32_t i = 0; i < live; i++) {
      CHECK(array->store.records[ib_array_offset(array, slots[i]) + stride - 1] == (float)slots[i]);
    }
  }
  ib_array_free(array);
}

void test_float_arrays(uint32_t steps) {
  for (uint32_t stride = 1; stride <= 18; stride++) run(steps / 18, stride);
}
