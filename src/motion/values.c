#include "values.h"

#include "../base/quaternion.h"
#include "../base/random.h"
#include "../store/packed_columns.h"

/* A side column takes no memory until some instance differs from the usual. */
static bool sets_side_column(const ib_value *value, uint32_t offset, uint32_t usual) {
  return value->field.offset == offset &&
         (value->min.integers[0] != usual || value->max.integers[0] != usual);
}

static bool value_is_valid(const ib_buffer *buffer, const ib_value *value) {
  const ib_field field = value->field;
  const bool whole = value->spread == IB_WHOLE_NUMBERS;
  if (field.offset == IB_LAYERS_OFFSET || field.offset == IB_KIND_OFFSET) {
    const uint32_t largest = field.offset == IB_KIND_OFFSET ? LAST_KIND : ALL_LAYERS;
    if (!whole || field.size != 1 || value->max.integers[0] > largest) return false;
  } else if (!field_fits(&buffer->store, field, 4) || (uint32_t)value->spread > IB_ANY_ROTATION ||
             (whole && field.offset < builtin_floats(buffer->rotated))) {
    return false;
  }
  if (value->spread == IB_ANY_ROTATION)
    return buffer->rotated && field.offset == ROTATION && field.size == 4;
  for (uint32_t k = 0; k < field.size; k++) {
    if (whole ? value->min.integers[k] > value->max.integers[k]
              : !isfinite(value->max.floats[k] - value->min.floats[k]))
      return false;
  }
  return true;
}

bool ib_values_are_valid(const ib_buffer *buffer, const ib_value *values, uint32_t count) {
  for (uint32_t k = 0; k < count; k++) {
    if (!values || !value_is_valid(buffer, &values[k])) return false;
  }
  return true;
}

bool ib_values_reserve(ib_buffer *buffer, uint32_t count, const ib_value *values,
                       uint32_t value_count) {
  record_store *store = &buffer->store;
  bool ready = count <= UINT32_MAX - store->count && ib_store_reserve(store, store->count + count);
  for (const ib_value *value = values; ready && value_count--; value++) {
    if (sets_side_column(value, IB_LAYERS_OFFSET, ALL_LAYERS))
      ready = ib_side_use(store, HIDDEN_LAYERS);
    if (sets_side_column(value, IB_KIND_OFFSET, 0)) ready = ib_side_use(store, KINDS);
  }
  return ready;
}

static void draw_integers(record_store *store, uint32_t index, const ib_value *value,
                          uint32_t key) {
  const uint32_t offset = value->field.offset;
  for (uint32_t k = 0; k < value->field.size; k++) {
    const uint64_t choices = (uint64_t)(value->max.integers[k] - value->min.integers[k]) + 1;
    const uint32_t bits = scramble(key + (offset + k) * GOLDEN_STEP);
    const uint32_t drawn = value->min.integers[k] + (uint32_t)(bits * choices >> 32);
    if (offset < IB_LAYERS_OFFSET) memcpy(store_record(store, index) + offset + k, &drawn, 4);
    else if (offset == IB_KIND_OFFSET && store_kinds(store))
      store_kinds(store)[index] = (uint16_t)drawn;
    else if (offset == IB_LAYERS_OFFSET && store_hidden_layers(store))
      store_hidden_layers(store)[index] = (uint8_t)~drawn;
  }
}

/* Shoemake's method: two circles, whose squared radii add up to 1. */
INLINE f32x4 any_rotation(f32x4 shares) {
  const f32x4 radii = sqrt4(abs4((f32x4){1, 1, 0, 0} - shares[0]));
  return radii * sine_of_turns(SHUFFLE(shares, shares, 1, 1, 2, 2) + (f32x4){0, 0.25F, 0, 0.25F});
}

INLINE f32x4 draw_floats(const ib_value *value, uint32_t key) {
  f32x4 shares = random_shares(key, value->field.offset);
  if (value->spread == IB_ANY_ROTATION) return any_rotation(shares);
  if (value->spread == IB_TOGETHER) shares = SHUFFLE(shares, shares, 0, 0, 0, 0);
  const f32x4 min = load4(value->min.floats);
  const f32x4 max = load4(value->max.floats);
  /* Rounding could pass the end of the range. */
  return max4(min4(min + shares * (max - min), max4(min, max)), min4(min, max));
}

void ib_values_draw(ib_buffer *buffer, uint32_t index, const ib_value *values, uint32_t count,
                    uint32_t key) {
  static const float blanks[2][MAX_STRIDE] = {{0, 0, 0, 1, 1, 1, 1, 1, 1, 1},
                                              {0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 1}};
  record_store *store = &buffer->store;
  float *record = store_record(store, index);
  copy_record(record, blanks[buffer->rotated], store->stride);
  bool turned = false;
  for (const ib_value *value = values; count--; value++) {
    if (value->spread == IB_WHOLE_NUMBERS) draw_integers(store, index, value, key);
    else store_some(record + value->field.offset, draw_floats(value, key), value->field.size);
    turned |= overlaps_rotation(buffer, value->field);
  }
  if (turned) store4(record + ROTATION, normalized(load4(record + ROTATION)));
}
