/* The index knows nothing of kinds, so a cull through it must allow for the largest mesh at every
 * instance. A few giants would put everything in doubt. So a list marks the instances of such
 * kinds, and of those with no mesh: it takes them out of what the index gives, and tests them one
 * by one. */
#ifndef IB_OVERSIZED_KINDS_H
#define IB_OVERSIZED_KINDS_H

#include "cull.h"

/* Zeroed, it has looked at nothing yet. */
typedef struct oversized_kinds {
  vector marks;      /* a word for each block of records, with a bit for each that is oversized */
  double version;    /* of the buffer, when they were marked */
  double most_reach; /* of a kind that is not oversized */
} oversized_kinds;

/* ib_cull_tree for rules with kinds. It narrows their `meshes`. */
bool ib_cull_kinds(oversized_kinds *oversized, const ib_buffer *buffer, const index_tree *tree,
                   cull_rules *rules, const camera *view, vector *kept);

#endif
