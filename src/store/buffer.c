#include "buffer.h"

#include "../base/linkage.h"

static bool all_finite(const float *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!isfinite(values[i])) return false;
  }
  return true;
}

static ib_status check_index(const ib_buffer *buffer, uint32_t index) {
  if (!buffer) return IB_BAD_ARGUMENT;
  return index < buffer->store.count ? IB_OK : IB_BAD_INDEX;
}

static uint32_t builtin_floats(bool rotated) { return rotated ? ROTATION + 4 : BASE_STRIDE; }

EXPORT ib_status ib_new(const ib_options *options, ib_buffer **out) {
  const ib_options chosen = options ? *options : (ib_options){0};
  const uint32_t builtin = builtin_floats(chosen.rotation);
  if (!out || chosen.extra_floats > MAX_STRIDE - builtin) return IB_BAD_ARGUMENT;
  ib_buffer *buffer = ib_heap_zeroed(sizeof *buffer);
  if (!buffer) return IB_OUT_OF_MEMORY;
  buffer->store.stride = builtin + chosen.extra_floats;
  buffer->rotated = chosen.rotation;
  if (!ib_store_reserve(&buffer->store, chosen.capacity)) {
    ib_free(buffer);
    return IB_OUT_OF_MEMORY;
  }
  *out = buffer;
  return IB_OK;
}

EXPORT void ib_free(ib_buffer *buffer) {
  if (!buffer) return;
  ib_store_release(&buffer->store);
  ib_index_reset(&buffer->index);
  ib_heap_free(buffer);
}

EXPORT ib_status ib_add_instance(ib_buffer *buffer, const ib_instance *instance, uint32_t *index) {
  if (!buffer || !instance) return IB_BAD_ARGUMENT;
  /* Copied first, because growing may move what `instance` points at. */
  float record[MAX_STRIDE] = {0};
  memcpy(record, instance, sizeof *instance);
  if (!all_finite(record, BASE_STRIDE)) return IB_BAD_ARGUMENT;
  if (buffer->rotated) record[ROTATION + 3] = 1;

  record_store *store = &buffer->store;
  const uint32_t last = store->count;
  if (!ib_store_splice(store, last, 1)) return IB_OUT_OF_MEMORY;
  memcpy(store_record(store, last), record, store_record_bytes(store));
  if (index) *index = last;
  return IB_OK;
}

EXPORT uint32_t ib_count(const ib_buffer *buffer) { return buffer ? buffer->store.count : 0; }

EXPORT ib_status ib_get_instance(const ib_buffer *buffer, uint32_t index, ib_instance *out) {
  const ib_status status = out ? check_index(buffer, index) : IB_BAD_ARGUMENT;
  if (status == IB_OK) memcpy(out, store_record(&buffer->store, index), sizeof *out);
  return status;
}

static ib_status set_field(ib_buffer *buffer, uint32_t index, uint32_t offset, const float *values,
                           uint32_t count) {
  const ib_status status = check_index(buffer, index);
  if (status != IB_OK) return status;
  if (!all_finite(values, count)) return IB_BAD_ARGUMENT;
  memcpy(store_record(&buffer->store, index) + offset, values, count * sizeof *values);
  if (offset == COLOR) changes_mark_one(&buffer->store.changes, index);
  else changes_mark_moved(&buffer->store.changes, index);
  return IB_OK;
}

EXPORT ib_status ib_set_transform(ib_buffer *buffer, uint32_t index, float x, float y, float z) {
  return set_field(buffer, index, POSITION, (float[]){x, y, z}, 3);
}

EXPORT ib_status ib_set_scale(ib_buffer *buffer, uint32_t index, float sx, float sy, float sz) {
  return set_field(buffer, index, SCALE, (float[]){sx, sy, sz}, 3);
}

EXPORT ib_status ib_set_color(ib_buffer *buffer, uint32_t index, float r, float g, float b,
                              float a) {
  return set_field(buffer, index, COLOR, (float[]){r, g, b, a}, 4);
}

EXPORT ib_status ib_remove(ib_buffer *buffer, uint32_t index) {
  const ib_status status = check_index(buffer, index);
  if (status == IB_OK) ib_store_remove_range(&buffer->store, index, 1);
  return status;
}

EXPORT ib_status ib_swap_remove(ib_buffer *buffer, uint32_t index) {
  const ib_status status = check_index(buffer, index);
  if (status == IB_OK) ib_store_swap_remove(&buffer->store, index);
  return status;
}

