/* The box around a buffer's instances. */
#ifndef IB_BOUNDS_H
#define IB_BOUNDS_H

#include "../instancing/queries.h"
#include "../store/buffer.h"

/* The sides are -x, -y, -z, x, y and z. */
enum { SIDES = 6 };

/* Zeroed, nothing has been measured. */
typedef struct measured_bounds {
  box3 box;
  double version;           /* of the buffer */
  uint32_t extremes[SIDES]; /* the instance that touches each side */
} measured_bounds;

/* Brings up to date the box around the mesh box of every valid instance below `limit` that the mask
 * sees. While its extremes stay, only what has changed is measured. False if there is no such
 * instance. */
bool ib_buffer_bounds(const ib_buffer *buffer, const mesh_bounds *meshes, uint32_t layer_mask,
                      uint32_t limit, measured_bounds *bounds);

#endif
