/* Solid things that hide instances from a list. They keep the depth images of the last four views.
 */
#ifndef IB_PUBLIC_OCCLUDERS_H
#define IB_PUBLIC_OCCLUDERS_H

#include "buffer.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ib_occluders ib_occluders;

typedef struct ib_triangles {
  const float *positions; /* x, y and z for each vertex */
  uint32_t vertex_count;
  const uint32_t *indices; /* three for each triangle */
  uint32_t index_count;
} ib_triangles;

/* The size is that of its depth image: up to 2048 a side, and usually 256 by 128. */
ib_status ib_occluders_new(uint32_t width, uint32_t height, ib_occluders **out);
/* Does nothing with null. */
void ib_occluders_free(ib_occluders *occluders);

/* All three copy the mesh. `placement` may be null, and must not project. `handle` may be null. */
ib_status ib_occluders_add(ib_occluders *occluders, const ib_triangles *mesh,
                           const double placement[16], uint32_t *handle);
/* A copy stands at each instance, as it is at each update. Remove it before freeing the buffer. */
ib_status ib_occluders_add_instances(ib_occluders *occluders, const ib_triangles *mesh,
                                     ib_buffer *instances, uint32_t *handle);
/* The same for a buffer whose coordinates are not the view's, such as one relative to a survey
 * origin. The matrix is as `placement`. */
ib_status ib_occluders_add_instances_at(ib_occluders *occluders, const ib_triangles *mesh,
                                        ib_buffer *instances, const double buffer_to_world[16],
                                        uint32_t *handle);
ib_status ib_occluders_remove(ib_occluders *occluders, uint32_t handle);

/* For debugging: writes a depth for each pixel of a view's image, bottom row first. As in GL, 0 is
 * near and 1 is empty. */
ib_status ib_occluders_depths(ib_occluders *occluders, const double view_projection[16],
                              float *out);

#ifdef __cplusplus
}
#endif

#endif
