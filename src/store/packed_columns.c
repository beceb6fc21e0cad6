#include "packed_columns.h"

#include "../base/simd.h"

EXPORT bool ib_side_use(record_store *store, side_column column) {
  return ib_columns_use(&store->columns, column, store->capacity);
}

/* Layers are stored inverted, so that zeros mean all of them. */
static void invert_if_layers(side_column column, uint8_t *values, uint32_t count) {
  for (uint32_t i = 0; column == HIDDEN_LAYERS && i < count; i++) values[i] ^= ALL_LAYERS;
}

EXPORT void ib_side_write(record_store *store, side_column column, uint32_t first, uint32_t count,
                          const uint8_t *values) {
  ASSERT(first + count <= store->count && (!count || store->columns.of[column]));
  const uint32_t width = column_bytes[column];
  const uint8_t inversion = column == HIDDEN_LAYERS ? ALL_LAYERS : 0;
  uint8_t *own = column_value(&store->columns, (int)column, first);
  for (uint32_t index = first, stop = 0; index < first + count; index = stop) {
    stop = block_end(index, first + count);
    const uint32_t bytes = (stop - index) * width;
    uint32_t changed = 0; /* for layers, a bit for each record from `index` on */
    uint32_t at = 0;
    for (; at + 16 <= bytes; at += 16) {
      const v128_t fresh =
          values ? wasm_v128_load(values + at) ^ wasm_u8x16_splat(inversion) : (v128_t){0};
      changed |= (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_ne(fresh, wasm_v128_load(own + at)))
                 << at % 32;
      wasm_v128_store(own + at, fresh);
    }
    for (; at < bytes; at++) {
      const uint8_t fresh = values ? values[at] ^ inversion : 0;
      changed |= (uint32_t)(own[at] != fresh) << at % 32;
      own[at] = fresh;
    }
    own += bytes;
    if (values) values += bytes;
    if (changed)
      changes_mark_placed(&store->changes, index, inversion ? changed << index % BLOCK_SIZE : 0);
  }
}

EXPORT void ib_side_drop(record_store *store, side_column column) {
  if (!store->columns.of[column]) return;
  ib_side_write(store, column, 0, store->count, NULL);
  ib_columns_stop_using(&store->columns, column);
}

EXPORT void ib_side_read(const record_store *store, side_column column, uint32_t first,
                         uint32_t count, uint8_t *values) {
  ASSERT(first + count <= store->count);
  const uint32_t bytes = count * column_bytes[column];
  if (store->columns.of[column])
    memcpy(values, column_value(&store->columns, (int)column, first), bytes);
  else memset(values, 0, bytes);
  invert_if_layers(column, values, count);
}
