#include "overwrite.h"

#include "../base/simd.h"

/* Both copy, and return the bits that differed. `from` may lie at any address. */
INLINE uint32_t overwrite_word(float *to, const uint8_t *from, uint32_t at) {
  uint32_t words[2];
  memcpy(&words[0], to + at, 4);
  memcpy(&words[1], from + 4 * at, 4);
  memcpy(to + at, &words[1], 4);
  return words[0] ^ words[1];
}

INLINE v128_t overwrite_four(float *to, const uint8_t *from, uint32_t at) {
  const v128_t fresh = wasm_v128_load(from + 4 * at);
  const v128_t difference = fresh ^ wasm_v128_load(to + at);
  wasm_v128_store(to + at, fresh);
  return difference;
}

/* Returns whether that changed anything. The last words may overlap those before them. */
INLINE bool overwrite_words(float *to, const uint8_t *from, uint32_t size) {
  if (size < 4) {
    uint32_t difference = overwrite_word(to, from, 0);
    if (size > 1) difference |= overwrite_word(to, from, 1);
    if (size > 2) difference |= overwrite_word(to, from, 2);
    return difference;
  }
  /* Read before any write, since a load that overlaps a recent store must wait for it. */
  const v128_t last = wasm_v128_load(from + 4 * (size - 4));
  v128_t difference = last ^ wasm_v128_load(to + size - 4);
  for (uint32_t at = 0; at + 4 < size; at += 4) difference |= overwrite_four(to, from, at);
  wasm_v128_store(to + size - 4, last);
  return wasm_v128_any_true(difference);
}

/* Quicker than overwriting records with what they hold. `count` is at least 4. */
INLINE bool same_words(const float *own, const uint8_t *from, uint32_t count) {
  v128_t difference = wasm_v128_load(own + count - 4) ^ wasm_v128_load(from + 4 * (count - 4));
  UNROLLED_BY_4 for (uint32_t at = 0; at + 4 < count; at += 4) difference |=
      wasm_v128_load(own + at) ^ wasm_v128_load(from + 4 * at);
  return !wasm_v128_any_true(difference);
}

EXPORT void ib_store_overwrite(record_store *store, uint32_t first, uint32_t count, uint32_t offset,
                               uint32_t size, const void *from, uint32_t from_stride, bool moves) {
  ASSERT(first + count <= store->count && offset + size <= store->stride);
  change_tracker *changes = &store->changes;
  const uint32_t stride = store->stride;
  const uint8_t *next = from;
  uint32_t changed = 0;
  for (uint32_t index = first, end = first + count; index < end;) {
    const uint32_t stop = block_end(index, end);
    float *to = store_record(store, index) + offset;
    const uint32_t words = (stop - index) * stride;
    if (size == stride && from_stride == stride && same_words(to, next, words)) {
      changed = 0;
      index = stop;
      next += 4 * words;
      continue;
    }
    /* Where everything is changing, a plain copy is a third quicker. */
    const bool all_changing = changed == UINT32_MAX && (uintptr_t)next % 4 == 0 &&
                              memcmp((const uint8_t *)to, next, 4) != 0;
    for (; all_changing && index < stop; index++, to += stride, next += 4 * from_stride)
      copy_record(to, (const float *)next, size);
    if (!all_changing) changed = 0;
    for (; index < stop; index++, to += stride, next += 4 * from_stride)
      changed |= (uint32_t)overwrite_words(to, next, size) << index % BLOCK_SIZE;
    if (!changed) continue;
    if (moves) changes_mark_placed(changes, index - 1, changed);
    else changes_mark_one(changes, index - 1);
  }
}

/* Whether any of a few records, spread over the first `count`, is the same in the reader. */
static bool shares_records(const record_store *store, uint32_t count, const ib_reader *reader,
                           uint32_t offset) {
  const uint32_t samples = 16;
  const uint32_t bytes = store_record_bytes(store);
  for (uint32_t sample = 0; count && sample < samples; sample++) {
    const uint32_t index = count * sample / samples;
    const uint8_t *fresh = ib_read_piece(reader, offset + index * bytes, bytes);
    if (same_words(store_record(store, index), fresh, store->stride)) return true;
  }
  return false;
}

EXPORT void ib_store_read_records(record_store *store, uint32_t old_count, const ib_reader *reader,
                                  uint32_t offset) {
  const uint32_t count = store->count;
  const uint32_t bytes = store_record_bytes(store);
  const uint32_t step = PIECE_BYTES / bytes;
  /* Comparing takes longer than a plain copy, so many records are compared only if it may pay. */
  if (count > step && !shares_records(store, least_of(count, old_count), reader, offset)) {
    reader->read(reader->user, offset, store->records, count * bytes);
    ib_changes_mark(&store->changes, 0, count, true);
    return;
  }
  for (uint32_t first = 0; first < count; first += step) {
    const uint32_t many = least_of(count - first, step);
    ib_store_overwrite(store, first, many, 0, store->stride,
                       ib_read_piece(reader, offset + first * bytes, many * bytes), store->stride,
                       true);
  }
}
