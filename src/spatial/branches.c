/* The part of the tree above the clusters. It is hundreds of times smaller than the rest, so it is
 * never rebalanced: it is patched as clusters come and go, and made anew after enough of that. */
#include "branches.h"

/* The share of clusters that may be patched in or out, as one in so many. */
enum { CLUSTERS_A_PATCH = 16 };

/* There must be room. */
static branch *new_branch(index_tree *tree) {
  branch *fresh = (branch *)tree->branches.items + tree->branches.count++;
  ib_node_init(&fresh->node, false);
  memset((void *)fresh->children, 0, sizeof fresh->children);
  return fresh;
}

/* `child` may be null. */
static void set_branch_child(branch *parent, uint32_t place, index_node *child) {
  parent->children[place] = child;
  const summary content = child ? ib_node_summary(child) : summary_of_nothing();
  ib_node_set_child(&parent->node, place, &content);
  if (!child) return;
  child->parent = &parent->node;
  child->place = (uint8_t)place;
}

/* An entry here is a cluster's centre and number. */
static index_node *build_subtree(index_tree *tree, index_entry *entries, index_entry *scratch,
                                 uint32_t count) {
  if (count == 1) return &tree_cluster(tree, entries->index)->node;
  /* As few children as hold them all, so that the lower branches, which are the most, are full. */
  uint32_t children = count;
  while (children > FAN_OUT) children = (children + FAN_OUT - 1) / FAN_OUT;
  ib_partition(entries, scratch, count, children);
  branch *parent = new_branch(tree);
  for (uint32_t child = 0; child < children; child++) {
    const uint32_t first = group_start(count, children, child);
    const uint32_t end = group_start(count, children, child + 1);
    set_branch_child(parent, child, build_subtree(tree, entries + first, scratch, end - first));
  }
  return &parent->node;
}

bool ib_branches_rebuild(index_tree *tree) {
  const uint32_t total = tree->clusters.count;
  /* A subtree of n clusters has at most (n + 1) / 3 branches, and a patch adds one at most. */
  tree->patches_left = total / CLUSTERS_A_PATCH;
  const uint32_t most = 1 + (total + SIZE_CLASSES) / 3 + tree->patches_left;
  if (!vector_reserve_tight(&tree->branches, most, sizeof(branch))) return false;
  index_entry *entries = ib_heap_resize(NULL, (uint64_t)total * 2 * sizeof *entries);
  if (!entries) return false;

  tree->branches.count = 0;
  branch *root = new_branch(tree);
  for (uint32_t size_class = 0; size_class < SIZE_CLASSES; size_class++) {
    uint32_t count = 0;
    for (uint32_t number = 0; number < total; number++) {
      const cluster *each = tree_cluster(tree, number);
      if (each->size_class != size_class) continue;
      const summary content = ib_node_summary(&each->node);
      entries[count++] = (index_entry){content.min * 0.5F + content.max * 0.5F, number};
    }
    if (!count) continue;
    set_branch_child(root, size_class, build_subtree(tree, entries, entries + total, count));
  }
  ib_heap_free(entries);
  return true;
}

void ib_branches_replace(const cluster *old, cluster *fresh) {
  set_branch_child((branch *)old->node.parent, old->node.place, fresh ? &fresh->node : NULL);
}

bool ib_branches_attach(index_tree *tree, cluster *fresh, cluster *neighbor) {
  branch *parent = (branch *)neighbor->node.parent;
  uint32_t depth = 1;
  for (const index_node *above = parent->node.parent; above; above = above->parent) depth++;
  if (!tree->patches_left || depth == MAX_DEPTH) return ib_branches_rebuild(tree);
  tree->patches_left--;

  /* The root's children are the size classes, so it takes no other. */
  for (uint32_t place = 0; depth > 1 && place < FAN_OUT; place++) {
    if (parent->children[place]) continue;
    set_branch_child(parent, place, &fresh->node);
    return true;
  }
  const uint32_t place = neighbor->node.place;
  branch *pair = new_branch(tree);
  set_branch_child(pair, 0, &neighbor->node);
  set_branch_child(pair, 1, &fresh->node);
  set_branch_child(parent, place, &pair->node);
  return true;
}

bool ib_branches_note_removal(index_tree *tree) {
  if (!tree->patches_left) return ib_branches_rebuild(tree);
  tree->patches_left--;
  return true;
}