EXPORT void ib_clear(ib_buffer *buffer) {
  if (buffer) ib_store_truncate(&buffer->store, 0);
}

EXPORT ib_status ib_batch_update(ib_buffer *buffer, const float *records, uint32_t count) {
  if (!buffer || (count && !records)) return IB_BAD_ARGUMENT;
  /* Records from this buffer fit in it already, so they are not moved before they are read. */
  record_store *store = &buffer->store;
  if (!ib_store_splice(store, 0, count)) return IB_OUT_OF_MEMORY;
  if (count) memmove(store->records, records, (size_t)count * store_record_bytes(store));
  return IB_OK;
}

EXPORT ib_status ib_to_bytes(const ib_buffer *buffer, uint8_t *out, uint32_t out_bytes) {
  if (!buffer) return IB_BAD_ARGUMENT;
  const uint32_t bytes = buffer->store.count * store_record_bytes(&buffer->store);
  if (!bytes) return IB_OK;
  if (!out || out_bytes < bytes) return IB_BAD_ARGUMENT;
  memcpy(out, buffer->store.records, bytes);
  return IB_OK;
}

EXPORT ib_status ib_draw_info(const ib_buffer *buffer, ib_layout *out) {
  if (!buffer || !out) return IB_BAD_ARGUMENT;
  const uint32_t stride = store_record_bytes(&buffer->store);
  const uint32_t builtin_bytes = builtin_floats(buffer->rotated) * sizeof(float);
  *out = (ib_layout){
      .stride = stride,
      .count = buffer->store.count,
      .total_bytes = buffer->store.count * stride,
      .position_offset = POSITION * sizeof(float),
      .scale_offset = SCALE * sizeof(float),
      .color_offset = COLOR * sizeof(float),
      .rotation_offset = buffer->rotated ? ROTATION * sizeof(float) : 0,
      .extra_offset = stride > builtin_bytes ? builtin_bytes : 0,
  };
  return IB_OK;
}

EXPORT const float *ib_pack(const ib_buffer *buffer, uint32_t *float_count) {
  if (float_count) *float_count = buffer ? buffer->store.count * buffer->store.stride : 0;
  return buffer ? buffer->store.records : NULL;
}

EXPORT bool ib_resize(ib_buffer *buffer, uint32_t count) {
  record_store *store = &buffer->store;
  const uint32_t kept = least_of(count, store->count);
  if (!ib_store_splice(store, kept, count - kept)) return false;
  float blank[MAX_STRIDE] = {0, 0, 0, 1, 1, 1, 1, 1, 1, 1};
  if (buffer->rotated) blank[ROTATION + 3] = 1;
  for (uint32_t index = kept; index < count; index++)
    copy_record(store_record(store, index), blank, store->stride);
  return true;
}

EXPORT double ib_id_at(ib_buffer *buffer, uint32_t index) {
  record_store *store = &buffer->store;
  if (!store_id_slots(store) || store_id_slots(store)[index] == NO_SLOT) {
    if (!ib_store_reserve_ids(store, 1)) return 0;
    ib_ids_acquire(&store->ids, store_id_slots(store), index);
  }
  return ib_ids_encode(&store->ids, store_id_slots(store)[index]);
}

EXPORT int32_t ib_index_of(const ib_buffer *buffer, double id) {
  const record_store *store = &buffer->store;
  return ib_ids_find(&store->ids, store_id_slots(store), id, store->count);
}

EXPORT bool ib_set_layers(ib_buffer *buffer, uint32_t index, uint32_t mask) {
  record_store *store = &buffer->store;
  if (mask == store_layers(store, index)) return true;
  if (!ib_columns_use(&store->columns, HIDDEN_LAYERS, store->capacity)) return false;
  store_hidden_layers(store)[index] = (uint8_t)~mask;
  changes_mark_moved(&store->changes, index);
  return true;
}

EXPORT uint32_t ib_get_layers(const ib_buffer *buffer, uint32_t index) {
  return store_layers(&buffer->store, index);
}

EXPORT bool ib_set_kind(ib_buffer *buffer, uint32_t index, uint32_t kind) {
  record_store *store = &buffer->store;
  if (kind == store_kind(store, index)) return true;
  if (!ib_columns_use(&store->columns, KINDS, store->capacity)) return false;
  store_kinds(store)[index] = (uint16_t)kind;
  changes_mark_one(&store->changes, index);
  return true;
}

EXPORT uint32_t ib_get_kind(const ib_buffer *buffer, uint32_t index) {
  return store_kind(&buffer->store, index);
}
