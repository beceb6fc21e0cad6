#include "changes.h"

#include "../base/simd.h"

#include <string.h>

bool ib_changes_copy(change_tracker *copy, const change_tracker *changes, uint32_t count,
                     uint32_t capacity) {
  const uint32_t blocks = blocks_for(capacity);
  double *stamps = ib_heap_zeroed((uint64_t)blocks * (sizeof *stamps + sizeof *copy->moved));
  if (!stamps) return false;
  *copy = (change_tracker){changes->version, stamps, (uint32_t *)(stamps + blocks),
                           changes->placement_version};
  if (!count) return true;
  memcpy(copy->stamps, changes->stamps, blocks_for(count) * sizeof *copy->stamps);
  memcpy(copy->moved, changes->moved, blocks_for(count) * sizeof *copy->moved);
  return true;
}

void ib_changes_mark(change_tracker *changes, uint32_t first, uint32_t count, bool moved) {
  const double version = ++changes->version;
  changes->placement_version += moved;
  if (!count) return;
  const uint32_t end = blocks_for(first + count);
  for (uint32_t block = first >> BLOCK_SHIFT; block < end; block++) {
    changes->stamps[block] = version;
    if (!moved) continue;
    const uint32_t start = block * BLOCK_SIZE;
    const uint32_t from_first = UINT32_MAX << (first > start ? first - start : 0);
    const uint32_t to_last =
        UINT32_MAX >> (BLOCK_SIZE - least_of(first + count - start, BLOCK_SIZE));
    changes->moved[block] |= from_first & to_last;
  }
}

EXPORT uint32_t ib_changes_seek(const change_tracker *changes, double version, uint32_t first,
                                uint32_t end, bool changed) {
  ASSERT(first <= end);
  /* Most blocks have not changed, so those are passed over eight at a time. */
  const v128_t seen = wasm_f64x2_splat(version);
  for (; changed && first + 8 * BLOCK_SIZE <= end; first = (first / BLOCK_SIZE + 8) * BLOCK_SIZE) {
    v128_t newer = wasm_i32x4_splat(0);
    UNROLLED for (uint32_t k = 0; k < 8; k += 2) {
      newer |= wasm_f64x2_gt(wasm_v128_load(changes->stamps + first / BLOCK_SIZE + k), seen);
    }
    if (wasm_v128_any_true(newer)) break;
  }
  while (first < end && changed_since(changes, first, version) != changed) {
    first = (first | (BLOCK_SIZE - 1)) + 1;
  }
  return first < end ? first : end;
}

uint32_t ib_changes_seek_moved(const change_tracker *changes, uint32_t block, uint32_t end) {
  const uint32_t *moved = changes->moved;
  for (; block + 8 <= end; block += 8) {
    const uint32_t found =
        lanes(load_indices(moved + block) != 0) | lanes(load_indices(moved + block + 4) != 0) << 4;
    if (found) return block + (uint32_t)__builtin_ctz(found);
  }
  while (block < end && !moved[block]) block++;
  return block;
}

uint32_t ib_changes_count_moved(const change_tracker *changes, uint32_t count) {
  const uint32_t end = blocks_for(count);
  uint32_t total = 0;
  for (uint32_t block = 0; (block = ib_changes_seek_moved(changes, block, end)) < end; block++) {
    total += (uint32_t)__builtin_popcount(changes->moved[block]);
  }
  return total;
}

void ib_changes_forget_moved(change_tracker *changes, uint32_t count) {
  memset(changes->moved, 0, blocks_for(count) * sizeof *changes->moved);
}
