/* Each index sets a bit, and the bits are read back in order: quicker than any sort that moves the
 * indices about. The bitmap is all zeros between calls. */
#include "buffer_order.h"

enum {
  /* With fewer than one record in this many, it is quicker to visit only the bits that are set. */
  SPARSE_RATIO = 24,
  INDEX_RUN = 16,
  /* Up to here, comparing each index with all the others is quicker than passing over a bitmap. */
  FEW_INDICES = 160,
  MARKS_AT_ONCE = 8,
};

/* For each byte, the places of its set bits. */
static uint32_t bit_places[256][8];

static void fill_bit_places(void) {
  for (uint32_t byte = 1; byte < 256; byte++) {
    uint32_t *place = bit_places[byte];
    for (uint32_t bits = byte; bits; bits &= bits - 1) *place++ = (uint32_t)__builtin_ctz(bits);
  }
}

INLINE void set_bit(uint32_t *words, uint32_t bit) { words[bit / 32] |= 1U << bit % 32; }

/* Writes the places of the set bits, clears them, and returns the end of what it wrote. Each byte
 * writes eight numbers, so as not to branch, and the next overwrites the spare ones. */
static uint32_t *drain_bits(uint32_t *words, uint32_t word_count, uint32_t *places) {
  if (!bit_places[255][7]) fill_bit_places();
  i32x4 base = {0};
  for (const uint32_t *end = words + word_count; words != end; words++) {
    const uint32_t bits = *words;
    if (!bits) {
      base += 32;
      continue;
    }
    *words = 0;
    if (bits == UINT32_MAX) {
      i32x4 four = base + (i32x4){0, 1, 2, 3};
      UNROLLED for (uint32_t i = 0; i < 32; i += 4, four += 4) store_indices(places + i, four);
      places += 32;
      base += 32;
      continue;
    }
    UNROLLED for (uint32_t shift = 0; shift < 32; shift += 8, base += 8) {
      const uint32_t byte = bits >> shift & 255;
      store_indices(places, load_indices(bit_places[byte]) + base);
      store_indices(places + 4, load_indices(bit_places[byte] + 4) + base);
      places += __builtin_popcount(byte);
    }
  }
  return places;
}

static void sort_dense(uint32_t *words, uint32_t word_count, uint32_t *indices, uint32_t count) {
  /* A spatially sorted buffer gives long runs, in which each bit would wait for the one before. */
  uint32_t at = 0;
  for (; at + INDEX_RUN <= count; at += INDEX_RUN) {
    const uint32_t first = indices[at];
    if (indices[at + INDEX_RUN - 1] == first + INDEX_RUN - 1 &&
        counts_up_from(indices + at, first, INDEX_RUN)) {
      const uint64_t bits = ((1ULL << INDEX_RUN) - 1) << first % 32;
      words[first / 32] |= (uint32_t)bits;
      words[first / 32 + 1] |= (uint32_t)(bits >> 32);
      continue;
    }
    UNROLLED for (uint32_t i = 0; i < INDEX_RUN; i++) set_bit(words, indices[at + i]);
  }
  for (; at < count; at++) set_bit(words, indices[at]);
  drain_bits(words, word_count, indices);
}

/* A second, smaller bitmap marks the words that have a bit. */
static void sort_sparse(uint32_t *words, uint32_t word_count, uint32_t *indices, uint32_t count) {
  uint32_t *marks = words + word_count;
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t index = indices[i];
    set_bit(words, index);
    set_bit(marks, index / 32);
  }
  uint32_t marked[MARKS_AT_ONCE * 32 + 8];
  for (const uint32_t *end = marks + word_count / 32; marks != end; marks += MARKS_AT_ONCE) {
    const uint32_t *marked_end = drain_bits(marks, MARKS_AT_ONCE, marked);
    const uint32_t first_word = (uint32_t)(marks - (words + word_count)) * 32;
    for (const uint32_t *each = marked; each != marked_end; each++) {
      const uint32_t word = first_word + *each;
      uint32_t bits = words[word];
      words[word] = 0;
      /* Two at a time, since whether there is a second is a guess, and a third is rare. */
      do {
        indices[0] = word * 32 + (uint32_t)__builtin_ctz(bits);
        bits &= bits - 1;
        indices[1] = word * 32 + (uint32_t)__builtin_ctz(bits | 1U << 31);
        indices += 1 + (bits != 0);
        bits &= bits - 1;
      } while (bits);
    }
  }
}

/* An index's place is the number of smaller ones. Counting them needs no branch. */
static void sort_few(uint32_t *indices, uint32_t count) {
  uint32_t copy[FEW_INDICES + 4];
  for (uint32_t i = 0; i < count; i++) copy[i] = indices[i];
  for (uint32_t first = 0; first < count; first += 4) {
    const i32x4 four = load_indices(copy + first);
    i32x4 places = {0};
    UNROLLED_BY_4 for (uint32_t i = 0; i < count; i++) places -= (i32x4)(four > (int32_t)copy[i]);
    for (uint32_t lane = 0; lane < least_of(count - first, 4); lane++)
      indices[places[lane]] = copy[first + lane];
  }
}

bool ib_sort_indices(index_tree *tree, vector *indices) {
  const uint32_t count = indices->count;
  if (count <= FEW_INDICES) {
    sort_few(indices->items, count);
    return true;
  }
  /* With a word to spare for a run, and whole batches of marks. */
  const uint32_t batch_words = MARKS_AT_ONCE * 32;
  const uint32_t word_count = ((tree->slot_of.count / 32 + 1) / batch_words + 1) * batch_words;
  const uint32_t needed = word_count + word_count / 32;
  vector *bitmap = &tree->bitmap;
  if (needed > bitmap->capacity) {
    if (!vector_reserve_tight(bitmap, needed, sizeof(uint32_t))) return false;
    memset(bitmap->items, 0, bitmap->capacity * sizeof(uint32_t));
  }
  if (!vector_reserve(indices, count + 8, sizeof(uint32_t))) return false;
  const bool sparse = count < tree->slot_of.count / SPARSE_RATIO;
  (sparse ? sort_sparse : sort_dense)(bitmap->items, word_count, indices->items, count);
  return true;
}
