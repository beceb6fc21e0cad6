/* Orders instances by the depth of their centres along the view direction. */
#ifndef IB_DEPTH_SORT_H
#define IB_DEPTH_SORT_H

#include "../store/buffer.h"

typedef struct depth_axis {
  const ib_buffer *buffer;
  const index_tree *tree; /* that the indices came from, or null */
  const mesh_shape *mesh;
  double direction[3]; /* from what comes first to what comes last; of any length */
} depth_axis;

depth_axis ib_depth_axis(const ib_buffer *buffer, const index_tree *tree, const mesh_shape *mesh,
                         const double view_projection[16], bool far_first);

/* Sorts the indices of valid records, with ties in buffer order. `scratch` has room for twice
 * `count` items. */
void ib_depth_sort(const depth_axis *axis, uint32_t *indices, uint32_t count, sort_item *scratch);

#endif
