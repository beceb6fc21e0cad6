/* The spatial index's tree: a root with a child for each size class, branches below that, and
 * clusters at the bottom. It has an order of its own, so it moves no record.
 *
 * When a function here runs out of memory it returns false, and the tree is fit only to be freed.
 */
#ifndef IB_TREE_H
#define IB_TREE_H

#include "spatial_order.h"

/* Branches from the root to any cluster. A new tree over a full heap has eight. */
enum { MAX_DEPTH = 16 };

typedef struct branch {
  index_node node;
  index_node *children[FAN_OUT]; /* null where unused */
} branch;

typedef struct index_tree {
  vector branches; /* the root is first; the block never moves, since children point into it */
  vector clusters; /* cluster *, by number */
  vector slot_of;  /* uint32_t: for each record, its slot or NOT_INDEXED */
  uint32_t class_clusters[SIZE_CLASSES];
  uint32_t patches_left; /* clusters that may come or go before the branches are made again */
  float usual_size;
  uint32_t stayed; /* of the records last followed, how many were still in their leaves */
  /* Scratch for ordering a selection. Here, so that all lists share one. */
  vector bitmap;
} index_tree;

INLINE const branch *tree_root(const index_tree *tree) { return tree->branches.items; }
INLINE uint32_t *tree_slots(const index_tree *tree) { return tree->slot_of.items; }
INLINE cluster *tree_cluster(const index_tree *tree, uint32_t number) {
  return ((cluster **)tree->clusters.items)[number];
}

/* tree.c */

/* Null when out of memory. */
index_tree *ib_tree_build(const record_store *store, bool rotated);
void ib_tree_free(index_tree *tree);
/* Lists a new cluster of entries in eight groups, with no parent yet. Null when out of memory. */
cluster *ib_tree_add_cluster(index_tree *tree, const index_entry *entries, uint32_t count,
                             uint32_t size_class, const record_store *store);
/* Unlists and frees a cluster that no branch points to. */
void ib_tree_free_cluster(index_tree *tree, cluster *gone);

/* branches.c */

/* Makes all branches anew, over the listed clusters. */
bool ib_branches_rebuild(index_tree *tree);
/* Puts a cluster, or null, where `old` is. */
void ib_branches_replace(const cluster *old, cluster *fresh);
/* Hangs a listed cluster beside its neighbour. */
bool ib_branches_attach(index_tree *tree, cluster *fresh, cluster *neighbor);
/* To call once a cluster has gone. */
bool ib_branches_note_removal(index_tree *tree);

/* tree_edit.c */

/* Catches up with the store's count, and with the records that it marks as moved. */
bool ib_tree_follow(index_tree *tree, const record_store *store, bool rotated);

#endif
