/* Keeps the tree tight while instances come, go and move.
 *
 * An instance joins the leaf whose box is nearest. A box shrinks as soon as the instance that lay
 * on one of its sides has left. When a leaf is full, or a cluster has thinned, the whole cluster
 * is partitioned again as a new index would do it, into two if it has grown large. One that has
 * grown small is dissolved into its neighbours. So no part of the tree is ever much worse than new.
 */
#include "tree_edit.h"

#include "branches.h"
#include "leaf_search.h"
#include "tree.h"

enum {
  /* Any fuller, and a leaf would overflow again after a few more instances. */
  FULLEST_CLUSTER = FAN_OUT * MAX_LEAF * 7 / 8,
  /* Any emptier, and the node would be a large part of the cluster's memory. */
  EMPTIEST_CLUSTER = USUAL_CLUSTER / 4,
};

typedef struct tree_editor {
  index_tree *tree;
  const record_store *store;
  bool rotated;
} tree_editor;

/* Replaces a cluster with one or two fresh ones. They also take in `extra`, unless it is null. */
static bool repack_cluster(const tree_editor *self, cluster *old, const index_entry *extra) {
  /* Static, because the stack is small. */
  static index_entry entries[FAN_OUT * MAX_LEAF + 1];
  static index_entry scratch[FAN_OUT * MAX_LEAF + 1];
  ib_cluster_read(old, entries);
  uint32_t count = old->count;
  if (extra) entries[count++] = *extra;
  const uint32_t size_class = old->size_class;
  const uint32_t first_count = count > FULLEST_CLUSTER ? group_start(count, 2, 1) : count;
  if (first_count < count) ib_partition(entries, scratch, count, 2);

  ib_partition(entries, scratch, first_count, FAN_OUT);
  cluster *first = ib_tree_add_cluster(self->tree, entries, first_count, size_class, self->store);
  if (!first) return false;
  ib_branches_replace(old, first);
  ib_tree_free_cluster(self->tree, old);
  if (first_count == count) return true;

  index_entry *rest = entries + first_count;
  ib_partition(rest, scratch, count - first_count, FAN_OUT);
  cluster *second =
      ib_tree_add_cluster(self->tree, rest, count - first_count, size_class, self->store);
  return second && ib_branches_attach(self->tree, second, first);
}

static bool insert_entry(const tree_editor *self, const index_entry *entry, uint32_t guess) {
  index_tree *tree = self->tree;
  const uint32_t size_class = size_class_of(entry->point[SIZE], tree->usual_size);
  if (!tree->class_clusters[size_class]) {
    return ib_tree_add_cluster(tree, entry, 1, size_class, self->store) &&
           ib_branches_rebuild(tree);
  }
  const leaf_choice choice = ib_choose_leaf(tree, entry->point, size_class, guess);
  cluster *home = choice.home;
  const leaf_view leaf = cluster_leaf(home, choice.leaf);
  if (leaf.count == leaf.capacity) return repack_cluster(self, home, entry);

  const uint8_t layers = store_layers(self->store, entry->index);
  leaf.indices[leaf.count] = entry->index;
  leaf.layers[leaf.count] = layers;
  leaf.points[leaf.count] = entry->point;
  home->leaf_counts[choice.leaf]++;
  home->count++;
  home->consecutive_leaves &= ~(1U << choice.leaf);
  tree_slots(tree)[entry->index] = slot_at(home->number, choice.leaf, leaf.count);
  ib_node_widen_child(&home->node, choice.leaf,
                      &(summary){entry->point, entry->point, entry->index, layers, layers});
  return true;
}

static bool dissolve_cluster(const tree_editor *self, cluster *old) {
  index_entry entries[EMPTIEST_CLUSTER];
  const uint32_t count = old->count;
  ib_cluster_read(old, entries);
  ib_branches_replace(old, NULL);
  ib_tree_free_cluster(self->tree, old);
  if (!ib_branches_note_removal(self->tree)) return false;
  for (uint32_t i = 0; i < count; i++) {
    if (!insert_entry(self, &entries[i], NO_GUESS)) return false;
  }
  return true;
}

/* Whether a box might shrink without this point. */
INLINE bool lies_on_a_side(const summary *box, f32x4 point) {
  return lanes(((point == box->min) | (point == box->max)) & (box->min < box->max));
}

static bool remove_entry(const tree_editor *self, uint32_t slot) {
  index_tree *tree = self->tree;
  cluster *home = tree_cluster(tree, slot_cluster(slot));
  const leaf_view leaf = cluster_leaf(home, slot_leaf(slot));
  const summary box = node_child(&home->node, slot_leaf(slot));
  const uint32_t place = slot_place(slot);
  const uint32_t index = leaf.indices[place];
  const bool mattered = lies_on_a_side(&box, leaf.points[place]) || index == box.lowest ||
                        box.any_layers != box.all_layers;

  const uint32_t last = --home->leaf_counts[slot_leaf(slot)];
  leaf.indices[place] = leaf.indices[last];
  leaf.layers[place] = leaf.layers[last];
  leaf.points[place] = leaf.points[last];
  tree_slots(tree)[leaf.indices[place]] = slot;
  tree_slots(tree)[index] = NOT_INDEXED;
  home->count--;
  home->consecutive_leaves &= ~(1U << slot_leaf(slot));
  if (mattered) ib_cluster_refit(home, slot_leaf(slot));

  const bool has_neighbors = tree->class_clusters[home->size_class] > 1;
  if (!home->count || (home->count < EMPTIEST_CLUSTER && has_neighbors)) {
    return dissolve_cluster(self, home);
  }
  /* Under five eighths full, it would take more than 40 bytes an instance. */
  const bool thin = home->count < home->leaf_capacity * (FAN_OUT * 5 / 8) &&
                    leaf_capacity_for(home->count) < home->leaf_capacity;
  return !thin || repack_cluster(self, home, NULL);
}

