/* What follows an instance about, but is not in its record. */
#include "../store/packed_columns.h"
#include "checks.h"

ib_status ib_id_at(ib_buffer *buffer, uint32_t index, uint64_t *id) {
  const ib_status status = id ? check_index(buffer, index) : IB_BAD_ARGUMENT;
  if (status != IB_OK) return status;
  const double given = ib_buffer_id_at(buffer, index);
  if (given > 0) *id = (uint64_t)given;
  return status_of(given > 0);
}

ib_status ib_index_of(const ib_buffer *buffer, uint64_t id, uint32_t *index) {
  if (!buffer || !index) return IB_BAD_ARGUMENT;
  const int32_t found = id >> 53 ? -1 : ib_buffer_index_of(buffer, (double)id);
  if (found < 0) return IB_NOT_FOUND;
  *index = (uint32_t)found;
  return IB_OK;
}

EXPORT ib_status ib_set_layers(ib_buffer *buffer, uint32_t index, uint32_t mask) {
  const ib_status status = mask <= ALL_LAYERS ? check_index(buffer, index) : IB_BAD_ARGUMENT;
  if (status != IB_OK || mask == store_layers(&buffer->store, index)) return status;
  record_store *store = &buffer->store;
  if (!ib_side_use(store, HIDDEN_LAYERS)) return IB_OUT_OF_MEMORY;
  store_hidden_layers(store)[index] = (uint8_t)~mask;
  changes_mark_moved(&store->changes, index);
  return IB_OK;
}

EXPORT ib_status ib_get_layers(const ib_buffer *buffer, uint32_t index, uint32_t *mask) {
  const ib_status status = mask ? check_index(buffer, index) : IB_BAD_ARGUMENT;
  if (status == IB_OK) *mask = store_layers(&buffer->store, index);
  return status;
}

EXPORT ib_status ib_set_kind(ib_buffer *buffer, uint32_t index, uint32_t kind) {
  const ib_status status = kind <= LAST_KIND ? check_index(buffer, index) : IB_BAD_ARGUMENT;
  if (status != IB_OK || kind == store_kind(&buffer->store, index)) return status;
  record_store *store = &buffer->store;
  if (!ib_side_use(store, KINDS)) return IB_OUT_OF_MEMORY;
  store_kinds(store)[index] = (uint16_t)kind;
  changes_mark_placed(&store->changes, index, 0);
  return IB_OK;
}

EXPORT ib_status ib_get_kind(const ib_buffer *buffer, uint32_t index, uint32_t *kind) {
  const ib_status status = kind ? check_index(buffer, index) : IB_BAD_ARGUMENT;
  if (status == IB_OK) *kind = store_kind(&buffer->store, index);
  return status;
}
