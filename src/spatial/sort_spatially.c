#include "../store/buffer.h"
#include "spatial_order.h"

bool ib_buffer_sort(ib_buffer *buffer) {
  record_store *store = &buffer->store;
  if (!store->count) return true;
  spatial_order order;
  if (!ib_spatial_order(&order, store, buffer->rotated)) return false;
  float *records = ib_store_new_records(store);
  if (records) {
    /* Each index is written no later in the block than the entry that it is read from. */
    uint32_t *indices = (uint32_t *)order.entries;
    uint32_t count = 0;
    for (; count < order.count; count++) indices[count] = order.entries[count].index;
    for (uint32_t index = 0; count < store->count; index++) {
      if (!record_is_valid(store_record(store, index), buffer->rotated)) indices[count++] = index;
    }
    ib_store_permute(store, indices, records);
    ib_index_reset(&buffer->index);
  }
  ib_heap_free(order.entries);
  return records;
}
