/* The lowest node of the index: eight leaves of neighbouring instances, in one block of memory.
 * For each instance a leaf holds its index, and a copy of its point and layers, so that a query
 * seldom has to fetch the record. Every leaf has room to spare, and no order. */
#ifndef IB_CLUSTER_H
#define IB_CLUSTER_H

#include "node.h"
#include "partition.h"

enum {
  LEAF_SHIFT = 6,
  MAX_LEAF = 1 << LEAF_SHIFT,
  CLUSTER_SHIFT = LEAF_SHIFT + 3,
  /* A new index fills three quarters of each cluster. That leaves room for churn, and keeps the
   * memory near 34 bytes an instance. */
  USUAL_CLUSTER = FAN_OUT * MAX_LEAF * 3 / 4,
};

typedef struct cluster {
  index_node node;
  uint32_t number; /* its place in the tree's table */
  uint16_t count;
  uint8_t size_class;
  uint8_t leaf_capacity; /* a multiple of four */
  uint8_t leaf_counts[FAN_OUT];
  /* A bit for each leaf whose indices are known to count up by one, as in a sorted buffer. */
  uint32_t consecutive_leaves;
  uint32_t indices[]; /* for each leaf in turn; then likewise the layers, and the points */
} cluster;

/* Its arrays can be read, though not trusted, up to `capacity`. */
typedef struct leaf_view {
  uint32_t *indices;
  uint8_t *layers;
  f32x4 *points;
  uint32_t count, capacity;
} leaf_view;

INLINE leaf_view cluster_leaf(const cluster *self, uint32_t leaf) {
  const uint32_t capacity = self->leaf_capacity;
  uint32_t *indices = (uint32_t *)self->indices;
  uint8_t *layers = (uint8_t *)(indices + FAN_OUT * capacity);
  f32x4 *points = (f32x4 *)(layers + FAN_OUT * capacity);
  const uint32_t first = leaf * capacity;
  return (leaf_view){indices + first, layers + first, points + first, self->leaf_counts[leaf],
                     capacity};
}

/* A slot says where an instance is in the index: a cluster's number, a leaf, and a place in it. */
#define NOT_INDEXED UINT32_MAX
INLINE uint32_t slot_at(uint32_t number, uint32_t leaf, uint32_t place) {
  return number << CLUSTER_SHIFT | leaf << LEAF_SHIFT | place;
}
INLINE uint32_t slot_cluster(uint32_t slot) { return slot >> CLUSTER_SHIFT; }
INLINE uint32_t slot_leaf(uint32_t slot) { return (slot >> LEAF_SHIFT) % FAN_OUT; }
INLINE uint32_t slot_place(uint32_t slot) { return slot % MAX_LEAF; }

/* What each leaf of a new cluster of `count` instances has room for. */
INLINE uint32_t leaf_capacity_for(uint32_t count) {
  return least_of((count * 5 / 4 / FAN_OUT + 6) / 4 * 4, MAX_LEAF);
}

/* From entries that ib_partition has put in eight groups. Null when out of memory. The caller gives
 * it back with ib_heap_free. */
cluster *ib_cluster_new(const index_entry *entries, uint32_t count, const record_store *store);
/* Copies out all its entries. */
void ib_cluster_read(const cluster *self, index_entry *entries);
/* Gives it a number, and notes each of its instances' slots in `slot_of`. */
void ib_cluster_renumber(cluster *self, uint32_t number, uint32_t *slot_of);
/* Makes the summary of a leaf tight, and those above it. */
void ib_cluster_refit(cluster *self, uint32_t leaf);

#endif
