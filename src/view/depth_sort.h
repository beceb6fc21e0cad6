/* Orders instances by the depth of their centres along the view direction. */
#ifndef IB_DEPTH_SORT_H
#define IB_DEPTH_SORT_H

#include "../store/buffer.h"

typedef enum depth_order { UNSORTED, FRONT_TO_BACK, BACK_TO_FRONT } depth_order;

typedef struct depth_axis {
  const ib_buffer *buffer;
  const mesh_shape *mesh;
  double direction[3]; /* from what comes first to what comes last; of any length */
} depth_axis;

depth_axis ib_depth_axis(const ib_buffer *buffer, const mesh_shape *mesh,
                         const double view_projection[16], depth_order order);

/* Sorts the indices of valid records, stably. `scratch` has room for twice `count` items. */
void ib_depth_sort(const depth_axis *axis, uint32_t *indices, uint32_t count, sort_item *scratch);

#endif
