#include "holes.h"

/* A block's first record, and a bit for each of its holes. */
typedef struct holed_block {
  uint32_t first, holes;
} holed_block;

typedef struct holed_blocks {
  holed_block of[MOST_IN_TILE + 1];
  uint32_t count;
} holed_blocks;

/* If it is not listed, this is the entry after the last, with no holes. */
INLINE holed_block *block_with(holed_blocks *blocks, uint32_t index) {
  blocks->of[blocks->count] = (holed_block){index / BLOCK_SIZE * BLOCK_SIZE, 0};
  holed_block *block = blocks->of;
  while (block->first != blocks->of[blocks->count].first) block++;
  return block;
}

/* Pairs off the aligned holes of one size whose buddies are full: one's buddy fills the other. */
static void merge_holes(record_store *store, holed_blocks *blocks, uint32_t size) {
  const uint32_t run = (1U << size) - 1;
  holed_block *waiting = NULL;
  uint32_t waiting_at = 0;
  for (holed_block *block = blocks->of; block < blocks->of + blocks->count; block++) {
    for (uint32_t at = 0; at < BLOCK_SIZE && block->holes != UINT32_MAX; at += size) {
      const uint32_t buddy = at ^ size;
      if ((block->holes >> at & run) != run || (block->holes >> buddy & run) ||
          block->first + buddy + size > store->count)
        continue;
      if (!waiting) {
        waiting = block;
        waiting_at = at;
        continue;
      }
      for (uint32_t k = 0; k < size; k++)
        ib_store_move(store, waiting->first + waiting_at + k, block->first + buddy + k);
      waiting->holes ^= run << waiting_at;
      block->holes |= run << buddy;
      waiting = NULL;
    }
  }
}

void ib_remove_merging_holes(record_store *store, const uint32_t *indices, uint32_t count) {
  ASSERT(count <= least_of(store->count, MOST_IN_TILE));
  holed_blocks blocks;
  blocks.count = 0;
  for (uint32_t k = 0; k < count; k++) {
    holed_block *block = block_with(&blocks, indices[k]);
    blocks.count += !block->holes;
    block->holes |= 1U << indices[k] % BLOCK_SIZE;
    ib_ids_forget(&store->ids, store_id_slots(store), indices[k], 1);
  }
  for (uint32_t size = 1; size < BLOCK_SIZE; size *= 2) merge_holes(store, &blocks, size);

  /* The records past the new end fill the holes before it, in their order. */
  const uint32_t end = store->count - count;
  uint32_t from = end;
  for (uint32_t k = 0; k < blocks.count; k++) {
    for (uint32_t bits = blocks.of[k].holes; bits; bits &= bits - 1) {
      const uint32_t to = blocks.of[k].first + (uint32_t)__builtin_ctz(bits);
      if (to >= end) break;
      while (block_with(&blocks, from)->holes >> from % BLOCK_SIZE & 1) from++;
      ib_store_move(store, to, from++);
    }
  }
  ib_store_truncate(store, end);
}
