/* Builds and frees a tree and its clusters. */
#ifndef IB_TREE_H
#define IB_TREE_H

#include "index_tree.h"

/* Null when out of memory. */
index_tree *ib_tree_build(const record_store *store, bool rotated);
void ib_tree_free(index_tree *tree);
/* Lists a new cluster of entries in eight groups, with no parent yet. Null when out of memory. */
cluster *ib_tree_add_cluster(index_tree *tree, const index_entry *entries, uint32_t count,
                             uint32_t size_class, const record_store *store);
/* Unlists and frees a cluster that no branch points to. */
void ib_tree_free_cluster(index_tree *tree, cluster *gone);

#endif
