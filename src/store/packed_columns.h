#ifndef IB_PACKED_COLUMNS_H
#define IB_PACKED_COLUMNS_H

#include "store.h"

/* Layers and kinds as packed values. To be written, one must be in use. False when out of memory.
 */
bool ib_side_use(record_store *store, side_column column);
/* Marks the records whose values change. Null stands for the defaults. */
void ib_side_write(record_store *store, side_column column, uint32_t first, uint32_t count,
                   const uint8_t *values);
/* Gives every record the default, and frees the column. */
void ib_side_drop(record_store *store, side_column column);
void ib_side_read(const record_store *store, side_column column, uint32_t first, uint32_t count,
                  uint8_t *values);

#endif
