/* A node of the spatial index, and what it knows of its children. It knows nothing of any mesh, so
 * all lists and queries share it. */
#ifndef IB_NODE_H
#define IB_NODE_H

#include "../store/store.h"
#include "record.h"

/* Two SIMD vectors of children. */
enum { FAN_OUT = 8 };

/* The index sees an instance as a point in four dimensions: x, y, z and its size, which is its
 * largest absolute scale. */
enum { SIZE = 3 };

/* Of a valid record. */
INLINE f32x4 record_point(const float *record) {
  const f32x4 scale = abs4(load4(record + SCALE - 1));
  const f32x4 size =
      max4(scale, max4(SHUFFLE(scale, scale, 1, 1, 1, 1), SHUFFLE(scale, scale, 2, 2, 2, 2)));
  return SHUFFLE(load4(record + POSITION), size, 0, 1, 2, 7);
}

/* What is known of a set of instances without looking at them. */
typedef struct summary {
  f32x4 min, max;     /* the box around their points */
  uint32_t lowest;    /* their lowest index, by which rays break ties */
  uint8_t any_layers; /* the layers that some of them are in */
  uint8_t all_layers; /* those that all are in */
} summary;

INLINE summary summary_of_nothing(void) {
  return (summary){splat(INFINITY), splat(-INFINITY), UINT32_MAX, 0, ALL_LAYERS};
}

INLINE summary summary_merge(summary a, summary b) {
  return (summary){min4(a.min, b.min), max4(a.max, b.max), least_of(a.lowest, b.lowest),
                   a.any_layers | b.any_layers, a.all_layers & b.all_layers};
}

/* The summaries of eight children, field by field, so that SIMD tests four at a time. An unused
 * child has the summary of nothing. */
typedef struct index_node {
  float min[4][FAN_OUT], max[4][FAN_OUT];
  uint32_t lowest[FAN_OUT];
  uint8_t any_layers[FAN_OUT], all_layers[FAN_OUT];
  struct index_node *parent; /* null at the root */
  uint8_t place;             /* among the parent's children */
  bool is_cluster;           /* else it is a branch */
} index_node;

INLINE summary node_child(const index_node *node, uint32_t child) {
  return (summary){
      {node->min[0][child], node->min[1][child], node->min[2][child], node->min[SIZE][child]},
      {node->max[0][child], node->max[1][child], node->max[2][child], node->max[SIZE][child]},
      node->lowest[child],
      node->any_layers[child],
      node->all_layers[child],
  };
}

/* How far outside each of four boxes a point is, summed over the axes. Infinite for an unused one.
 */
INLINE f32x4 node_gaps(const index_node *node, uint32_t first, f32x4 point) {
  f32x4 gap = splat(0);
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    const f32x4 place = splat(point[axis]);
    gap += max4(splat(0), max4(load4(node->min[axis] + first) - place,
                               place - load4(node->max[axis] + first)));
  }
  return gap;
}

/* A bit for each of eight masks that shares a layer with `layer_mask`. */
INLINE uint32_t children_in_layers(const uint8_t layers[FAN_OUT], uint32_t layer_mask) {
  return bytes_sharing_bits(wasm_v128_load64_zero(layers), layer_mask);
}

INLINE void warm_node(const index_node *node) {
  UNROLLED for (size_t offset = 0; offset < sizeof *node + CACHE_LINE / 2; offset += CACHE_LINE) {
    warm((const uint8_t *)node + offset);
  }
}

/* Starts a node with no parent and no children. */
void ib_node_init(index_node *node, bool is_cluster);
/* Of all its children together. */
summary ib_node_summary(const index_node *node);

/* These two also bring the node's ancestors up to date. */
void ib_node_set_child(index_node *node, uint32_t child, const summary *content);
void ib_node_widen_child(index_node *node, uint32_t child, const summary *added);

#endif