/* Refreshes the copy of an instance that is still inside its leaf's box. False if it is not. */
static bool update_in_place(const tree_editor *self, uint32_t slot, const index_entry *entry) {
  cluster *home = tree_cluster(self->tree, slot_cluster(slot));
  const summary box = node_child(&home->node, slot_leaf(slot));
  const f32x4 point = entry->point;
  const uint32_t position_lanes = 7;
  if ((lanes((box.min <= point) & (point <= box.max)) & position_lanes) != position_lanes ||
      size_class_of(point[SIZE], self->tree->usual_size) != home->size_class) {
    return false;
  }
  const leaf_view leaf = cluster_leaf(home, slot_leaf(slot));
  const uint32_t place = slot_place(slot);
  const uint8_t layers = store_layers(self->store, entry->index);
  const bool matters = lies_on_a_side(&box, leaf.points[place]) || layers != leaf.layers[place] ||
                       point[SIZE] < box.min[SIZE] || point[SIZE] > box.max[SIZE];
  leaf.points[place] = point;
  leaf.layers[place] = layers;
  if (matters) ib_cluster_refit(home, slot_leaf(slot));
  self->tree->stayed++;
  return true;
}

/* Each step finds the addresses for the next. */
static void warm_entries(const index_tree *tree, const uint32_t *indices, uint32_t count) {
  uint32_t slots[EDIT_BATCH];
  uint32_t indexed = 0;
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t slot = tree_slots(tree)[indices[i]];
    if (slot != NOT_INDEXED) slots[indexed++] = slot;
  }
  for (uint32_t i = 0; i < indexed; i++)
    warm_node(&tree_cluster(tree, slot_cluster(slots[i]))->node);
  for (uint32_t i = 0; i < indexed; i++) {
    const leaf_view leaf =
        cluster_leaf(tree_cluster(tree, slot_cluster(slots[i])), slot_leaf(slots[i]));
    warm(&leaf.indices[slot_place(slots[i])]);
    warm(&leaf.points[slot_place(slots[i])]);
    warm(&leaf.indices[leaf.count - 1]);
    warm(&leaf.points[leaf.count - 1]);
    warm(leaf.layers);
  }
}

/* Nearly all the time would go in cache misses, so each step is taken for a whole batch. */
static bool follow_batch(const tree_editor *self, const uint32_t *indices, uint32_t count) {
  store_warm_records(self->store, indices, count);
  warm_entries(self->tree, indices, count);

  index_entry homeless[EDIT_BATCH];
  uint32_t homeless_count = 0;
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t slot = tree_slots(self->tree)[indices[i]];
    const float *record = store_record(self->store, indices[i]);
    if (record_is_valid(record, self->rotated)) {
      const index_entry entry = {record_point(record), indices[i]};
      if (slot != NOT_INDEXED && update_in_place(self, slot, &entry)) continue;
      homeless[homeless_count++] = entry;
    }
    if (slot != NOT_INDEXED && !remove_entry(self, slot)) return false;
  }

  uint32_t guesses[EDIT_BATCH];
  ib_guess_clusters(self->tree, homeless, homeless_count, guesses);
  for (uint32_t i = 0; i < homeless_count; i++) {
    if (!insert_entry(self, &homeless[i], guesses[i])) return false;
  }
  return true;
}

static bool follow_count(const tree_editor *self) {
  vector *slot_of = &self->tree->slot_of;
  const uint32_t count = self->store->count;
  while (slot_of->count > count) {
    const uint32_t slot = tree_slots(self->tree)[--slot_of->count];
    if (slot != NOT_INDEXED && !remove_entry(self, slot)) return false;
  }
  if (!vector_reserve_tight(slot_of, count, sizeof(uint32_t))) return false;
  while (slot_of->count < count) tree_slots(self->tree)[slot_of->count++] = NOT_INDEXED;
  return true;
}

bool ib_tree_follow(index_tree *tree, const record_store *store, bool rotated) {
  const tree_editor self = {tree, store, rotated};
  tree->stayed = 0;
  if (!follow_count(&self)) return false;
  uint32_t batch[EDIT_BATCH];
  uint32_t count = 0;
  const uint32_t blocks = blocks_for(store->count);
  for (uint32_t block = 0; (block = ib_changes_seek_moved(&store->changes, block, blocks)) < blocks;
       block++) {
    for (uint32_t bits = store->changes.moved[block]; bits; bits &= bits - 1) {
      batch[count] = block * BLOCK_SIZE + (uint32_t)__builtin_ctz(bits);
      count += batch[count] < store->count;
    }
    if (count + BLOCK_SIZE <= EDIT_BATCH) continue;
    if (!follow_batch(&self, batch, count)) return false;
    count = 0;
  }
  return follow_batch(&self, batch, count);
}
