/* The spatial index's tree: a root with a child for each size class, branches below that, and
 * clusters at the bottom. It has an order of its own, so it moves no record. */
#ifndef IB_INDEX_TREE_H
#define IB_INDEX_TREE_H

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

#endif
