/* Keeps the branches of a tree over its clusters. When a function here runs out of memory it
 * returns false, and the tree is fit only to be freed. */
#ifndef IB_BRANCHES_H
#define IB_BRANCHES_H

#include "index_tree.h"

/* Makes all branches anew, over the listed clusters. */
bool ib_branches_rebuild(index_tree *tree);
/* Puts a cluster, or null, where `old` is. */
void ib_branches_replace(const cluster *old, cluster *fresh);
/* Hangs a listed cluster beside its neighbour. */
bool ib_branches_attach(index_tree *tree, cluster *fresh, cluster *neighbor);
/* To call once a cluster has gone. */
bool ib_branches_note_removal(index_tree *tree);

#endif
