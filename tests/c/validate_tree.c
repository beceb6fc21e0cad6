#include "check.h"
#include "validate.h"

static void check_same_summary(summary actual, summary expected) {
  CHECK(lanes((actual.min == expected.min) & (actual.max == expected.max)) == ALL_LANES);
  CHECK(actual.lowest == expected.lowest);
  CHECK(actual.any_layers == expected.any_layers && actual.all_layers == expected.all_layers);
}

typedef struct tree_census {
  const index_tree *tree;
  const record_store *store;
  uint32_t instances, clusters[SIZE_CLASSES];
} tree_census;

static void validate_leaf(tree_census *census, const cluster *parent, uint32_t leaf) {
  const leaf_view view = cluster_leaf(parent, leaf);
  CHECK(view.count <= view.capacity && view.capacity <= MAX_LEAF && view.capacity % 4 == 0);
  summary all = summary_of_nothing();
  for (uint32_t place = 0; place < view.count; place++) {
    const uint32_t index = view.indices[place];
    CHECK(index < census->store->count);
    CHECK(tree_slots(census->tree)[index] == slot_at(parent->number, leaf, place));
    CHECK(!(parent->consecutive_leaves >> leaf & 1) || index == view.indices[0] + place);
    const f32x4 point = record_point(store_record(census->store, index));
    const uint8_t layers = store_layers(census->store, index);
    CHECK(lanes(view.points[place] == point) == ALL_LANES && view.layers[place] == layers);
    CHECK(size_class_of(point[SIZE], census->tree->usual_size) == parent->size_class);
    all = summary_merge(all, (summary){point, point, index, layers, layers});
  }
  check_same_summary(node_child(&parent->node, leaf), all);
  census->instances += view.count;
}

static void validate_node(tree_census *census, const index_node *node, uint32_t size_class,
                          uint32_t depth) {
  if (node->is_cluster) {
    const cluster *self = (const cluster *)node;
    CHECK(depth <= MAX_DEPTH && self->size_class == size_class);
    CHECK(tree_cluster(census->tree, self->number) == self);
    const uint32_t before = census->instances;
    for (uint32_t leaf = 0; leaf < FAN_OUT; leaf++) validate_leaf(census, self, leaf);
    CHECK(self->count && self->count == census->instances - before);
    census->clusters[size_class]++;
    return;
  }
  for (uint32_t place = 0; place < FAN_OUT; place++) {
    const index_node *child = ((const branch *)node)->children[place];
    check_same_summary(node_child(node, place),
                       child ? ib_node_summary(child) : summary_of_nothing());
    if (!child) continue;
    CHECK(child->parent == node && child->place == place);
    validate_node(census, child, depth ? size_class : place, depth + 1);
  }
}

void validate_tree(const index_tree *tree, const record_store *store, bool rotated) {
  CHECK(tree->slot_of.count == store->count && tree->branches.count <= tree->branches.capacity);
  tree_census census = {.tree = tree, .store = store};
  validate_node(&census, &tree_root(tree)->node, 0, 0);
  uint32_t clusters = 0;
  for (uint32_t size_class = 0; size_class < SIZE_CLASSES; size_class++) {
    CHECK(census.clusters[size_class] == tree->class_clusters[size_class]);
    clusters += census.clusters[size_class];
  }
  uint32_t valid = 0;
  for (uint32_t index = 0; index < store->count; index++) {
    const bool is_valid = record_is_valid(store_record(store, index), rotated);
    CHECK(is_valid == (tree_slots(tree)[index] != NOT_INDEXED));
    valid += is_valid;
  }
  CHECK(clusters == tree->clusters.count && valid == census.instances);
  for (uint32_t i = 0; i < tree->bitmap.capacity; i++) CHECK(!((uint32_t *)tree->bitmap.items)[i]);
}
