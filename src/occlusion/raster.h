/* Draws occluders into a depth image. Wherever it must round, it makes them further or leaves them
 * out. */
#ifndef IB_RASTER_H
#define IB_RASTER_H

#include "../store/buffer.h"
#include "depth_image.h"

typedef struct occluder_mesh {
  uint32_t vertex_count, index_count;
  float *positions;  /* finite */
  uint32_t *indices; /* three for each triangle */
  box3 box;          /* around the positions */
  struct projected_vertex *scratch;
} occluder_mesh;

/* The caller fills in the positions, the indices and the box, and gives it back with ib_heap_free.
 * Null when out of memory. */
occluder_mesh *ib_occluder_new(uint32_t vertex_count, uint32_t index_count);

/* `placement` is a finite, column-major matrix. */
void ib_occluder_draw(depth_image *image, const occluder_mesh *mesh, const double placement[16]);
/* Draws a copy at each instance that is in view and in any layer. False when out of memory. */
bool ib_occluder_draw_instances(depth_image *image, const occluder_mesh *mesh, ib_buffer *buffer,
                                const double buffer_to_world[16]);

#endif
