/* Copies between records and packed columns. The host has checked the arguments. */
#include "../spatial/matrices.h"
#include "../store/overwrite.h"

/* Copies `size` words from each of `count` rows. The strides are in words. */
EXPORT void ib_copy_strided(float *to, uint32_t to_stride, const float *from, uint32_t from_stride,
                            uint32_t size, uint32_t count) {
  for (; count--; to += to_stride, from += from_stride) copy_record(to, from, size);
}

/* Writes a placement to each of `count` records from `first`. */
EXPORT void ib_write_placements(record_store *store, uint32_t first, uint32_t count,
                                const float *placements, bool rotated) {
  /* A block at a time, so that its records are still in cache for their rotations. */
  for (uint32_t done = 0; done < count; done += BLOCK_SIZE) {
    const uint32_t many = least_of(count - done, BLOCK_SIZE);
    const float *from = placements + (size_t)done * PLACEMENT_FLOATS;
    ib_store_overwrite(store, first + done, many, POSITION, PLACEMENT_ROTATION, from,
                       PLACEMENT_FLOATS, true);
    if (rotated)
      ib_store_overwrite(store, first + done, many, ROTATION, 4, from + PLACEMENT_ROTATION,
                         PLACEMENT_FLOATS, true);
  }
}
