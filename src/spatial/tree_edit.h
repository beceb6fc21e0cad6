/* Keeps a tree up to date with its store. */
#ifndef IB_TREE_EDIT_H
#define IB_TREE_EDIT_H

#include "index_tree.h"

/* Catches up with the store's count, and with the records that it marks as moved. False when out of
 * memory, and the tree is then fit only to be freed. */
bool ib_tree_follow(index_tree *tree, const record_store *store, bool rotated);

#endif
