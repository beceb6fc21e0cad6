/* The inside of an ib_buffer, and calls on it whose arguments have been checked. */
#ifndef IB_BUFFER_H
#define IB_BUFFER_H

#include "../instancing/buffer.h"
#include "../spatial/meshes.h"
#include "../spatial/spatial_index.h"

enum { SPILLED_PLAYBACK_BYTES = 512 };

struct ib_buffer {
  record_store store; /* first, so that a buffer can be used as its store */
  bool rotated;
  spatial_index index;
  uint32_t promised; /* instances that its scatters expect to add, and have made room for */
  /* These are a crowd's, and are here to be saved. */
  double clock;        /* or NaN */
  vector spilled;      /* playback that does not fit in a record. Each starts with its id slot */
  vector spill_places; /* uint32_t, by id slot: 1 more than its place in `spilled`, or 0 */
};

INLINE uint32_t builtin_floats(bool rotated) { return rotated ? ROTATION + 4 : BASE_STRIDE; }

/* Ids are doubles here, which the host takes as they are. 0 when out of memory. */
double ib_buffer_id_at(ib_buffer *buffer, uint32_t index);
int32_t ib_buffer_index_of(const ib_buffer *buffer, double id);

/* Puts the records in the order of a new index, the invalid ones last. False when out of memory. */
bool ib_buffer_sort(ib_buffer *buffer);

#endif
