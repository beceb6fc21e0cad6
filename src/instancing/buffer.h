/* A dense, ordered, growing array of instances.
 *
 * A record is `stride` little-endian floats: x y z sx sy sz r g b a, then qx qy qz qw if the buffer
 * has rotation, then the caller's own floats. */
#ifndef IB_PUBLIC_BUFFER_H
#define IB_PUBLIC_BUFFER_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ib_buffer ib_buffer;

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

/* It is normalised. The buffer must have rotation. */
ib_status ib_set_rotation(ib_buffer *buffer, uint32_t index, float qx, float qy, float qz,
                          float qw);
/* Sets `count` of the caller's own floats, from the one at `first`. For integers, use ib_edit. */
ib_status ib_set_attribute(ib_buffer *buffer, uint32_t index, uint32_t first, const float *values,
                           uint32_t count);
/* Position, scale and rotation. It must not shear or project, nor turn in a buffer without
 * rotation. */
ib_status ib_set_matrix(ib_buffer *buffer, uint32_t index, const float matrix[16]);
ib_status ib_get_matrix(const ib_buffer *buffer, uint32_t index, float out[16]);
/* Marks some records as changed, and gives the first, to be written unchecked before any other
 * call. */
ib_status ib_edit(ib_buffer *buffer, uint32_t first, uint32_t count, float **records);

/* A bit for each of 8 layers that the instance is in; at first all. */
ib_status ib_set_layers(ib_buffer *buffer, uint32_t index, uint32_t mask);
ib_status ib_get_layers(const ib_buffer *buffer, uint32_t index, uint32_t *mask);
/* Which of several meshes it is: up to 65535, and at first 0. */
ib_status ib_set_kind(ib_buffer *buffer, uint32_t index, uint32_t kind);
ib_status ib_get_kind(const ib_buffer *buffer, uint32_t index, uint32_t *kind);

/* An id follows its instance through removals, sorting and saving. It is below 2^53, and never 0.
 */
ib_status ib_id_at(ib_buffer *buffer, uint32_t index, uint64_t *id);
ib_status ib_index_of(const ib_buffer *buffer, uint64_t id, uint32_t *index);
/* If ids outlive the process, call it once with a random number, so that each run's ids differ. */
void ib_seed_ids(uint32_t seed);

/* The time that a crowd's instances go by, which is saved with them. NaN until it is set. */
ib_status ib_set_clock(ib_buffer *buffer, double time);
double ib_clock(const ib_buffer *buffer);

/* New instances are white, at the origin and of unit size. */
ib_status ib_resize(ib_buffer *buffer, uint32_t count);
/* Puts neighbours side by side, for the GPU's caches. Nothing needs it. */
ib_status ib_sort_spatially(ib_buffer *buffer);

/* Keeps the order, in time linear in the instances after `index`. */
ib_status ib_remove(ib_buffer *buffer, uint32_t index);
ib_status ib_remove_range(ib_buffer *buffer, uint32_t first, uint32_t count);
/* In one pass, which keeps the order. The indices may be in any order, and may repeat. */
ib_status ib_remove_many(ib_buffer *buffer, const uint32_t *indices, uint32_t count);
/* Constant time: the last instance takes the place. */
ib_status ib_swap_remove(ib_buffer *buffer, uint32_t index);
/* Keeps the capacity. Does nothing with null. */
void ib_clear(ib_buffer *buffer);

/* Replaces everything with `count` whole records, stored bit for bit and unchecked. They may come
 * from this buffer's own ib_pack. Otherwise only those that differ count as changed. */
ib_status ib_batch_update(ib_buffer *buffer, const float *records, uint32_t count);
/* Copies the records, with no header, to `out`, which has room for `out_bytes`. */
ib_status ib_to_bytes(const ib_buffer *buffer, uint8_t *out, uint32_t out_bytes);
ib_status ib_draw_info(const ib_buffer *buffer, ib_layout *out);

/* The live records, uncopied. The buffer owns them, and the pointer lasts until it grows, is
 * sorted or is freed. It may be null when there are none. */
const float *ib_pack(const ib_buffer *buffer, uint32_t *float_count);

/* The same, for ib_next_change. */
ib_status ib_get_records(const ib_buffer *buffer, ib_records *out);

#ifdef __cplusplus
}
#endif

#endif
