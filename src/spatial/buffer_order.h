/* Puts indices that came out of the tree back into buffer order. */
#ifndef IB_BUFFER_ORDER_H
#define IB_BUFFER_ORDER_H

#include "index_tree.h"

/* `indices` holds distinct uint32_t. False when out of memory. */
bool ib_sort_indices(index_tree *tree, vector *indices);

#endif
