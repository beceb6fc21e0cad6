#include "selection.h"

#include "../base/simd.h"

static bool same_indices(const uint32_t *one, const uint32_t *other, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (one[i] != other[i]) return false;
  }
  return true;
}

/* Copies a whole block, and returns whether that changed it. */
INLINE bool overwrite_block(uint32_t *to, const uint32_t *from) {
  i32x4 difference = {0};
  UNROLLED for (uint32_t i = 0; i < BLOCK_SIZE; i += 4) {
    const i32x4 four = load_indices(from + i);
    difference |= four ^ load_indices(to + i);
    store_indices(to + i, four);
  }
  return wasm_v128_any_true((v128_t)difference);
}

void ib_selection_write(record_store *selection, uint32_t first, const uint32_t *indices,
                        uint32_t count) {
  uint32_t *held = selection_indices(selection);
  double *stamps = selection->changes.stamps;
  const uint32_t old_count = selection->count;
  const double version = selection->changes.version + 1;
  bool any_changed = false;
  for (uint32_t at = first, end = first + count; at < end;) {
    const uint32_t length = least_of(end - at, BLOCK_SIZE - at % BLOCK_SIZE);
    bool changed = at + length > old_count;
    if (length == BLOCK_SIZE) {
      changed |= overwrite_block(held + at, indices);
    } else {
      changed = changed || !same_indices(held + at, indices, length);
      memcpy(held + at, indices, length * sizeof *indices);
    }
    if (changed) stamps[at >> BLOCK_SHIFT] = version;
    any_changed |= changed;
    at += length;
    indices += length;
  }
  if (any_changed) selection->changes.version = version;
}
