#include "changes.h"

#include "../base/linkage.h"

EXPORT void ib_changes_mark(change_tracker *changes, uint32_t first, uint32_t count) {
  const double version = ++changes->version;
  if (!count) return;
  const uint32_t end = blocks_for(first + count);
  for (uint32_t block = first >> BLOCK_SHIFT; block < end; block++) {
    changes->stamps[block] = version;
  }
}

EXPORT uint32_t ib_changes_seek(const change_tracker *changes, double version, uint32_t first,
                                uint32_t end, bool changed) {
  while (first < end && changed_since(changes, first, version) != changed) {
    first = (first | (BLOCK_SIZE - 1)) + 1;
  }
  return first < end ? first : end;
}
