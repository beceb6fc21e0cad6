/* Drives the tree directly, since a buffer would drop it and scan under churn this heavy. */
#include "check.h"
#include "spatial/buffer_order.h"
#include "spatial/tree.h"
#include "spatial/tree_edit.h"
#include "validate.h"

typedef enum scene { FIELD, POOL, GIANTS, OUTLIERS, LATTICE, TRAIL, SCENES } scene;

static float any_magnitude(void) {
  return ldexpf(random_between(-1, 1), (int)random_below(270) - 142);
}

static ib_instance instance_in(scene kind, uint32_t step) {
  ib_instance one = {random_between(-500, 500), random_between(-5, 5), random_between(-500, 500),
                     .sx = 1};
  if (kind == POOL && random_below(4)) one = (ib_instance){.x = 7};
  if (kind == GIANTS) one.sy = ldexpf(-1, (int)random_below(random_below(16) + 1));
  if (kind == OUTLIERS && !random_below(4)) {
    one = (ib_instance){any_magnitude(), any_magnitude(), any_magnitude(), .sz = any_magnitude()};
  }
  if (kind == LATTICE)
    one = (ib_instance){(float)random_below(9), 1e4F * (float)random_below(2), .sx = 1};
  if (kind == TRAIL) one = (ib_instance){(float)step * 20 + random_between(0, 20), .sx = 1};
  return one;
}

static void edit_one(ib_buffer *buffer, ib_instance one, bool growing) {
  const uint32_t count = ib_count(buffer);
  const uint32_t roll = count ? random_below(20) : 0;
  if (roll < (growing ? 10 : 1)) {
    ib_add_instance(buffer, &one, NULL);
    return;
  }
  const uint32_t index = random_below(count);
  float *record = store_record(&buffer->store, index);
  if (roll < 12) {
    ib_swap_remove(buffer, index);
  } else if (roll < 14) {
    ib_set_transform(buffer, index, one.x, one.y, one.z);
  } else if (roll < 16) {
    ib_set_transform(buffer, index, record[0] + random_between(-2, 2), record[1], record[2]);
  } else if (roll < 18) {
    ib_set_scale(buffer, index, one.sx, one.sy, one.sz);
  } else if (roll < 19) {
    ib_set_layers(buffer, index, random_below(4));
  } else {
    record[1] = random_below(2) ? NAN : 0;
    ib_changes_mark(&buffer->store.changes, index, 1, true);
  }
}

static uint32_t check_cull_matches_scan(const ib_buffer *buffer, index_tree *tree) {
  static const box3 meshes[] = {{{-1, -1, -1}, {1, 1, 1}}, {{2, 0, 2}, {3, 9, 3}}};
  static const double thresholds[] = {7, 60, 120, 180, 240, 300, 360, 420};
  enum { LEVELS = sizeof thresholds / sizeof *thresholds };
  const uint32_t levels = 1 + random_below(LEVELS);
  const cull_rules rules = {ib_mesh_set(&(mesh_bounds){.box = meshes[random_below(2)]}),
                            1 + random_below(3), levels, thresholds,
                            .threshold_count = levels - random_below(2)};
  const double zoom = ldexp(1, -(int)random_below(12));
  const camera view = {{zoom, zoom / 3, [5] = zoom, [10] = zoom, [15] = 1}, .units = {1, 2, 1}};
  vector walked[LEVELS] = {{0}};
  vector scanned[LEVELS] = {{0}};
  CHECK(ib_cull_tree(buffer, tree, &rules, &view, walked));
  CHECK(ib_cull_scan(buffer, &rules, &view, scanned, NULL));
  uint32_t kept = 0;
  for (uint32_t level = 0; level < levels; level++) {
    const uint32_t count = scanned[level].count;
    CHECK(ib_sort_indices(tree, &walked[level]) && walked[level].count == count);
    CHECK(!count || !memcmp(walked[level].items, scanned[level].items, count * sizeof count));
    kept += count;
    ib_vector_release(&walked[level]);
    ib_vector_release(&scanned[level]);
  }
  return kept;
}

/* Null if memory ran out. */
static index_tree *catch_up(index_tree *tree, ib_buffer *buffer) {
  record_store *store = &buffer->store;
  if (!tree) {
    tree = ib_tree_build(store, false);
  } else if (!ib_tree_follow(tree, store, false)) {
    ib_tree_free(tree);
    tree = NULL;
  }
  if (store->count) ib_changes_forget_moved(&store->changes, store->count);
  return tree;
}

/* It grows from nothing and shrinks to nothing. */
static void churn(scene kind, uint32_t steps) {
  ib_buffer *buffer = NULL;
  CHECK(ib_new(NULL, &buffer) == IB_OK);
  index_tree *tree = NULL;
  uint32_t most_clusters = 0;
  uint32_t kept = 0;
  for (uint32_t step = 0; step < steps; step++) {
    for (uint32_t left = random_below(1000); left; left--) {
      edit_one(buffer, instance_in(kind, step), step % 120 < 60);
    }
    if (!random_below(4)) maybe_fail_soon();
    tree = catch_up(tree, buffer);
    ib_heap_fail_after(-1, 0);
    if (!tree) continue;
    validate_tree(tree, &buffer->store, false);
    kept += check_cull_matches_scan(buffer, tree);
    if (tree->clusters.count > most_clusters) most_clusters = tree->clusters.count;
  }
  CHECK(most_clusters > 20 && kept > 1000);
  if (tree) ib_tree_free(tree);
  ib_free(buffer);
}

void test_trees(uint32_t steps) {
  for (scene kind = 0; kind < SCENES; kind++) churn(kind, steps / 12);
}

/* The chance that a line across a flat world meets a leaf follows its perimeter. */
static double total_perimeter(const index_tree *tree) {
  double total = 0;
  for (uint32_t number = 0; number < tree->clusters.count; number++) {
    const cluster *each = tree_cluster(tree, number);
    for (uint32_t leaf = 0; leaf < FAN_OUT; leaf++) {
      const summary box = node_child(&each->node, leaf);
      if (each->leaf_counts[leaf]) total += (box.max[0] - box.min[0]) + (box.max[2] - box.min[2]);
    }
  }
  return total;
}

/* Every instance is replaced several times over, while the world moves on by `drift` each time. */
static void check_no_decay(float drift) {
  enum { COUNT = 10000, EACH_FRAME = 100 };
  ib_buffer *buffer = NULL;
  CHECK(ib_new(NULL, &buffer) == IB_OK);
  index_tree *tree = NULL;
  uint32_t buffer_bytes = 0;
  for (uint32_t added = 0; added < 7 * COUNT; added++) {
    ib_instance one = instance_in(FIELD, 0);
    one.x += drift * (float)added / COUNT;
    if (added >= COUNT) ib_swap_remove(buffer, random_below(COUNT));
    ib_add_instance(buffer, &one, NULL);
    if (added < COUNT) buffer_bytes = ib_heap_used();
    else if (added % EACH_FRAME == EACH_FRAME - 1) CHECK((tree = catch_up(tree, buffer)) != NULL);
    CHECK(ib_heap_used() - buffer_bytes <= 40 * COUNT);
  }
  index_tree *fresh = catch_up(NULL, buffer);
  /* Part of the difference is no fault: a cluster that has split has smaller leaves. */
  CHECK(total_perimeter(tree) < 1.5 * total_perimeter(fresh));
  ib_tree_free(fresh);
  ib_tree_free(tree);
  ib_free(buffer);
}

void test_tree_quality(void) {
  check_no_decay(0);
  check_no_decay(1000);
}
