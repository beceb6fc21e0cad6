/* A tree of boxes over the records as they lie in memory: a leaf for each block of the change
 * tracker, and a parent for every eight nodes. It knows nothing of any mesh, so all draw lists and
 * rays share it, and it catches up with the tracker when one of them asks. */
#ifndef IB_SPATIAL_INDEX_H
#define IB_SPATIAL_INDEX_H

#include "../store/store.h"
#include "record.h"

/* The height is enough for 2^26 records, more than the heap holds. */
enum { FAN_OUT_SHIFT = 3, FAN_OUT = 1 << FAN_OUT_SHIFT, MAX_HEIGHT = 7 };

typedef struct index_node {
  float min[3]; /* of the valid records' positions */
  float scale;  /* their largest absolute scale */
  float max[3];
  uint8_t any_layers; /* the layers that some valid record is in */
  uint8_t all_layers; /* those that every record is in; none if one is invalid */
} index_node;

typedef struct spatial_index {
  index_node *nodes;
  uint32_t level_start[MAX_HEIGHT + 1]; /* level 0 is the leaves */
  uint32_t height;                      /* the level of the root */
  uint32_t capacity, count;             /* of the store, as the nodes describe it */
  double version;
} spatial_index;

typedef enum index_state { INDEX_READY, INDEX_NOT_WORTH_IT, INDEX_OUT_OF_MEMORY } index_state;

/* Refits what has changed. The nodes may be read only if it returns INDEX_READY. */
index_state ib_index_refresh(spatial_index *index, const record_store *store, bool rotated);

/* How many records a node of this level stands for. */
INLINE uint32_t index_span(uint32_t level) {
  return (uint32_t)BLOCK_SIZE << (level * FAN_OUT_SHIFT);
}

/* Where the records under a node end. A node is named by its level and its first record. */
INLINE uint32_t index_end(const spatial_index *index, uint32_t level, uint32_t first) {
  const uint32_t end = first + index_span(level);
  return end < index->count ? end : index->count;
}

INLINE index_node *index_node_at(const spatial_index *index, uint32_t level, uint32_t first) {
  return index->nodes + index->level_start[level] +
         (first >> (BLOCK_SHIFT + level * FAN_OUT_SHIFT));
}

/* A box around all points within `reach` mesh units of the origins of the node's instances. */
box3 ib_index_box(const index_node *node, double reach);

#endif
