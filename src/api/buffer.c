#include "../spatial/matrices.h"
#include "../store/overwrite.h"
#include "../store/packed_columns.h"
#include "checks.h"

static bool all_finite(const float *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!isfinite(values[i])) return false;
  }
  return true;
}

EXPORT ib_status ib_new(const ib_options *options, ib_buffer **out) {
  const ib_options chosen = options ? *options : (ib_options){0};
  const uint32_t builtin = builtin_floats(chosen.rotation);
  if (!out || chosen.extra_floats > MAX_STRIDE - builtin) return IB_BAD_ARGUMENT;
  ib_buffer *buffer = ib_heap_zeroed(sizeof *buffer);
  if (!buffer) return IB_OUT_OF_MEMORY;
  buffer->store.stride = builtin + chosen.extra_floats;
  buffer->rotated = chosen.rotation;
  buffer->clock = NAN;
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
  ib_vector_release(&buffer->spilled);
  ib_vector_release(&buffer->spill_places);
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

uint32_t ib_count(const ib_buffer *buffer) { return buffer ? buffer->store.count : 0; }

ib_status ib_get_instance(const ib_buffer *buffer, uint32_t index, ib_instance *out) {
  const ib_status status = out ? check_index(buffer, index) : IB_BAD_ARGUMENT;
  if (status == IB_OK) memcpy(out, store_record(&buffer->store, index), sizeof *out);
  return status;
}

static ib_status set_field(ib_buffer *buffer, uint32_t index, uint32_t offset, const float *values,
                           uint32_t count) {
  const ib_status status = check_index(buffer, index);
  if (status != IB_OK) return status;
  if (!all_finite(values, count)) return IB_BAD_ARGUMENT;
  memmove(store_record(&buffer->store, index) + offset, values, count * sizeof *values);
  if (offset == COLOR || offset >= builtin_floats(buffer->rotated))
    changes_mark_one(&buffer->store.changes, index);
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

ib_status ib_set_rotation(ib_buffer *buffer, uint32_t index, float qx, float qy, float qz,
                          float qw) {
  if (!buffer || !buffer->rotated) return IB_BAD_ARGUMENT;
  float parts[4] = {qx, qy, qz, qw};
  double length = 0;
  for (int k = 0; k < 4; k++) length += (double)parts[k] * parts[k];
  length = sqrt(length);
  /* One that is as near as floats can be is kept bit for bit. Zero becomes NaN, which is refused.
   */
  for (int k = 0; k < 4 && fabs(length - 1) >= 0x1p-24; k++) parts[k] = (float)(parts[k] / length);
  return set_field(buffer, index, ROTATION, parts, 4);
}

ib_status ib_set_attribute(ib_buffer *buffer, uint32_t index, uint32_t first, const float *values,
                           uint32_t count) {
  if (!buffer || !values) return IB_BAD_ARGUMENT;
  const uint64_t offset = (uint64_t)builtin_floats(buffer->rotated) + first;
  return offset + count > buffer->store.stride
             ? IB_BAD_ARGUMENT
             : set_field(buffer, index, (uint32_t)offset, values, count);
}

ib_status ib_set_matrix(ib_buffer *buffer, uint32_t index, const float matrix[16]) {
  const ib_status status = matrix ? check_index(buffer, index) : IB_BAD_ARGUMENT;
  if (status != IB_OK) return status;
  float placement[PLACEMENT_FLOATS];
  if (ib_matrices_decompose(placement, matrix, 1, buffer->rotated)) return IB_BAD_ARGUMENT;
  if (buffer->rotated) set_field(buffer, index, ROTATION, placement + PLACEMENT_ROTATION, 4);
  return set_field(buffer, index, POSITION, placement, PLACEMENT_ROTATION);
}

EXPORT ib_status ib_get_matrix(const ib_buffer *buffer, uint32_t index, float out[16]) {
  const ib_status status = out ? check_index(buffer, index) : IB_BAD_ARGUMENT;
  if (status == IB_OK)
    ib_matrices_compose(out, store_record(&buffer->store, index), 1, 0, buffer->rotated);
  return status;
}

static ib_status check_range(const ib_buffer *buffer, uint32_t first, uint32_t count) {
  if (!buffer) return IB_BAD_ARGUMENT;
  return (uint64_t)first + count <= buffer->store.count ? IB_OK : IB_BAD_INDEX;
}

EXPORT ib_status ib_edit(ib_buffer *buffer, uint32_t first, uint32_t count, float **records) {
  const ib_status status = records ? check_range(buffer, first, count) : IB_BAD_ARGUMENT;
  if (status != IB_OK) return status;
  ib_changes_mark(&buffer->store.changes, first, count, true);
  *records = count ? store_record(&buffer->store, first) : NULL;
  return IB_OK;
}

EXPORT ib_status ib_remove_range(ib_buffer *buffer, uint32_t first, uint32_t count) {
  const ib_status status = check_range(buffer, first, count);
  if (status == IB_OK && count) ib_store_remove_range(&buffer->store, first, count);
  return status;
}

EXPORT ib_status ib_remove_many(ib_buffer *buffer, const uint32_t *indices, uint32_t count) {
  if (!buffer || (count && !indices)) return IB_BAD_ARGUMENT;
  for (uint32_t k = 0; k < count; k++) {
    if (indices[k] >= buffer->store.count) return IB_BAD_INDEX;
  }
  return status_of(ib_store_remove_many(&buffer->store, indices, count));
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

void ib_clear(ib_buffer *buffer) {
  if (buffer) ib_store_truncate(&buffer->store, 0);
}

ib_status ib_batch_update(ib_buffer *buffer, const float *records, uint32_t count) {
  if (!buffer || (count && !records)) return IB_BAD_ARGUMENT;
  record_store *store = &buffer->store;
  /* Records from this buffer fit in it already, so they are not moved before they are read. */
  const bool own = (uintptr_t)records - (uintptr_t)store->records <
                   (uint64_t)store->capacity * store_record_bytes(store);
  if (!(own ? ib_store_splice(store, 0, count) : ib_store_start_over(store, count)))
    return IB_OUT_OF_MEMORY;
  if (own) memmove(store->records, records, (size_t)count * store_record_bytes(store));
  else ib_store_overwrite(store, 0, count, 0, store->stride, records, store->stride, true);
  ib_side_drop(store, HIDDEN_LAYERS);
  ib_side_drop(store, KINDS);
  return IB_OK;
}

ib_status ib_to_bytes(const ib_buffer *buffer, uint8_t *out, uint32_t out_bytes) {
  if (!buffer) return IB_BAD_ARGUMENT;
  const uint32_t bytes = buffer->store.count * store_record_bytes(&buffer->store);
  if (!bytes) return IB_OK;
  if (!out || out_bytes < bytes) return IB_BAD_ARGUMENT;
  memcpy(out, buffer->store.records, bytes);
  return IB_OK;
}

ib_status ib_draw_info(const ib_buffer *buffer, ib_layout *out) {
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

ib_status ib_get_records(const ib_buffer *buffer, ib_records *out) {
  if (!buffer || !out) return IB_BAD_ARGUMENT;
  *out = ib_records_of(&buffer->store);
  return IB_OK;
}

EXPORT ib_status ib_set_clock(ib_buffer *buffer, double time) {
  if (!buffer || !isfinite(time)) return IB_BAD_ARGUMENT;
  buffer->clock = time;
  return IB_OK;
}

EXPORT double ib_clock(const ib_buffer *buffer) { return buffer ? buffer->clock : NAN; }

EXPORT ib_status ib_sort_spatially(ib_buffer *buffer) {
  return buffer ? status_of(ib_buffer_sort(buffer)) : IB_BAD_ARGUMENT;
}

EXPORT ib_status ib_resize(ib_buffer *buffer, uint32_t count) {
  if (!buffer) return IB_BAD_ARGUMENT;
  record_store *store = &buffer->store;
  const uint32_t kept = least_of(count, store->count);
  if (!ib_store_splice(store, kept, count - kept)) return IB_OUT_OF_MEMORY;
  float blank[MAX_STRIDE] = {0, 0, 0, 1, 1, 1, 1, 1, 1, 1};
  if (buffer->rotated) blank[ROTATION + 3] = 1;
  for (uint32_t index = kept; index < count; index++)
    copy_record(store_record(store, index), blank, store->stride);
  return IB_OK;
}
