/* What the public calls check, and how their arguments become the core's. */
#ifndef IB_CHECKS_H
#define IB_CHECKS_H

#include "../instancing.h"
#include "../store/buffer.h"

/* False for null. */
bool ib_all_finite(const double *values, uint32_t count);
/* Whether they would be finite as floats too. */
bool ib_all_fit_floats(const double *values, uint32_t count);
bool ib_box_is_valid(const ib_box *box, bool may_be_infinite);

INLINE box3 core_box(const ib_box *box) {
  return (box3){{box->min[0], box->min[1], box->min[2]}, {box->max[0], box->max[1], box->max[2]}};
}

INLINE ib_status status_of(bool allocated) { return allocated ? IB_OK : IB_OUT_OF_MEMORY; }

INLINE ib_status check_index(const ib_buffer *buffer, uint32_t index) {
  if (!buffer) return IB_BAD_ARGUMENT;
  return index < buffer->store.count ? IB_OK : IB_BAD_INDEX;
}

/* Gives it a direction of length 1. False if it is not valid. */
bool ib_read_ray(const ib_ray *ray, ray3 *out);
ib_records ib_records_of(const record_store *store);

#endif
