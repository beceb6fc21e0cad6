/* Finds the leaf that a point should join: one whose box it is in, or else is near. */
#ifndef IB_LEAF_SEARCH_H
#define IB_LEAF_SEARCH_H

#include "index_tree.h"

/* Points whose cache misses are under way at once. */
enum { EDIT_BATCH = 64 };

#define NO_GUESS UINT32_MAX

/* For up to EDIT_BATCH entries, the number of a cluster that is likely to be right. */
void ib_guess_clusters(const index_tree *tree, const index_entry *entries, uint32_t count,
                       uint32_t *guesses);

typedef struct leaf_choice {
  cluster *home;
  uint32_t leaf;
} leaf_choice;

/* The size class must have a cluster. The guess may be out of date. */
leaf_choice ib_choose_leaf(const index_tree *tree, f32x4 point, uint32_t size_class,
                           uint32_t guess);

#endif
