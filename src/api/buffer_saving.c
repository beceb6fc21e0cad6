#include "../store/packed_columns.h"
#include "saved_bytes.h"

#include <stdio.h>

/* What JavaScript would refuse, with a space on each side of each. */
static const char TAKEN_NAMES[] =
    " x y z sx sy sz r g b a qx qy qz qw position scale color rotation matrix constructor "
    "hasOwnProperty "
    "isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf __proto__ __defineGetter__ "
    "__defineSetter__ __lookupGetter__ __lookupSetter__ ";
static const char NAME_LETTERS[] =
    "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

static bool is_free_name(const char *name) {
  if (!name || *name <= '9' || name[strspn(name, NAME_LETTERS)]) return false;
  for (const char *found = strstr(TAKEN_NAMES, name); found; found = strstr(found + 1, name)) {
    if (found[-1] == ' ' && found[strlen(name)] == ' ') return false;
  }
  return true;
}

static bool attributes_fit(const ib_buffer *buffer, const ib_attribute *attributes,
                           uint32_t count) {
  uint32_t stride = builtin_floats(buffer->rotated);
  if (count > MAX_STRIDE || (count && !attributes)) return false;
  for (uint32_t k = 0; k < count; k++) {
    if (!is_free_name(attributes[k].name) || attributes[k].size < 1 || attributes[k].size > 4)
      return false;
    for (uint32_t earlier = 0; earlier < k; earlier++) {
      if (!strcmp(attributes[earlier].name, attributes[k].name)) return false;
    }
    stride += attributes[k].size;
  }
  return stride == buffer->store.stride;
}

/* Writes their JSON, unless `out` is null, and returns its length. */
static uint32_t write_attributes(const ib_attribute *attributes, uint32_t count, char *out) {
  uint32_t length = 1;
  for (const ib_attribute *each = attributes; count--; each++) {
    length += (uint32_t)snprintf(out ? out + length : NULL, out ? strlen(each->name) + 64 : 0,
                                 "%s{\"name\":\"%s\",\"size\":%u,\"type\":\"%s\"}",
                                 each == attributes ? "" : ",", each->name, each->size,
                                 each->integer ? "uint32" : "float32");
  }
  if (out) {
    out[0] = '[';
    out[length] = ']';
  }
  return length + 1;
}

ib_status ib_serialize(const ib_buffer *buffer, const ib_attribute *attributes,
                       uint32_t attribute_count, ib_bytes *out) {
  if (!buffer || !out || !attributes_fit(buffer, attributes, attribute_count))
    return IB_BAD_ARGUMENT;
  const record_store *store = &buffer->store;
  saved_header header;
  saved_sections at;
  ib_saved_describe(buffer, write_attributes(attributes, attribute_count, NULL), &header);
  ib_saved_locate(&header, header.length, &at);
  uint8_t *bytes = ib_heap_zeroed(header.length);
  if (!bytes) return IB_OUT_OF_MEMORY;

  write_attributes(attributes, attribute_count, (char *)bytes + at.attributes);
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

static bool load_side_column(record_store *store, side_column column, const uint8_t *values) {
  if (!store->count) return true;
  if (!ib_side_use(store, column)) return false;
  ib_side_write(store, column, 0, store->count, values);
  return true;
}

static saved_fault load_sections(record_store *store, const uint8_t *bytes,
                                 const saved_header *header, const saved_sections *at) {
  if (!ib_store_splice(store, 0, header->count) ||
      (header->flags & SAVED_LAYERS &&
       !load_side_column(store, HIDDEN_LAYERS, bytes + at->layers)) ||
      (header->flags & SAVED_KINDS && !load_side_column(store, KINDS, bytes + at->kinds)))
    return SAVED_OUT_OF_MEMORY;
  if (header->count)
    memcpy(store->records, bytes + at->records, header->count * store_record_bytes(store));
  id_slot *ids = aligned_copy(bytes + at->ids, at->kinds - at->ids);
  const saved_fault fault =
      ids ? ib_saved_read_ids(store, ids, header->id_count) : SAVED_OUT_OF_MEMORY;
  ib_heap_free(ids);
  return fault;
}

ib_status ib_deserialize(const uint8_t *bytes, uint32_t length, ib_buffer **out) {
  if (!bytes || !out) return IB_BAD_ARGUMENT;
  saved_header header = {0};
  saved_sections at;
  memcpy(&header, bytes, least_of(length, sizeof header));
  ib_status status = status_of_fault(ib_saved_locate(&header, length, &at));
  if (status != IB_OK) return status;
  if (checksum_of_saved(bytes, length) != header.checksum) return IB_ALTERED;

  const bool rotated = header.flags & SAVED_ROTATION;
  ib_buffer *buffer = NULL;
  status = ib_new(&(ib_options){header.count, rotated, header.stride - builtin_floats(rotated)},
                  &buffer);
  if (status == IB_OK) status = status_of_fault(load_sections(&buffer->store, bytes, &header, &at));
  if (status == IB_OK) *out = buffer;
  else ib_free(buffer);
  return status;
}
