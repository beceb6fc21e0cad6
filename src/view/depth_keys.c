#include "depth_keys.h"

enum { DEPTH_SAMPLES = 128, DEPTH_BATCH = 64 };

/* Adding this rounds a double to an integer in its low bits: cheaper than a checked cast. */
#define TO_LOW_BITS 0x1p52

depth_axis ib_depth_axis(const ib_buffer *buffer, const mesh_set *meshes,
                         const double view_projection[16], bool far_first) {
  /* Depth is clip w under perspective, even with an oblique near plane, and otherwise clip z. */
  const double *m = view_projection;
  const int row = m[3] != 0 || m[7] != 0 || m[11] != 0 ? 3 : 2;
  const double largest = greater(fabs(m[row]), greater(fabs(m[4 + row]), fabs(m[8 + row])));
  depth_axis axis = {buffer, meshes, {0}};
  for (int k = 0; k < 3 && largest > 0; k++) {
    axis.direction[k] = m[k * 4 + row] / (far_first ? -largest : largest);
  }
  return axis;
}

INLINE double depth_of(const depth_axis *axis, uint32_t index) {
  const float *record = store_record(&axis->buffer->store, index);
  double center[3] = {record[POSITION], record[POSITION + 1], record[POSITION + 2]};
  const mesh_shape *mesh = mesh_of(axis->meshes, &axis->buffer->store, index);
  if (mesh->offset > 0) record_place(record, axis->buffer->rotated, mesh->center, center);
  return dot3(axis->direction, center);
}

/* A key is (depth - least) * scale, clamped. */
typedef struct key_range {
  double least, scale;
} key_range;

/* From every `step`th instance, with a margin. The few beyond that share the first or the last key.
 * The scale is infinite if those looked at are all as deep. */
static key_range find_key_range(const depth_axis *axis, const uint32_t *indices, uint32_t count,
                                uint32_t step) {
  double least = INFINITY;
  double most = -INFINITY;
  for (uint32_t i = 0; i < count; i += step) {
    const double depth = depth_of(axis, indices[i]);
    least = lesser(least, depth);
    most = greater(most, depth);
  }
  const double margin = (most - least) / 8;
  return (key_range){least - margin, UINT32_MAX / (most - least + 2 * margin)};
}

static void keys_from_records(const depth_axis *axis, key_range range, const uint32_t *indices,
                              uint32_t count, sort_item *items) {
  for (uint32_t i = 0; i < count; i++) {
    if (i % DEPTH_BATCH == 0) {
      store_warm_records(&axis->buffer->store, indices + i, least_of(count - i, DEPTH_BATCH));
    }
    const double key = (depth_of(axis, indices[i]) - range.least) * range.scale;
    const double shifted = lesser(greater(key, 0), UINT32_MAX) + TO_LOW_BITS;
    items[i].index = indices[i];
    memcpy(&items[i].key, &shifted, sizeof items[i].key);
  }
}

typedef double f64x2 __attribute__((vector_size(16)));

typedef struct pair_keying {
  f64x2 direction[3], least, scale;
} pair_keying;

/* For the first two lanes: the same sums as above, in the same order. */
INLINE i32x4 two_keys(const pair_keying *keying, const f32x4 position[3]) {
  f64x2 wide[3];
  UNROLLED for (int k = 0; k < 3; k++) wide[k] =
      (f64x2)wasm_f64x2_promote_low_f32x4((v128_t)position[k]);
  const f64x2 *direction = keying->direction;
  const f64x2 depth = direction[0] * wide[0] + direction[1] * wide[1] + direction[2] * wide[2];
  const v128_t key = (v128_t)((depth - keying->least) * keying->scale);
  const v128_t clamped =
      wasm_f64x2_pmin(wasm_f64x2_pmax(key, wasm_f64x2_splat(0)), wasm_f64x2_splat(UINT32_MAX));
  return (i32x4)((f64x2)clamped + TO_LOW_BITS);
}

INLINE i32x4 four_keys(const pair_keying *keying, const f32x4 *points) {
  f32x4 columns[4];
  load_columns(columns, consecutive_rows((const float *)points, 4), 0);
  const i32x4 low = two_keys(keying, columns);
  UNROLLED for (int k = 0; k < 3; k++) columns[k] = SHUFFLE(columns[k], columns[k], 2, 3, 2, 3);
  return SHUFFLE(low, two_keys(keying, columns), 0, 2, 4, 6);
}

/* Keys as many of the indices as follow the leaf's own order, and returns how many that is. */
INLINE uint32_t keys_from_leaf(const pair_keying *keying, leaf_view leaf, const uint32_t *indices,
                               uint32_t count, sort_item *items) {
  /* Mostly the whole leaf was kept. Its last four are then keyed whole, and the spare ones later
   * overwritten. */
  uint32_t place = 0;
  for (; place < leaf.count && place + 4 <= count; place += 4) {
    const i32x4 four = load_indices(indices + place);
    if (lanes(four != load_indices(leaf.indices + place)) & first_lanes(leaf.count - place)) break;
    const i32x4 keys = four_keys(keying, leaf.points + place);
    wasm_v128_store(items + place, (v128_t)SHUFFLE(keys, four, 0, 4, 1, 5));
    wasm_v128_store(items + place + 2, (v128_t)SHUFFLE(keys, four, 2, 6, 3, 7));
  }
  uint32_t done = least_of(place, leaf.count);
  uint32_t keys[4];
  for (; place < leaf.count && done < count; place++) {
    if (place % 4 == 0) store_indices(keys, four_keys(keying, leaf.points + place));
    items[done] = (sort_item){keys[place % 4], indices[done]};
    done += leaf.indices[place] == indices[done];
  }
  return done;
}

/* For a centred mesh the tree's copy of the position will do, and saves a cache miss for each. */
static void keys_from_tree(const depth_axis *axis, const index_tree *tree, key_range range,
                           const uint32_t *indices, uint32_t count, sort_item *items) {
  const double *d = axis->direction;
  const pair_keying keying = {{{d[0], d[0]}, {d[1], d[1]}, {d[2], d[2]}},
                              {range.least, range.least},
                              {range.scale, range.scale}};
  const cluster *home = NULL;
  uint32_t leaf = FAN_OUT;
  for (uint32_t done = 0; done < count;) {
    /* Mostly it is the first of the next leaf, which saves waiting for its slot. */
    if (++leaf >= FAN_OUT || !home->leaf_counts[leaf] ||
        *cluster_leaf(home, leaf).indices != indices[done]) {
      const uint32_t slot = tree_slots(tree)[indices[done]];
      home = tree_cluster(tree, slot_cluster(slot));
      leaf = slot_leaf(slot);
    }
    done += keys_from_leaf(&keying, cluster_leaf(home, leaf), indices + done, count - done,
                           items + done);
  }
}

bool ib_depth_keys(const depth_axis *axis, const index_tree *tree, const uint32_t *indices,
                   uint32_t count, bool by_sample, sort_item *items) {
  const uint32_t step = by_sample ? count / DEPTH_SAMPLES + 1 : 1;
  key_range range = find_key_range(axis, indices, count, step);
  if (range.scale == INFINITY && step > 1) range = find_key_range(axis, indices, count, 1);
  /* It is zero or NaN if a record was made invalid behind the index's back. */
  if (!(range.scale > 0 && range.scale < INFINITY)) return false;
  if (tree && !axis->meshes->by_kind && axis->meshes->common.offset == 0)
    keys_from_tree(axis, tree, range, indices, count, items);
  else keys_from_records(axis, range, indices, count, items);
  return true;
}
