#include "packed_columns.h"

EXPORT bool ib_side_use(record_store *store, side_column column) {
  return ib_columns_use(&store->columns, column, store->capacity);
}

/* Layers are stored inverted, so that zeros mean all of them. */
static void invert_if_layers(side_column column, uint8_t *values, uint32_t count) {
  for (uint32_t i = 0; column == HIDDEN_LAYERS && i < count; i++) values[i] ^= ALL_LAYERS;
}

EXPORT void ib_side_write(record_store *store, side_column column, uint32_t first, uint32_t count,
                          const uint8_t *values) {
  uint8_t *own = column_value(&store->columns, (int)column, first);
  invert_if_layers(column, memcpy(own, values, count * column_bytes[column]), count);
}

EXPORT void ib_side_read(const record_store *store, side_column column, uint32_t first,
                         uint32_t count, uint8_t *values) {
  const uint32_t bytes = count * column_bytes[column];
  if (store->columns.of[column])
    memcpy(values, column_value(&store->columns, (int)column, first), bytes);
  else memset(values, 0, bytes);
  invert_if_layers(column, values, count);
}
