#include "packer.h"

#include "../base/simd.h"

bool ib_packer_reserve(ib_packer *packer) {
  return vector_reserve(&packer->records, packer->source->count, packer->stride * sizeof(float));
}

INLINE void copy_piece(uint32_t size, float *to, uint32_t to_stride, const float *from,
                       uint32_t from_stride, uint32_t count) {
  UNROLLED_BY_4 for (uint32_t k = 0; k < count; k++, to += to_stride, from += from_stride)
      memcpy(to, from, size * sizeof *to);
}

/* Three words and one, such as a position and a life, take one store. */
INLINE void copy_four(float *to, uint32_t to_stride, const float *three, const float *one,
                      uint32_t from_stride, uint32_t count) {
  UNROLLED_BY_4 for (uint32_t k = 0; k < count; k++) {
    wasm_v128_store(to, wasm_v128_load32_lane(one, wasm_v128_load(three), 3));
    to += to_stride;
    three += from_stride;
    one += from_stride;
  }
}

void ib_packer_copy(ib_packer *packer, uint32_t first, uint32_t count) {
  const record_store *source = packer->source;
  ASSERT(first + count <= least_of(source->count, packer->records.capacity));
  const uint32_t stride = packer->stride;
  const uint32_t source_stride = source->stride;
  /* A block at a time, so that its records are still in cache for the next field. */
  for (uint32_t many = 0; count; count -= many, first += many) {
    float *to = packer_record(packer, first);
    many = least_of(count, BLOCK_SIZE);
    for (uint32_t k = 0; k < packer->piece_count; k++) {
      const ib_field piece = packer->pieces[k];
      const float *from = store_record(source, first) + piece.offset;
      if (piece.size == 3 && piece.offset + 3 < source_stride && k + 1 < packer->piece_count &&
          packer->pieces[k + 1].size == 1) {
        const float *one = store_record(source, first) + packer->pieces[++k].offset;
        copy_four(to, stride, from, one, source_stride, many);
        to += 4;
        continue;
      }
      /* With a constant size, each copy is one or two instructions. */
      UNROLLED for (uint32_t size = 1; size <= 4; size++) {
        if (piece.size == size) copy_piece(size, to, stride, from, source_stride, many);
      }
      to += piece.size;
    }
  }
}

void ib_packer_catch_up(ib_packer *packer) {
  const change_tracker *changes = &packer->source->changes;
  const uint32_t count = packer->source->count;
  for (uint32_t done = 0; done < count && packer->version != changes->version;) {
    const uint32_t first = ib_changes_seek(changes, packer->version, done, count, true);
    done = ib_changes_seek(changes, packer->version, first, count, false);
    ib_packer_copy(packer, first, done - first);
  }
  packer->version = changes->version;
}
