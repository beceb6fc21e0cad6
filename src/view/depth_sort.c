/* Depths are doubles, so they are sorted in steps. A rough sort by the top bits of 32-bit keys
 * settles nearly all. What ties there is sorted by the whole keys, and what still ties is keyed
 * afresh over its own range. One far outlier thus costs the rest no precision. */
#include "depth_sort.h"

/* Keys by depth, or if they are all as deep, by index. */
static void make_items(const depth_axis *axis, const index_tree *tree, const uint32_t *indices,
                       uint32_t count, bool by_sample, sort_item *items) {
  if (ib_depth_keys(axis, tree, indices, count, by_sample, items)) return;
  for (uint32_t i = 0; i < count; i++) items[i] = (sort_item){indices[i], indices[i]};
}

/* Writes out the indices of items that are sorted but for `unsorted_bits` of their keys. */
static void settle_ties(const depth_axis *axis, uint32_t *indices, sort_item *items,
                        sort_item *scratch, uint32_t count, uint32_t unsorted_bits) {
  for (uint32_t first = 0, end = 0; first < count; first = end) {
    for (; first + 1 < count && (items[first].key ^ items[first + 1].key) > unsorted_bits;
         first++) {
      indices[first] = items[first].index;
    }
    for (end = first; end < count && (items[first].key ^ items[end].key) <= unsorted_bits; end++) {
      indices[end] = items[end].index;
    }
    const uint32_t ties = end - first;
    if (ties == 1) continue;
    if (!unsorted_bits) make_items(axis, NULL, indices + first, ties, false, items + first);
    ib_sort(items + first, scratch, ties);
    settle_ties(axis, indices + first, items + first, scratch, ties, 0);
  }
}

void ib_depth_sort(const depth_axis *axis, const index_tree *tree, uint32_t *indices,
                   uint32_t count, sort_item *scratch) {
  if (count < 2) return;
  sort_item *items = scratch + count;
  make_items(axis, tree, indices, count, true, items);
  settle_ties(axis, indices, items, scratch, count, ib_sort_roughly(items, scratch, count));
}
