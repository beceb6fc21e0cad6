#include "../store/overwrite.h"
#include "../store/packed_columns.h"
#include "attribute_names.h"
#include "saved_bytes.h"

static bool attributes_fit(const ib_buffer *buffer, const ib_attribute *attributes,
                           uint32_t count) {
  uint32_t stride = builtin_floats(buffer->rotated);
  if (count > MAX_STRIDE || (count && !attributes)) return false;
  for (uint32_t k = 0; k < count; k++) {
    if (attributes[k].size < 1 || attributes[k].size > 4) return false;
    stride += attributes[k].size;
  }
  return stride == buffer->store.stride && ib_names_are_valid(attributes, count);
}

ib_status ib_serialize(const ib_buffer *buffer, const ib_attribute *attributes,
                       uint32_t attribute_count, ib_bytes *out) {
  if (!buffer || !out || !attributes_fit(buffer, attributes, attribute_count))
    return IB_BAD_ARGUMENT;
  const record_store *store = &buffer->store;
  saved_header header;
  saved_sections at;
  ib_saved_describe(buffer, ib_write_attributes(attributes, attribute_count, NULL), &header);
  ib_saved_locate(&header, header.length, &at);
  uint8_t *bytes = ib_heap_zeroed(header.length);
  if (!bytes) return IB_OUT_OF_MEMORY;

  ib_write_attributes(attributes, attribute_count, (char *)bytes + at.attributes);
  ib_to_bytes(buffer, bytes + at.records, at.layers - at.records);
  if (header.flags & SAVED_LAYERS)
    ib_side_read(store, HIDDEN_LAYERS, 0, store->count, bytes + at.layers);
  if (header.flags & SAVED_KINDS) ib_side_read(store, KINDS, 0, store->count, bytes + at.kinds);
  ib_saved_write_ids(store, 0, header.id_count, (id_slot *)(bytes + at.ids));
  saved_header *placed = memcpy(bytes, &header, sizeof header);
  placed->checksum = checksum_of_saved(bytes, header.length);
  *out = (ib_bytes){bytes, header.length};
  return IB_OK;
}

/* Bytes that have passed every check. */
typedef struct saved_buffer {
  const uint8_t *bytes;
  saved_header header;
  saved_sections at;
} saved_buffer;

/* A copy, because the caller's bytes may lie at any address. */
static id_slot saved_id(const saved_buffer *saved, uint32_t number) {
  id_slot id;
  memcpy(&id, saved->bytes + saved->at.ids + number * sizeof id, sizeof id);
  return id;
}

static ib_status check_saved_buffer(const uint8_t *bytes, uint32_t length, saved_buffer *saved) {
  *saved = (saved_buffer){.bytes = bytes};
  const saved_header *header = memcpy(&saved->header, bytes, least_of(length, sizeof *header));
  const ib_status status = status_of_fault(ib_saved_locate(header, length, &saved->at));
  if (status != IB_OK) return status;
  if (checksum_of_saved(bytes, length) != header->checksum) return IB_ALTERED;

  uint8_t *named = ib_heap_zeroed(header->count / 8 + 1);
  if (!named) return IB_OUT_OF_MEMORY;
  bool sound = true;
  for (uint32_t number = 0; sound && number < header->id_count; number++) {
    const id_slot id = saved_id(saved, number);
    sound = ib_saved_check_ids(&id, 1, header->count, named);
  }
  ib_heap_free(named);
  return sound ? IB_OK : IB_ALTERED;
}

static ib_status load_saved_buffer(record_store *store, const saved_buffer *saved) {
  const saved_header *header = &saved->header;
  const uint32_t count = header->count;
  if (!ib_saved_start_loading(store, count, header->flags, header->id_count))
    return IB_OUT_OF_MEMORY;
  ib_store_overwrite(store, 0, count, 0, store->stride, saved->bytes + saved->at.records,
                     store->stride, true);
  if (header->flags & SAVED_LAYERS)
    ib_side_write(store, HIDDEN_LAYERS, 0, count, saved->bytes + saved->at.layers);
  if (header->flags & SAVED_KINDS)
    ib_side_write(store, KINDS, 0, count, saved->bytes + saved->at.kinds);
  for (uint32_t number = 0; number < header->id_count; number++) {
    const id_slot id = saved_id(saved, number);
    ib_saved_read_ids(store, &id, 1);
  }
  return IB_OK;
}

ib_status ib_deserialize(const uint8_t *bytes, uint32_t length, ib_buffer **out) {
  saved_buffer saved;
  ib_status status = bytes && out ? check_saved_buffer(bytes, length, &saved) : IB_BAD_ARGUMENT;
  if (status != IB_OK) return status;
  const bool rotated = saved.header.flags & SAVED_ROTATION;
  ib_buffer *buffer = NULL;
  status =
      ib_new(&(ib_options){0, rotated, saved.header.stride - builtin_floats(rotated)}, &buffer);
  if (status == IB_OK) status = load_saved_buffer(&buffer->store, &saved);
  if (status == IB_OK) *out = buffer;
  else ib_free(buffer);
  return status;
}

ib_status ib_restore(ib_buffer *buffer, const uint8_t *bytes, uint32_t length) {
  saved_buffer saved;
  const ib_status status =
      buffer && bytes ? check_saved_buffer(bytes, length, &saved) : IB_BAD_ARGUMENT;
  if (status != IB_OK) return status;
  const bool rotated = saved.header.flags & SAVED_ROTATION;
  if (rotated != buffer->rotated || saved.header.stride != buffer->store.stride)
    return IB_BAD_ARGUMENT;
  return load_saved_buffer(&buffer->store, &saved);
}
