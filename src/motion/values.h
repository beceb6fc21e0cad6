/* Draws a new instance from ranges of values, for emitting and for scattering. */
#ifndef IB_VALUES_H
#define IB_VALUES_H

#include "../instancing/motion.h"
#include "../store/buffer.h"

/* A key's numbers below this are those of a record's words and its side columns. */
enum { FIRST_SPARE_RANDOM = IB_KIND_OFFSET + 4 };

/* Whether the field is within a record of this store. */
INLINE bool field_fits(const record_store *store, ib_field field, uint32_t largest_size) {
  return field.size && field.size <= least_of(largest_size, store->stride) &&
         field.offset <= store->stride - field.size;
}

INLINE bool overlaps_rotation(const ib_buffer *buffer, ib_field field) {
  return buffer->rotated && field.offset < ROTATION + 4 && field.offset + field.size > ROTATION;
}

bool ib_values_are_valid(const ib_buffer *buffer, const ib_value *values, uint32_t count);
/* Makes room for `count` more instances, and for the side columns that the values set. */
bool ib_values_reserve(ib_buffer *buffer, uint32_t count, const ib_value *values,
                       uint32_t value_count);
/* Fills in an instance that has just been appended. Each word's draw depends only on the key and
 * on where the word is. */
void ib_values_draw(ib_buffer *buffer, uint32_t index, const ib_value *values, uint32_t count,
                    uint32_t key);

#endif
