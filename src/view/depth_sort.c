/* Depths are doubles, and the sort's keys have 32 bits. So the keys are spread over the range that
 * the depths span, and each run of equal keys is then sorted again over its own range. One far
 * outlier thus costs the rest no precision. */
#include "depth_sort.h"

depth_axis ib_depth_axis(const ib_buffer *buffer, const index_tree *tree, const mesh_shape *mesh,
                         const double view_projection[16], bool far_first) {
  /* Depth is clip w under perspective, even with an oblique near plane, and otherwise clip z. */
  const double *m = view_projection;
  const int row = m[3] != 0 || m[7] != 0 || m[11] != 0 ? 3 : 2;
  const double largest = greater(fabs(m[row]), greater(fabs(m[4 + row]), fabs(m[8 + row])));
  depth_axis axis = {buffer, tree, mesh, {0}};
  for (int k = 0; k < 3 && largest > 0; k++) {
    axis.direction[k] = m[k * 4 + row] / (far_first ? -largest : largest);
  }
  return axis;
}

static void depths_from_records(const depth_axis *axis, const uint32_t *indices, uint32_t count,
                                double *depths) {
  /* Copied, so that they are not read again after every store. */
  const record_store store = axis->buffer->store;
  const double direction[3] = {axis->direction[0], axis->direction[1], axis->direction[2]};
  const bool off_center = axis->mesh->offset > 0;
  const bool rotated = axis->buffer->rotated;
  for (uint32_t i = 0; i < count; i++) {
    if (i % 64 == 0) store_warm_records(&store, indices + i, least_of(count - i, 64));
    const float *record = store_record(&store, indices[i]);
    double center[3] = {record[POSITION], record[POSITION + 1], record[POSITION + 2]};
    if (off_center) record_place(record, rotated, axis->mesh->center, center);
    depths[i] = dot3(direction, center);
  }
}

/* The same sum as dot3, in the same order, for the first two lanes. */
INLINE v128_t two_depths(const v128_t direction[3], const f32x4 position[3]) {
  v128_t terms[3];
  UNROLLED for (int k = 0; k < 3; k++) {
    terms[k] = wasm_f64x2_mul(direction[k], wasm_f64x2_promote_low_f32x4((v128_t)position[k]));
  }
  return wasm_f64x2_add(wasm_f64x2_add(terms[0], terms[1]), terms[2]);
}

INLINE void four_depths(const v128_t direction[3], const f32x4 *points, double *depths) {
  f32x4 columns[4];
  load_columns(columns, consecutive_rows((const float *)points, 4), 0);
  wasm_v128_store(depths, two_depths(direction, columns));
  UNROLLED for (int k = 0; k < 3; k++) columns[k] =
      __builtin_shufflevector(columns[k], columns[k], 2, 3, 2, 3);
  wasm_v128_store(depths + 2, two_depths(direction, columns));
}

/* For a centred mesh the tree's copy of the position will do, and saves a cache miss. The indices
 * come leaf by leaf and in each leaf's order, so only the first of a run needs looking up. */
static void depths_from_tree(const depth_axis *axis, const uint32_t *indices, uint32_t count,
                             double *depths) {
  const index_tree *tree = axis->tree;
  v128_t direction[3];
  UNROLLED for (int k = 0; k < 3; k++) direction[k] = wasm_f64x2_splat(axis->direction[k]);
  double leaf_depths[MAX_LEAF] = {0};
  const cluster *home = NULL;
  uint32_t leaf = FAN_OUT;
  for (const uint32_t *end = indices + count; indices != end;) {
    /* Mostly it is the first of the next leaf, which saves waiting for its slot. */
    if (++leaf >= FAN_OUT || !home->leaf_counts[leaf] ||
        *cluster_leaf(home, leaf).indices != *indices) {
      const uint32_t slot = tree_slots(tree)[*indices];
      home = tree_cluster(tree, slot_cluster(slot));
      leaf = slot_leaf(slot);
    }
    const leaf_view view = cluster_leaf(home, leaf);

    for (uint32_t i = 0; i < view.count; i += 4)
      four_depths(direction, view.points + i, leaf_depths + i);
    uint32_t place = 0;
    for (; place + 4 <= view.count && end - indices >= 4; place += 4, indices += 4, depths += 4) {
      if (lanes(load_indices(indices) != load_indices(view.indices + place))) break;
      wasm_v128_store(depths, wasm_v128_load(leaf_depths + place));
      wasm_v128_store(depths + 2, wasm_v128_load(leaf_depths + place + 2));
    }
    for (; place < view.count && indices != end; place++) {
      const bool kept = view.indices[place] == *indices;
      *depths = leaf_depths[place];
      indices += kept;
      depths += kept;
    }
  }
}

/* False if all the depths are the same. */
static bool make_depth_keys(const double *depths, const uint32_t *indices, uint32_t count,
                            sort_item *items) {
  /* Two at a time. The last two overlap those before them if the count is odd. */
  v128_t lows = wasm_v128_load(depths + count - 2);
  v128_t highs = lows;
  for (uint32_t i = 0; i + 2 < count; i += 2) {
    lows = wasm_f64x2_pmin(lows, wasm_v128_load(depths + i));
    highs = wasm_f64x2_pmax(highs, wasm_v128_load(depths + i));
  }
  const double least = lesser(wasm_f64x2_extract_lane(lows, 0), wasm_f64x2_extract_lane(lows, 1));
  const double most = greater(wasm_f64x2_extract_lane(highs, 0), wasm_f64x2_extract_lane(highs, 1));
  const double scale = UINT32_MAX / (most - least);
  if (scale == INFINITY) return false;
  /* Adding 2^52 rounds a double to an integer in its low bits: cheaper than a checked cast. */
  for (uint32_t i = 0; i < count; i++) {
    const double shifted = (depths[i] - least) * scale + 0x1p52;
    memcpy(&items[i].key, &shifted, sizeof items[i].key);
    items[i].index = indices[i];
  }
  return true;
}

static void sort_by_depth(const depth_axis *axis, uint32_t *indices, uint32_t count,
                          sort_item *items, sort_item *scratch, bool in_tree_order) {
  double *depths = (double *)scratch;
  (in_tree_order ? depths_from_tree : depths_from_records)(axis, indices, count, depths);
  if (!make_depth_keys(depths, indices, count, items)) {
    for (uint32_t i = 0; i < count; i++) items[i] = (sort_item){indices[i], indices[i]};
  }
  ib_sort(items, scratch, count);
  for (uint32_t first = 0, end = 0; first < count; first = end) {
    const uint32_t key = items[first].key;
    do indices[end] = items[end].index;
    while (++end < count && items[end].key == key);
    if (end - first == 1) continue;
    sort_by_depth(axis, indices + first, end - first, items + first, scratch, false);
  }
}

void ib_depth_sort(const depth_axis *axis, uint32_t *indices, uint32_t count, sort_item *scratch) {
  if (count < 2) return;
  sort_by_depth(axis, indices, count, scratch, scratch + count,
                axis->tree && axis->mesh->offset == 0);
}
