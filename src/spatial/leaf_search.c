/* Going down to the nearest child at every step is quick, and mostly ends well. But boxes overlap a
 * little, so it can end at a leaf far from the point, and to put the point there would let the tree
 * decay. Those few get a full search. */
#include "leaf_search.h"

#include "traversal.h"

INLINE uint32_t nearest_child(const index_node *node, f32x4 point, float *gap) {
  const f32x4 low = node_gaps(node, 0, point);
  const f32x4 high = node_gaps(node, 4, point);
  f32x4 least = min4(low, high);
  least = min4(least, SHUFFLE(least, least, 2, 3, 0, 1));
  least = min4(least, SHUFFLE(least, least, 1, 0, 3, 2));
  *gap = least[0];
  return (uint32_t)__builtin_ctz(lanes(low == least) | lanes(high == least) << 4);
}

void ib_guess_clusters(const index_tree *tree, const index_entry *entries, uint32_t count,
                       uint32_t *guesses) {
  const index_node *nodes[EDIT_BATCH];
  for (uint32_t i = 0; i < count; i++) {
    nodes[i] = tree_root(tree)->children[size_class_of(entries[i].point[SIZE], tree->usual_size)];
  }
  /* All take a step together, so that they wait for memory together. */
  for (bool stepped = true; stepped;) {
    stepped = false;
    for (uint32_t i = 0; i < count; i++) {
      if (nodes[i]) warm_node(nodes[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
      if (!nodes[i] || nodes[i]->is_cluster) continue;
      float gap = 0;
      nodes[i] =
          ((const branch *)nodes[i])->children[nearest_child(nodes[i], entries[i].point, &gap)];
      stepped = true;
    }
  }
  for (uint32_t i = 0; i < count; i++) {
    guesses[i] = nodes[i] ? ((const cluster *)nodes[i])->number : NO_GUESS;
  }
}

typedef struct leaf_search {
  f32x4 point;
  float gap;
  leaf_choice nearest;
} leaf_search;

INLINE void measure_gaps(void *query, const index_node *node, uint32_t note,
                         node_verdict *verdict) {
  const leaf_search *search = query;
  (void)note;
  *verdict = (node_verdict){0};
  for (uint32_t first = 0; first < FAN_OUT; first += 4) {
    const f32x4 gap = node_gaps(node, first, search->point);
    store4(verdict->distances + first, gap);
    const i32x4 used = load4(node->min[0] + first) <= load4(node->max[0] + first);
    verdict->touched |= lanes(used & (gap <= splat(search->gap))) << first;
  }
}

INLINE bool is_nearer(void *query, const index_node *node, uint32_t child, float gap) {
  leaf_search *search = query;
  (void)child;
  if (search->nearest.home && gap >= search->gap) return false;
  if (node->is_cluster) search->gap = gap;
  return true;
}

INLINE bool note_nearest(void *query, const cluster *parent, uint32_t leaf, bool inside,
                         uint32_t note) {
  leaf_search *search = query;
  (void)inside;
  (void)note;
  search->nearest = (leaf_choice){(cluster *)parent, leaf};
  return search->gap > 0;
}

leaf_choice ib_choose_leaf(const index_tree *tree, f32x4 point, uint32_t size_class,
                           uint32_t guess) {
  leaf_search search = {point, .gap = INFINITY};
  cluster *guessed = guess < tree->clusters.count ? tree_cluster(tree, guess) : NULL;
  if (guessed && guessed->size_class == size_class) {
    const uint32_t leaf = nearest_child(&guessed->node, point, &search.gap);
    search.nearest = (leaf_choice){guessed, leaf};
    /* Even new leaves have gaps between them, of about a hundredth of their size. */
    const summary box = node_child(&guessed->node, leaf);
    const f32x4 extent = box.max - box.min;
    if (search.gap * 128 <= extent[0] + extent[1] + extent[2]) return search.nearest;
  }
  traverse(tree_root(tree)->children[size_class], 0,
           (traversal_shape){measure_gaps, note_nearest, is_nearer}, &search);
  return search.nearest;
}
