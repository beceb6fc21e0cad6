/* Decides, query by query, whether a buffer is better off with a tree or with a scan of its
 * records, and keeps the tree up to date if so. The tree is only a cache: every answer is the same
 * without it, and it gives way whenever memory is short. */
#ifndef IB_SPATIAL_INDEX_H
#define IB_SPATIAL_INDEX_H

#include "index_tree.h"

/* Zeroed, it has never been used. Costs are in scans of one record. */
typedef struct spatial_index {
  index_tree *tree;
  double version; /* of the store, at the last query */
  /* With a tree, what it has saved since it was built; without, what one would have saved. */
  float savings;
  float credit;        /* what following a burst of changes may cost */
  float share_staying; /* of moved records, that have lately stayed in their leaves */
  uint8_t patience;    /* builds' worth of savings to wait for before the next; 0 until first use */
  bool last_tree_paid;
  struct spatial_index *previous, *next; /* among all that have a tree */
} spatial_index;

/* The tree for one query, or null to scan. `share_saved` is the share of a scan's time that a tree
 * would save this query. Call ib_index_end afterwards, whatever it returns. */
index_tree *ib_index_begin(spatial_index *index, record_store *store, bool rotated,
                           float share_saved);
/* From here on, a failed allocation may free any tree to make room. */
void ib_index_end(void);

/* Frees the tree and forgets the past, so that the next query builds one. */
void ib_index_reset(spatial_index *index);

#endif
