/* Copies of the selected records, for those who draw from records and not from indices. */
#ifndef IB_PACKING_H
#define IB_PACKING_H

#include "selection.h"

typedef struct packed_records {
  record_store store;
  double selection_version, source_version; /* when the records were last copied */
  vector early; /* records copied during a scan, which then change places with the store's */
} packed_records;

/* A scan reads every record, and to come back later for the kept ones would read most of the memory
 * twice. So if the selection will be in buffer order, the scan may call this with all that it has
 * kept so far, while the newest of them are still in cache. False when out of memory. */
bool ib_packing_copy_early(packed_records *packed, const record_store *source, const vector *kept);

/* Makes room for a selection of `count`. False when out of memory, with the records as they were.
 */
bool ib_packing_reserve(packed_records *packed, uint32_t count);
/* Copies the blocks in which the selection or a selected record has changed. */
void ib_packing_update(packed_records *packed, const record_store *selection,
                       const record_store *source);
void ib_packing_release(packed_records *packed);

#endif
