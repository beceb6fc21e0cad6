/* Copies between records and packed columns. The host has checked the arguments, and marks what it
 * writes as changed. */
#include "../store/store.h"

/* Copies `size` words from each of `count` rows. The strides are in words. */
EXPORT void ib_copy_strided(float *to, uint32_t to_stride, const float *from, uint32_t from_stride,
                            uint32_t size, uint32_t count) {
  for (; count--; to += to_stride, from += from_stride) copy_record(to, from, size);
}

/* False when out of memory. */
EXPORT bool ib_use_layers(record_store *store) {
  return ib_columns_use(&store->columns, HIDDEN_LAYERS, store->capacity);
}

/* The layers must be in use. */
EXPORT void ib_write_layers(record_store *store, uint32_t first, uint32_t count,
                            const uint8_t *layers) {
  uint8_t *hidden = store_hidden_layers(store) + first;
  for (uint32_t i = 0; i < count; i++) hidden[i] = (uint8_t)~layers[i];
}

EXPORT void ib_read_layers(const record_store *store, uint32_t first, uint32_t count,
                           uint8_t *layers) {
  for (uint32_t i = 0; i < count; i++) layers[i] = store_layers(store, first + i);
}
