/* The one walk through the index. It asks a shape whether each child of a node is outside it,
 * inside it or partly in, and hands it the leaves that are not outside. It is compiled into each
 * caller with the shape's functions inlined, so a shape costs no indirect call. */
#ifndef IB_TRAVERSAL_H
#define IB_TRAVERSAL_H

#include "index_tree.h"

typedef struct node_verdict {
  uint32_t touched; /* a bit for each child that is not outside; none for an unused one */
  uint32_t inside;  /* those of them whose instances all count, without further tests */
  /* What the shape has learnt of each child. It gets it back when it comes to that child. */
  uint32_t notes[FAN_OUT];
  float distances[FAN_OUT]; /* only for shapes that go nearest first */
} node_verdict;

typedef struct traversal_shape {
  void (*test_node)(void *query, const index_node *node, uint32_t note, node_verdict *verdict);
  /* Returns false to end the walk. */
  bool (*visit_leaf)(void *query, const cluster *parent, uint32_t leaf, bool inside, uint32_t note);
  /* If given, children are visited nearest first, and each only if this still wants it when its
   * turn comes. Such a shape calls nothing inside. */
  bool (*still_wanted)(void *query, const index_node *node, uint32_t child, float distance);
} traversal_shape;

typedef struct pending_child {
  const index_node *parent;
  uint32_t note;
  float distance;
  uint8_t child;
  bool inside;
} pending_child;

/* Pushes the touched children so that the first to visit is on top, and returns the new top. */
INLINE pending_child *push_children(pending_child *top, const index_node *node,
                                    const node_verdict *verdict, bool nearest_first) {
  const pending_child *bottom = top;
  for (uint32_t left = verdict->touched; left; top++) {
    const uint32_t child = 31 - (uint32_t)__builtin_clz(left);
    left ^= 1U << child;
    const float distance = nearest_first ? verdict->distances[child] : 0;
    pending_child *place = top;
    for (; nearest_first && place != bottom && place[-1].distance < distance; place--) {
      *place = place[-1];
    }
    *place = (pending_child){node, verdict->notes[child], distance, (uint8_t)child,
                             verdict->inside >> child & 1};
  }
  return top;
}

/* For a node that is wholly inside. */
INLINE void accept_children(const index_node *node, uint32_t note, node_verdict *verdict) {
  verdict->touched = verdict->inside = children_in_layers(node->any_layers, ALL_LAYERS);
  UNROLLED for (uint32_t child = 0; child < FAN_OUT; child++) verdict->notes[child] = note;
}

INLINE void warm_children(const branch *parent, uint32_t touched) {
  for (; touched; touched &= touched - 1)
    warm(parent->children[__builtin_ctz(touched)]->any_layers);
}

INLINE bool visit_leaves_in_turn(const cluster *parent, const node_verdict *verdict,
                                 traversal_shape shape, void *query) {
  for (uint32_t left = verdict->touched; left; left &= left - 1) {
    const uint32_t leaf = (uint32_t)__builtin_ctz(left);
    const bool inside = verdict->inside >> leaf & 1;
    if (!shape.visit_leaf(query, parent, leaf, inside, verdict->notes[leaf])) return false;
  }
  return true;
}

/* Walks the subtree at `node`. False if the shape ended the walk. */
INLINE bool traverse(const index_node *node, uint32_t note, traversal_shape shape, void *query) {
  const bool nearest_first = shape.still_wanted;
  pending_child stack[(MAX_DEPTH + 1) * FAN_OUT];
  pending_child *top = stack;
  bool inside = false;
  while (node) {
    node_verdict verdict;
    if (inside) accept_children(node, note, &verdict);
    else shape.test_node(query, node, note, &verdict);
    if (nearest_first || !node->is_cluster) {
      if (!nearest_first) warm_children((const branch *)node, verdict.touched);
      top = push_children(top, node, &verdict, nearest_first);
    } else if (!visit_leaves_in_turn((const cluster *)node, &verdict, shape, query)) {
      return false;
    }

    for (node = NULL; !node && top != stack;) {
      const pending_child *next = --top;
      const index_node *parent = next->parent;
      if (nearest_first && !shape.still_wanted(query, parent, next->child, next->distance))
        continue;
      note = next->note;
      inside = next->inside;
      if (!nearest_first || !parent->is_cluster) {
        node = ((const branch *)parent)->children[next->child];
      } else if (!shape.visit_leaf(query, (const cluster *)parent, next->child, inside, note)) {
        return false;
      }
    }
  }
  return true;
}

#endif
