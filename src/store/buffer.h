/* The inside of an ib_buffer, and the calls on it that only the module's host makes. The host has
 * checked their arguments. */
#ifndef IB_BUFFER_H
#define IB_BUFFER_H

#include "../instancing.h"
#include "../spatial/meshes.h"
#include "../spatial/spatial_index.h"

struct ib_buffer {
  record_store store; /* first, so that a buffer can be used as its store */
  bool rotated;
  spatial_index index;
};

/* New instances are white, at the origin and of unit size. False when out of memory. */
bool ib_resize(ib_buffer *buffer, uint32_t count);

/* 0 when out of memory. */
double ib_id_at(ib_buffer *buffer, uint32_t index);
int32_t ib_index_of(const ib_buffer *buffer, double id);

/* False when out of memory. */
bool ib_set_layers(ib_buffer *buffer, uint32_t index, uint32_t mask);
uint32_t ib_get_layers(const ib_buffer *buffer, uint32_t index);

/* False when out of memory. */
bool ib_set_kind(ib_buffer *buffer, uint32_t index, uint32_t kind);
uint32_t ib_get_kind(const ib_buffer *buffer, uint32_t index);

/* The box around every valid instance's mesh box. False if there is none. */
bool ib_bounds(const ib_buffer *buffer, const mesh_bounds *meshes, box3 *out);

/* Puts the records in the order of a new index, the invalid ones last. False when out of memory. */
bool ib_sort_spatially(ib_buffer *buffer);

#endif
