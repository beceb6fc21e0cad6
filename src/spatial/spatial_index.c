#include "spatial_index.h"

enum {
  /* Below this, testing every record is as quick as keeping a tree. */
  FEWEST_RECORDS = 16 * BLOCK_SIZE,
  /* Blocks to look at before a large refit: enough to notice if a quarter of them are tight. */
  SAMPLES = 16,
};

static const index_node empty_node = {
    .min = {INFINITY, INFINITY, INFINITY},
    .max = {-INFINITY, -INFINITY, -INFINITY},
    .all_layers = ALL_LAYERS,
};

static void merge(index_node *into, const index_node *node) {
  for (int axis = 0; axis < 3; axis++) {
    into->min[axis] = __builtin_wasm_min_f32(into->min[axis], node->min[axis]);
    into->max[axis] = __builtin_wasm_max_f32(into->max[axis], node->max[axis]);
  }
  into->scale = __builtin_wasm_max_f32(into->scale, node->scale);
  into->any_layers |= node->any_layers;
  into->all_layers &= node->all_layers;
}

static index_node fit_leaf(const record_store *store, bool rotated, uint32_t first) {
  const uint32_t end = first + BLOCK_SIZE < store->count ? first + BLOCK_SIZE : store->count;
  f32x4 low = splat(INFINITY);
  f32x4 high = -low;
  f32x4 scale = splat(0);
  uint8_t any_layers = 0;
  uint8_t all_layers = ALL_LAYERS;
  for (uint32_t index = first; index < end; index++) {
    const float *record = store_record(store, index);
    if (!record_is_valid(record, rotated)) {
      all_layers = 0;
      continue;
    }
    low = min4(low, load4(record + POSITION));
    high = max4(high, load4(record + POSITION));
    scale = max4(scale, abs4(load4(record + SCALE - 1)));
    any_layers |= store_layers(store, index);
    all_layers &= store_layers(store, index);
  }
  return (index_node){
      .min = {low[0], low[1], low[2]},
      .scale = (float)greater(scale[1], greater(scale[2], scale[3])),
      .max = {high[0], high[1], high[2]},
      .any_layers = any_layers,
      .all_layers = all_layers,
  };
}

/* Refits every node over records `first` to `end`, from the leaves up. */
static void refit(spatial_index *index, const record_store *store, bool rotated, uint32_t first,
                  uint32_t end) {
  for (uint32_t level = 0; level <= index->height; level++) {
    const uint32_t span = index_span(level);
    for (uint32_t start = first & ~(span - 1); start < end; start += span) {
      index_node *node = index_node_at(index, level, start);
      *node = level ? empty_node : fit_leaf(store, rotated, start);
      if (!level) continue;
      const uint32_t stop = index_end(index, level, start);
      for (uint32_t child = start; child < stop; child += span / FAN_OUT) {
        merge(node, index_node_at(index, level - 1, child));
      }
    }
  }
}

/* Whether some blocks are, along some axis, far smaller than the world. If the records are in no
 * spatial order every box covers everything, and a refit would save nothing. */
static bool boxes_are_tight(const record_store *store, bool rotated) {
  index_node samples[SAMPLES];
  index_node world = empty_node;
  for (uint32_t i = 0; i < SAMPLES; i++) {
    samples[i] = fit_leaf(store, rotated, store->count / BLOCK_SIZE * i / SAMPLES * BLOCK_SIZE);
    merge(&world, &samples[i]);
  }
  uint32_t tight = 0;
  for (uint32_t i = 0; i < SAMPLES; i++) {
    bool small = !samples[i].any_layers;
    for (int axis = 0; axis < 3; axis++) {
      small |=
          samples[i].max[axis] - samples[i].min[axis] < (world.max[axis] - world.min[axis]) / 3;
    }
    tight += small;
  }
  return tight >= SAMPLES / 4;
}

/* The levels are laid out for the store's capacity, so that appending moves none of them. */
static bool lay_out(spatial_index *index, uint32_t capacity) {
  spatial_index fresh = {.capacity = capacity};
  uint32_t total = 1;
  for (uint32_t nodes = blocks_for(capacity); nodes > 1; nodes = (nodes + FAN_OUT - 1) / FAN_OUT) {
    total += nodes;
    fresh.level_start[++fresh.height] = total - 1;
  }
  fresh.nodes = ib_heap_zeroed((uint64_t)total * sizeof *fresh.nodes);
  if (!fresh.nodes) return false;
  ib_heap_free(index->nodes);
  *index = fresh;
  return true;
}

static bool mostly_stale(const spatial_index *index, const record_store *store) {
  if (index->capacity != store->capacity) return true;
  uint32_t stale = 0;
  for (uint32_t i = 0; i < SAMPLES; i++) {
    stale += changed_since(&store->changes, store->count / SAMPLES * i, index->version);
  }
  return stale > SAMPLES / 2;
}

index_state ib_index_refresh(spatial_index *index, const record_store *store, bool rotated) {
  const uint32_t count = store->count;
  if (count < FEWEST_RECORDS) return INDEX_NOT_WORTH_IT;
  if (index->version == store->changes.version) return INDEX_READY;
  if (mostly_stale(index, store) && !boxes_are_tight(store, rotated)) return INDEX_NOT_WORTH_IT;
  if (index->capacity != store->capacity && !lay_out(index, store->capacity)) {
    return INDEX_OUT_OF_MEMORY;
  }

  /* Dropping records from the end stamps no block. */
  index->count = count;
  refit(index, store, rotated, count - 1, count);
  for (uint32_t done = 0; done < count;) {
    const uint32_t first = ib_changes_seek(&store->changes, index->version, done, count, true);
    done = ib_changes_seek(&store->changes, index->version, first, count, false);
    if (first < done) refit(index, store, rotated, first, done);
  }
  index->version = store->changes.version;
  return INDEX_READY;
}

box3 ib_index_box(const index_node *node, double reach) {
  const double margin = node->scale * reach;
  box3 box;
  for (int axis = 0; axis < 3; axis++) {
    const double low = node->min[axis];
    const double high = node->max[axis];
    const double widened = margin + (margin + fabs(low) + fabs(high)) * DOUBLE_SLACK;
    box.min[axis] = low - widened;
    box.max[axis] = high + widened;
  }
  return box;
}
