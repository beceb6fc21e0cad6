/* The order that a new index gives a store's instances: by size class, then cluster, then leaf. */
#ifndef IB_SPATIAL_ORDER_H
#define IB_SPATIAL_ORDER_H

#include "cluster.h"

/* One giant widens the reach of every node above it. So instances much larger than the usual have
 * subtrees of their own, each for sizes up to eight times those of the one before. */
enum { SIZE_CLASSES = 4, SIZE_CLASS_RATIO = 8 };

INLINE uint32_t size_class_of(float size, float usual_size) {
  uint32_t size_class = 0;
  for (; size_class + 1 < SIZE_CLASSES && size > usual_size * SIZE_CLASS_RATIO; size_class++) {
    usual_size *= SIZE_CLASS_RATIO;
  }
  return size_class;
}

INLINE uint32_t clusters_for(uint32_t count) { return (count + USUAL_CLUSTER - 1) / USUAL_CLUSTER; }

typedef struct spatial_order {
  index_entry *entries; /* of the valid records; the caller gives them back with ib_heap_free */
  uint32_t count, class_counts[SIZE_CLASSES];
  float usual_size;
} spatial_order;

/* False when out of memory. */
bool ib_spatial_order(spatial_order *order, const record_store *store, bool rotated);

#endif
