#include "node.h"

INLINE bool same_summary(summary a, summary b) {
  return lanes((a.min == b.min) & (a.max == b.max)) == ALL_LANES && a.lowest == b.lowest &&
         a.any_layers == b.any_layers && a.all_layers == b.all_layers;
}

INLINE void write_child(index_node *node, uint32_t child, summary content) {
  UNROLLED for (int axis = 0; axis < 4; axis++) {
    node->min[axis][child] = content.min[axis];
    node->max[axis][child] = content.max[axis];
  }
  node->lowest[child] = content.lowest;
  node->any_layers[child] = content.any_layers;
  node->all_layers[child] = content.all_layers;
}

void ib_node_init(index_node *node, bool is_cluster) {
  for (uint32_t child = 0; child < FAN_OUT; child++) write_child(node, child, summary_of_nothing());
  node->parent = NULL;
  node->place = 0;
  node->is_cluster = is_cluster;
}

summary ib_node_summary(const index_node *node) {
  summary all = summary_of_nothing();
  for (uint32_t child = 0; child < FAN_OUT; child++) {
    all = summary_merge(all, node_child(node, child));
  }
  return all;
}

void ib_node_set_child(index_node *node, uint32_t child, const summary *content) {
  summary fresh = *content;
  while (!same_summary(fresh, node_child(node, child))) {
    write_child(node, child, fresh);
    if (!node->parent) return;
    fresh = ib_node_summary(node);
    child = node->place;
    node = node->parent;
  }
}

void ib_node_widen_child(index_node *node, uint32_t child, const summary *added) {
  for (; node; child = node->place, node = node->parent) {
    const summary old = node_child(node, child);
    const summary widened = summary_merge(old, *added);
    if (same_summary(old, widened)) return;
    write_child(node, child, widened);
  }
}
