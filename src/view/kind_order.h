/* Brings the instances of each kind together, so that each kind is one draw. */
#ifndef IB_KIND_ORDER_H
#define IB_KIND_ORDER_H

#include "../store/store.h"

/* Reorders a vector of indices into `groups` runs, keeping their order within each: one for each
 * kind, and the last for all later kinds. Gives the end of each run. False when out of memory. */
bool ib_group_by_kind(const record_store *store, vector *indices, uint32_t groups, uint32_t *ends,
                      vector *scratch);

#endif
