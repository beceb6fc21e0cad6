/* What all parts of the API share. */
#ifndef IB_PUBLIC_BASE_H
#define IB_PUBLIC_BASE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ib_status {
  IB_OK = 0,
  IB_OUT_OF_MEMORY = 1,
  /* An instance, level, kind or cell that there cannot be, or is not. */
  IB_BAD_INDEX = 2,
  /* A null pointer, a number that is not finite or is out of range, or too little room. */
  IB_BAD_ARGUMENT = 3,
  /* No fault: a ray has met nothing, an id is dead, or there is nothing to bound. */
  IB_NOT_FOUND = 4,
  /* Saved bytes that are of something else, from a later release, incomplete, or damaged. */
  IB_FOREIGN_BYTES = 5,
  IB_NEWER_FORMAT = 6,
  IB_CUT_SHORT = 7,
  IB_ALTERED = 8,
} ib_status;

enum { IB_ALL_LAYERS = 255 };

/* Closed, and with `min` nowhere above `max`. */
typedef struct ib_box {
  double min[3], max[3];
} ib_box;

/* The box of the mesh that each instance places. */
typedef struct ib_meshes {
  const ib_box *boxes;
  /* 0 if one box serves every kind. Otherwise there are this many, and instances of any later kind,
   * or of one whose box starts with a NaN, are passed over. */
  uint32_t kind_count;
} ib_meshes;

/* Every call checks and copies a box for each kind. This does so once, and gives meshes that cost a
 * query the same however many kinds they have. There must be kinds. Do not read the fields of
 * `out`, and give it back with ib_meshes_release. */
ib_status ib_meshes_prepare(const ib_meshes *meshes, ib_meshes *out);
/* Does nothing with null, or with meshes that are not prepared. */
void ib_meshes_release(ib_meshes *prepared);

typedef struct ib_range {
  uint32_t first, count;
} ib_range;

/* A window on the records of a buffer, a list or a group. It lasts until that next changes. */
typedef struct ib_records {
  const float *floats; /* perhaps null when there are none */
  uint32_t count;
  uint32_t stride;  /* in bytes */
  uint64_t version; /* rises with every change */
  const void *owner;
} ib_records;

/* Steps `range`, which starts zeroed, through sorted ranges that cover every record changed since a
 * version. False after the last. */
bool ib_next_change(const ib_records *records, uint64_t since, ib_range *range);

/* Gives back an array that a call has handed to the caller. Does nothing with null. */
void ib_release(void *items);

/* The same view in WebGL's clip space, from one whose depth runs from 0 to 1, or 1 to 0, as in
 * WebGPU. `out` may be `matrix`. */
ib_status ib_from_zero_to_one(const double matrix[16], bool reversed, double out[16]);

#ifdef __cplusplus
}
#endif

#endif
