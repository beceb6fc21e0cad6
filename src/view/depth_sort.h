/* Orders instances by the depth of their centres along the view direction. */
#ifndef IB_DEPTH_SORT_H
#define IB_DEPTH_SORT_H

#include "depth_keys.h"

/* Sorts the indices of valid records, with ties in buffer order. `tree` is as for ib_depth_keys.
 * `scratch` has room for twice `count` items. */
void ib_depth_sort(const depth_axis *axis, const index_tree *tree, uint32_t *indices,
                   uint32_t count, sort_item *scratch);

#endif
