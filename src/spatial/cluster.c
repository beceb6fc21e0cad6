#include "cluster.h"

void ib_cluster_refit(cluster *self, uint32_t leaf) {
  const leaf_view view = cluster_leaf(self, leaf);
  summary all = summary_of_nothing();
  for (uint32_t i = 0; i < view.count; i++) {
    const f32x4 point = view.points[i];
    all = summary_merge(all,
                        (summary){point, point, view.indices[i], view.layers[i], view.layers[i]});
  }
  ib_node_set_child(&self->node, leaf, &all);
}

cluster *ib_cluster_new(const index_entry *entries, uint32_t count, const record_store *store) {
  const uint32_t capacity = leaf_capacity_for(count);
  const size_t slot_bytes = sizeof(uint32_t) + sizeof(uint8_t) + sizeof(f32x4);
  cluster *self = ib_heap_resize(NULL, sizeof *self + FAN_OUT * capacity * slot_bytes);
  if (!self) return NULL;
  ib_node_init(&self->node, true);
  self->count = (uint16_t)count;
  self->consecutive_leaves = 0;
  self->leaf_capacity = (uint8_t)capacity;

  const uint8_t *hidden = store_hidden_layers(store);
  for (uint32_t leaf = 0; leaf < FAN_OUT; leaf++) {
    const uint32_t first = group_start(count, FAN_OUT, leaf);
    self->leaf_counts[leaf] = (uint8_t)(group_start(count, FAN_OUT, leaf + 1) - first);
    const leaf_view view = cluster_leaf(self, leaf);
    bool consecutive = true;
    for (uint32_t i = 0; i < view.count; i++) {
      const uint32_t index = entries[first + i].index;
      consecutive &= index == entries[first].index + i;
      view.indices[i] = index;
      view.layers[i] = hidden ? (uint8_t)~hidden[index] : ALL_LAYERS;
      view.points[i] = entries[first + i].point;
    }
    self->consecutive_leaves |= (uint32_t)consecutive << leaf;
    ib_cluster_refit(self, leaf);
  }
  return self;
}

void ib_cluster_read(const cluster *self, index_entry *entries) {
  for (uint32_t leaf = 0; leaf < FAN_OUT; leaf++) {
    const leaf_view view = cluster_leaf(self, leaf);
    for (uint32_t i = 0; i < view.count; i++) {
      *entries++ = (index_entry){view.points[i], view.indices[i]};
    }
  }
}

void ib_cluster_renumber(cluster *self, uint32_t number, uint32_t *slot_of) {
  self->number = number;
  for (uint32_t leaf = 0; leaf < FAN_OUT; leaf++) {
    const leaf_view view = cluster_leaf(self, leaf);
    const uint32_t first = slot_at(number, leaf, 0);
    for (uint32_t i = 0; i < view.count; i++) slot_of[view.indices[i]] = first + i;
  }
}
