#include "oversized_kinds.h"

/* Up to about 2% of instances may be oversized: testing those costs as much as the rest of a cull.
 */
enum { KIND_SAMPLES = 256, LARGEST_SAMPLES = 6 };

/* The reach that all but a few of the instances stay within. */
static double usual_reach(const mesh_set *meshes, const record_store *store) {
  double largest[LARGEST_SAMPLES] = {0}; /* descending */
  for (uint32_t sample = 0; sample < KIND_SAMPLES; sample++) {
    /* Steps of the golden ratio fall in with no pattern of kinds. */
    const uint32_t index = (uint32_t)((uint64_t)(sample * 0x9e3779b9U) * store->count >> 32);
    double reach = mesh_reach(mesh_of(meshes, store, index));
    for (int k = 0; k < LARGEST_SAMPLES && reach > largest[LARGEST_SAMPLES - 1]; k++) {
      const double held = largest[k];
      largest[k] = greater(held, reach);
      reach = lesser(held, reach);
    }
  }
  return largest[LARGEST_SAMPLES - 1];
}

static bool update_marks(oversized_kinds *oversized, mesh_set *meshes, const record_store *store) {
  if (oversized->marks.count && oversized->version == store->changes.version) return true;
  const uint32_t blocks = blocks_for(store->count);
  if (!vector_reserve(&oversized->marks, blocks, sizeof(uint32_t))) return false;
  /* Within a wide band the limit stays, since a new one means marking all again. */
  const double usual = usual_reach(meshes, store);
  if (oversized->most_reach < usual || oversized->most_reach > 4 * usual) {
    oversized->most_reach = 2 * usual;
    oversized->marks.count = 0;
  }
  if (!oversized->marks.count) ib_meshes_narrow(meshes, oversized->most_reach);
  uint32_t *marks = oversized->marks.items;
  for (uint32_t block = 0; block < blocks; block++) {
    const bool known = block + 1 < least_of(oversized->marks.count, blocks);
    if (known && !(store->changes.stamps[block] > oversized->version)) continue;
    uint32_t bits = 0;
    for (uint32_t k = least_of(store->count - block * BLOCK_SIZE, BLOCK_SIZE); k--;) {
      const mesh_shape *mesh = mesh_of(meshes, store, block * BLOCK_SIZE + k);
      bits = bits << 1 | !(mesh_reach(mesh) <= oversized->most_reach);
    }
    marks[block] = bits;
  }
  oversized->marks.count = blocks;
  oversized->version = store->changes.version;
  return true;
}

static void drop_marked(vector *kept, const uint32_t *marks) {
  uint32_t *indices = kept->items;
  uint32_t count = 0;
  for (uint32_t i = 0, end = kept->count; i < end; i++) {
    const uint32_t index = indices[count] = indices[i];
    count += ~marks[index / BLOCK_SIZE] >> index % BLOCK_SIZE & 1;
  }
  kept->count = count;
}

bool ib_cull_kinds(oversized_kinds *oversized, const ib_buffer *buffer, const index_tree *tree,
                   cull_rules *rules, const camera *view, vector *kept) {
  if (!update_marks(oversized, &rules->meshes, &buffer->store)) return false;
  if (!ib_cull_tree(buffer, tree, rules, view, kept)) return false;

  const uint32_t *marks = oversized->marks.items;
  uint32_t block = 0;
  while (block < oversized->marks.count && !marks[block]) block++;
  if (block == oversized->marks.count) return true;
  for (uint32_t level = 0; level < rules->level_count; level++) drop_marked(&kept[level], marks);
  return ib_cull_marked(buffer, rules, view, kept, marks);
}
