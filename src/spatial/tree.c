#include "tree.h"

#include "branches.h"

cluster *ib_tree_add_cluster(index_tree *tree, const index_entry *entries, uint32_t count,
                             uint32_t size_class, const record_store *store) {
  vector *clusters = &tree->clusters;
  if (!vector_reserve(clusters, clusters->count + 1, sizeof(cluster *))) return NULL;
  cluster *fresh = ib_cluster_new(entries, count, store);
  if (!fresh) return NULL;
  fresh->size_class = (uint8_t)size_class;
  tree->class_clusters[size_class]++;
  ib_cluster_renumber(fresh, clusters->count, tree_slots(tree));
  ((cluster **)clusters->items)[clusters->count++] = fresh;
  return fresh;
}

void ib_tree_free_cluster(index_tree *tree, cluster *gone) {
  cluster *last = tree_cluster(tree, --tree->clusters.count);
  if (last != gone) {
    ((cluster **)tree->clusters.items)[gone->number] = last;
    ib_cluster_renumber(last, gone->number, tree_slots(tree));
  }
  tree->class_clusters[gone->size_class]--;
  ib_heap_free(gone);
}

static bool add_all_clusters(index_tree *tree, const spatial_order *order,
                             const record_store *store) {
  if (!vector_reserve_tight(&tree->slot_of, store->count, sizeof(uint32_t))) return false;
  tree->slot_of.count = store->count;
  if (order->count < store->count) memset(tree_slots(tree), 0xff, store->count * sizeof(uint32_t));
  tree->usual_size = order->usual_size;

  const index_entry *entries = order->entries;
  for (uint32_t size_class = 0; size_class < SIZE_CLASSES; size_class++) {
    const uint32_t count = order->class_counts[size_class];
    const uint32_t clusters = clusters_for(count);
    for (uint32_t group = 0; group < clusters; group++) {
      const uint32_t size =
          group_start(count, clusters, group + 1) - group_start(count, clusters, group);
      if (!ib_tree_add_cluster(tree, entries, size, size_class, store)) return false;
      entries += size;
    }
  }
  return true;
}

index_tree *ib_tree_build(const record_store *store, bool rotated) {
  spatial_order order;
  if (!ib_spatial_order(&order, store, rotated)) return NULL;
  index_tree *tree = ib_heap_zeroed(sizeof *tree);
  const bool built = tree && add_all_clusters(tree, &order, store) && ib_branches_rebuild(tree);
  ib_heap_free(order.entries);
  if (built) return tree;
  if (tree) ib_tree_free(tree);
  return NULL;
}

void ib_tree_free(index_tree *tree) {
  for (uint32_t number = 0; number < tree->clusters.count; number++) {
    ib_heap_free(tree_cluster(tree, number));
  }
  ib_vector_release(&tree->branches);
  ib_vector_release(&tree->clusters);
  ib_vector_release(&tree->slot_of);
  ib_vector_release(&tree->bitmap);
  ib_heap_free(tree);
}
