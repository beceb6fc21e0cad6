/* Turns the depths of instances' centres along the view direction into keys that sort alike. */
#ifndef IB_DEPTH_KEYS_H
#define IB_DEPTH_KEYS_H

#include "../store/buffer.h"

typedef struct depth_axis {
  const ib_buffer *buffer;
  const mesh_set *meshes;
  double direction[3]; /* from what comes first to what comes last; of any length */
} depth_axis;

depth_axis ib_depth_axis(const ib_buffer *buffer, const mesh_set *meshes,
                         const double view_projection[16], bool far_first);

/* Makes a sort item for each of two or more valid records. Keys are spread over all 32 bits, and
 * never descend as depth rises. At least two differ, unless it returns false because all depths are
 * the same. `tree` is null, or the one that the indices came from, in its order. `by_sample` is
 * quicker, but the keys may spread worse. */
bool ib_depth_keys(const depth_axis *axis, const index_tree *tree, const uint32_t *indices,
                   uint32_t count, bool by_sample, sort_item *items);

#endif
