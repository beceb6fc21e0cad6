#ifndef IB_PACKED_COLUMNS_H
#define IB_PACKED_COLUMNS_H

#include "store.h"

/* Side columns as packed values. To be written, one must be in use. False when out of memory. */
bool ib_side_use(record_store *store, side_column column);
void ib_side_write(record_store *store, side_column column, uint32_t first, uint32_t count,
                   const uint8_t *values);
void ib_side_read(const record_store *store, side_column column, uint32_t first, uint32_t count,
                  uint8_t *values);

#endif
