/* Saving to and loading from memory, by way of a writer and a reader. */
#include "attribute_names.h"
#include "checks.h"

static void read_memory(void *bytes, uint32_t offset, void *to, uint32_t count) {
  memcpy(to, (const uint8_t *)bytes + offset, count);
}

static ib_reader reader_of(const uint8_t *bytes, uint32_t length) {
  return (ib_reader){bytes ? read_memory : NULL, (void *)bytes, length};
}

/* These three take an ib_bytes. */
static void write_memory(void *user, uint32_t offset, const void *from, uint32_t count) {
  memcpy(((ib_bytes *)user)->items + offset, from, count);
}

static bool allocate_memory(void *user, uint32_t length) {
  uint8_t *items = ib_heap_resize(NULL, length);
  if (items) *(ib_bytes *)user = (ib_bytes){items, length};
  return items;
}

static bool fit_in_memory(void *user, uint32_t length) {
  ib_bytes *room = user;
  const bool fits = room->items && length <= room->count;
  room->count = length;
  return fits;
}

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
  char *json = ib_heap_resize(NULL, ib_write_attributes(attributes, attribute_count, NULL));
  if (!json) return IB_OUT_OF_MEMORY;
  const ib_status status =
      ib_serialize_to(buffer, json, ib_write_attributes(attributes, attribute_count, json),
                      &(ib_writer){allocate_memory, write_memory, out});
  ib_heap_free(json);
  return status;
}

ib_status ib_restore(ib_buffer *buffer, const uint8_t *bytes, uint32_t length) {
  const ib_reader reader = reader_of(bytes, length);
  return ib_restore_from(buffer, &reader);
}

ib_status ib_deserialize(const uint8_t *bytes, uint32_t length, ib_buffer **out) {
  const ib_reader reader = reader_of(bytes, length);
  ib_saved_layout layout;
  ib_buffer *buffer = NULL;
  ib_status status = out ? ib_read_layout(&reader, &layout) : IB_BAD_ARGUMENT;
  if (status == IB_OK) status = ib_new(&layout.options, &buffer);
  if (status == IB_OK) status = ib_restore_from(buffer, &reader);
  if (status == IB_OK) *out = buffer;
  else ib_free(buffer);
  return status;
}

ib_status ib_grid_serialize(const ib_grid *grid, ib_bytes *out) {
  if (!out) return IB_BAD_ARGUMENT;
  return ib_grid_serialize_to(grid, &(ib_writer){allocate_memory, write_memory, out});
}

ib_status ib_grid_serialize_into(const ib_grid *grid, uint8_t *bytes, uint32_t capacity,
                                 uint32_t *length) {
  if (!grid || !length) return IB_BAD_ARGUMENT;
  ib_bytes room = {.count = capacity};
  room.items = bytes;
  const ib_status status =
      ib_grid_serialize_to(grid, &(ib_writer){fit_in_memory, write_memory, &room});
  *length = room.count;
  return status == IB_OK || !bytes ? IB_OK : IB_BAD_ARGUMENT;
}

ib_status ib_grid_deserialize_within(const uint8_t *bytes, uint32_t length, uint64_t max_bytes,
                                     ib_grid **out) {
  const ib_reader reader = reader_of(bytes, length);
  return ib_grid_deserialize_from(&reader, (double)max_bytes, out);
}

ib_status ib_grid_deserialize(const uint8_t *bytes, uint32_t length, ib_grid **out) {
  return ib_grid_deserialize_within(bytes, length, UINT64_MAX, out);
}
