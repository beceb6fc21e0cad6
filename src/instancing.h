/* The public C API of instancing-wasm: a dense, ordered, growing array of instance records.
 *
 * A record is `stride` little-endian floats: x y z sx sy sz r g b a, then qx qy qz qw if the buffer
 * has rotation, then the caller's own floats. A call that fails changes nothing. No call is thread
 * safe, even on different buffers. The headers in the subfolders are private. */
#ifndef IB_INSTANCING_H
#define IB_INSTANCING_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ib_buffer ib_buffer;

typedef enum ib_status {
  IB_OK = 0,
  IB_OUT_OF_MEMORY = 1,
  IB_BAD_INDEX = 2,
  /* A null pointer, a number that is not finite, a stride past the limit or too little room. */
  IB_BAD_ARGUMENT = 3,
} ib_status;

/* Zeroed options give an empty buffer of 40-byte records. */
typedef struct ib_options {
  uint32_t capacity;     /* instances to make room for */
  bool rotation;         /* append a quaternion */
  uint32_t extra_floats; /* the caller's own; a whole record holds 63 floats at most */
} ib_options;

/* The first 40 bytes of every record. */
typedef struct ib_instance {
  float x, y, z, sx, sy, sz, r, g, b, a;
} ib_instance;

/* Sizes and offsets are in bytes, as glVertexAttribPointer takes them. */
typedef struct ib_layout {
  uint32_t stride, count, total_bytes;
  uint32_t position_offset, scale_offset, color_offset;
  uint32_t rotation_offset; /* 0 without rotation */
  uint32_t extra_offset;    /* 0 without extra floats */
} ib_layout;

/* `options` may be null. The caller owns `*out` and gives it back with ib_free. */
ib_status ib_new(const ib_options *options, ib_buffer **out);
/* Does nothing with null. */
void ib_free(ib_buffer *buffer);

/* Appends, with the identity rotation and zeroed extra floats. `index` may be null. */
ib_status ib_add_instance(ib_buffer *buffer, const ib_instance *instance, uint32_t *index);
/* 0 for null. */
uint32_t ib_count(const ib_buffer *buffer);
ib_status ib_get_instance(const ib_buffer *buffer, uint32_t index, ib_instance *out);

/* Sets the position only. */
ib_status ib_set_transform(ib_buffer *buffer, uint32_t index, float x, float y, float z);
ib_status ib_set_scale(ib_buffer *buffer, uint32_t index, float sx, float sy, float sz);
ib_status ib_set_color(ib_buffer *buffer, uint32_t index, float r, float g, float b, float a);

/* Keeps the order, in time linear in the instances after `index`. */
ib_status ib_remove(ib_buffer *buffer, uint32_t index);
/* Constant time: the last instance takes the place. */
ib_status ib_swap_remove(ib_buffer *buffer, uint32_t index);
/* Keeps the capacity. Does nothing with null. */
void ib_clear(ib_buffer *buffer);

/* Replaces everything with `count` whole records, stored bit for bit and unchecked. They may come
 * from this buffer's own ib_pack. */
ib_status ib_batch_update(ib_buffer *buffer, const float *records, uint32_t count);
/* Copies the records, with no header, to `out`, which has room for `out_bytes`. */
ib_status ib_to_bytes(const ib_buffer *buffer, uint8_t *out, uint32_t out_bytes);
ib_status ib_draw_info(const ib_buffer *buffer, ib_layout *out);

/* The live records, uncopied. The buffer owns them, and the pointer lasts until the next
 * ib_add_instance, ib_batch_update or ib_free on it. It may be null when there are none. */
const float *ib_pack(const ib_buffer *buffer, uint32_t *float_count);

#ifdef __cplusplus
}
#endif

#endif
