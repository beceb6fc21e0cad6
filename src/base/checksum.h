/* XXH32 with a seed of 0, over bytes that come in pieces. Only whole stripes of 16 are supported.
 */
#ifndef IB_CHECKSUM_H
#define IB_CHECKSUM_H

#include <stdint.h>

typedef struct checksum {
  uint32_t lanes[4], length;
} checksum;

void ib_checksum_start(checksum *sum);
void ib_checksum_add(checksum *sum, const uint32_t *words, uint32_t bytes);
/* At least one stripe must have been added. */
uint32_t ib_checksum_finish(const checksum *sum);

#endif
