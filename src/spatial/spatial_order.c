/* Morton order: neighbours in space become neighbours in memory, so the index's boxes are tight. */
#include "../base/linkage.h"
#include "../store/buffer.h"

/* Ten bits an axis, and a little less so that the far side is in the last cell. */
#define CELLS_AN_AXIS 1023.5F

/* Puts two zeros between each of ten bits. */
INLINE i32x4 spread_bits(i32x4 bits) {
  bits = (bits | bits << 16) & 0x030000ff;
  bits = (bits | bits << 8) & 0x0300f00f;
  bits = (bits | bits << 4) & 0x030c30c3;
  return (bits | bits << 2) & 0x09249249;
}

/* Halved, so that the difference of any two is finite. */
INLINE f32x4 half_position(const record_store *store, sort_item item) {
  return load4(store_record(store, item.index) + POSITION) * 0.5F;
}

static bool morton_keys(const void *context, sort_item *items, void *scratch, uint32_t count) {
  (void)scratch;
  const record_store store = *(const record_store *)context;
  f32x4 low = splat(INFINITY);
  f32x4 high = -low;
  for (uint32_t i = 0; i < count; i++) {
    low = min4(low, half_position(&store, items[i]));
    high = max4(high, half_position(&store, items[i]));
  }

  /* Cells are cubes, so that a flat world is not cut into sheets. */
  const f32x4 size = high - low;
  const double longest = greater(size[0], greater(size[1], size[2]));
  if (longest == 0) return false;
  const f32x4 side = splat(longest);
  for (uint32_t i = 0; i < count; i++) {
    const f32x4 cell = (half_position(&store, items[i]) - low) / side * CELLS_AN_AXIS;
    const i32x4 bits = spread_bits((i32x4)wasm_i32x4_trunc_sat_f32x4((v128_t)cell) & 1023);
    items[i].key = (uint32_t)(bits[0] | bits[2] << 1 | bits[1] << 2);
  }
  return true;
}

static void morton_order(const void *context, sort_item *order, sort_item *scratch) {
  const ib_buffer *buffer = context;
  const record_store *store = &buffer->store;
  uint32_t valid = 0;
  uint32_t invalid = 0;
  for (uint32_t i = 0; i < store->count; i++) {
    if (record_is_valid(store_record(store, i), buffer->rotated)) order[valid++].index = i;
    else scratch[invalid++].index = i;
  }
  memcpy(order + valid, scratch, invalid * sizeof *order);
  /* The order among fewer records than fill a block would hardly change any box. */
  ib_sort_refining(order, scratch, valid, morton_keys, store, BLOCK_SIZE / 2);
}

EXPORT bool ib_sort_spatially(ib_buffer *buffer) {
  return ib_store_reorder(&buffer->store, morton_order, buffer);
}
