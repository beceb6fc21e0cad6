/* Copies between records and packed columns. The host has checked the arguments, and marks what it
 * writes as changed. */
#include "../store/store.h"

/* Copies `size` words from each of `count` rows. The strides are in words. */
EXPORT void ib_copy_strided(float *to, uint32_t to_stride, const float *from, uint32_t from_stride,
                            uint32_t size, uint32_t count) {
  for (; count--; to += to_stride, from += from_stride) copy_record(to, from, size);
}
