/* Rays against the oriented mesh boxes of a buffer's instances. */
#ifndef IB_PICK_H
#define IB_PICK_H

#include "../store/buffer.h"

typedef struct pick_query {
  ray3 ray; /* with a direction of length 1 */
  mesh_bounds meshes;
  double distance; /* the furthest to look; ib_pick leaves the hit's distance here */
} pick_query;

typedef struct instance_hit {
  double distance;
  uint32_t index;
} instance_hit;

enum { PICK_MISSED = -1 };

/* The index of the nearest instance met, the lowest if several are as near; or PICK_MISSED. */
int32_t ib_pick(ib_buffer *buffer, pick_query *query, uint32_t layer_mask);

/* Gives the caller a vector with an instance_hit for each instance met, in no set order.
 * False when out of memory. */
bool ib_pick_all(ib_buffer *buffer, const pick_query *query, uint32_t layer_mask, vector *out);

#endif
