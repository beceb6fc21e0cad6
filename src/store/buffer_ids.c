#include "buffer.h"

EXPORT double ib_buffer_id_at(ib_buffer *buffer, uint32_t index) {
  ASSERT(index < buffer->store.count);
  record_store *store = &buffer->store;
  if (!store_id_slots(store) || store_id_slots(store)[index] == NO_SLOT) {
    if (!ib_store_reserve_ids(store, 1)) return 0;
    ib_ids_acquire(&store->ids, store_id_slots(store), index);
  }
  return ib_ids_encode(&store->ids, store_id_slots(store)[index]);
}

EXPORT int32_t ib_buffer_index_of(const ib_buffer *buffer, double id) {
  const record_store *store = &buffer->store;
  return ib_ids_find(&store->ids, store_id_slots(store), id, store->count);
}
