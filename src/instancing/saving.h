/* Bytes that describe themselves: the same as JavaScript's serialize() writes and deserialize()
 * reads. */
#ifndef IB_PUBLIC_SAVING_H
#define IB_PUBLIC_SAVING_H

#include "grid.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The caller gives `items` back with ib_release. */
typedef struct ib_bytes {
  uint8_t *items;
  uint32_t count;
} ib_bytes;

/* How JavaScript is to see some of a record's extra floats. */
typedef struct ib_attribute {
  /* As in JavaScript: any UTF-8 text that is not empty, and that no other field has, nor every
   * JavaScript object. Names that are whole numbers come first, ascending. */
  const char *name;
  uint32_t size; /* 1 to 4 */
  bool integer;
} ib_attribute;

/* Records, layers, kinds, ids, the clock and all playback. The attributes must add up to the
 * buffer's extra floats. */
ib_status ib_serialize(const ib_buffer *buffer, const ib_attribute *attributes,
                       uint32_t attribute_count, ib_bytes *out);
/* The attributes become extra floats, in their order. */
ib_status ib_deserialize(const uint8_t *bytes, uint32_t length, ib_buffer **out);
/* The same into a buffer that exists, so that its lists and occluders live on. It must have the
 * saved rotation and stride. Only records that differ count as changed. On failure nothing has
 * changed. */
ib_status ib_restore(ib_buffer *buffer, const uint8_t *bytes, uint32_t length);

ib_status ib_grid_serialize(const ib_grid *grid, ib_bytes *out);
/* The same into the caller's memory, so that it works on a full heap. It sets `length` even if
 * there is too little room; with null `bytes`, that is all that it does. */
ib_status ib_grid_serialize_into(const ib_grid *grid, uint8_t *bytes, uint32_t capacity,
                                 uint32_t *length);
/* The bytes are checked whole before anything is allocated. */
ib_status ib_grid_deserialize(const uint8_t *bytes, uint32_t length, ib_grid **out);
/* Gives IB_OUT_OF_MEMORY, before building it, for a grid that could take over `max_bytes`. */
ib_status ib_grid_deserialize_within(const uint8_t *bytes, uint32_t length, uint64_t max_bytes,
                                     ib_grid **out);

/* The calls below move the bytes a piece at a time, to or from a file for example, so that they
 * are never all in memory. Saving this way allocates nothing. No callback may call the library. */

/* Bytes that stay the same for the length of a call. Some are read more than once. */
typedef struct ib_reader {
  void (*read)(void *user, uint32_t offset, void *to, uint32_t count);
  void *user;
  uint32_t length;
} ib_reader;

typedef struct ib_writer {
  /* Called once, before any write. If it returns false, the call gives IB_OUT_OF_MEMORY. */
  bool (*open)(void *user, uint32_t length);
  void (*write)(void *user, uint32_t offset, const void *from, uint32_t count);
  void *user;
} ib_writer;

typedef struct ib_saved_layout {
  ib_options options;  /* for a buffer that the bytes can be restored into */
  ib_range attributes; /* where in the bytes their JSON is */
} ib_saved_layout;

/* `attributes` is the JSON that docs/formats.md describes. It is saved unchecked. */
ib_status ib_serialize_to(const ib_buffer *buffer, const char *attributes,
                          uint32_t attributes_length, const ib_writer *writer);
/* Reads and checks only the header. */
ib_status ib_read_layout(const ib_reader *reader, ib_saved_layout *out);
/* Checks all of a saved buffer, as restoring does first. */
ib_status ib_check_saved(const ib_reader *reader);
ib_status ib_restore_from(ib_buffer *buffer, const ib_reader *reader);

ib_status ib_grid_serialize_to(const ib_grid *grid, const ib_writer *writer);
/* `max_bytes` may be infinite. */
ib_status ib_grid_deserialize_from(const ib_reader *reader, double max_bytes, ib_grid **out);

#ifdef __cplusplus
}
#endif

#endif
