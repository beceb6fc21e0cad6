/* Which instances a view keeps, and at what level of detail. */
#ifndef IB_CULL_H
#define IB_CULL_H

#include "../store/buffer.h"
#include "packing.h"

/* What stays the same from frame to frame. */
typedef struct cull_rules {
  mesh_shape mesh;
  uint32_t layer_mask;
  uint32_t level_count;
  /* Where each level but the last gives way to the next, ascending; then the greatest distance
   * that is kept at any level, which may be infinite. */
  const double *level_ends;
} cull_rules;

typedef struct camera {
  double view_projection[16];
  double eye[3];
  double units[3]; /* the distance that one unit along each of the buffer's axes counts for */
} camera;

/* Fills `kept`, a vector of uint32_t for each level, with ascending indices. If it has to scan, it
 * hands them to `early`, which may be null. False when out of memory. */
bool ib_cull(ib_buffer *buffer, const cull_rules *rules, const camera *view, vector *kept,
             packed_records *early);

#endif
