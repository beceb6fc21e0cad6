/* Where instances are. Queries share the buffer's spatial index, which keeps itself.
 *
 * They see the instances that are in any layer of `layer_mask`. With `meshes` an instance is the
 * sphere around its mesh's box, and if that is null, its position. */
#ifndef IB_PUBLIC_QUERIES_H
#define IB_PUBLIC_QUERIES_H

#include "buffer.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The caller gives `items` back with ib_release. Indices ascend. */
typedef struct ib_indices {
  uint32_t *items;
  uint32_t count;
} ib_indices;

typedef struct ib_hit {
  double distance;
  uint32_t index;
} ib_hit;

/* The caller gives `items` back with ib_release. The nearest is first, and ties go by index. */
typedef struct ib_hits {
  ib_hit *items;
  uint32_t count;
} ib_hits;

/* The direction may have any length but 0. The distance is in world units, and may be infinite. */
typedef struct ib_ray {
  double origin[3], direction[3], max_distance;
} ib_ray;

/* Its sides may be infinite. */
ib_status ib_query_box(ib_buffer *buffer, const ib_box *box, const ib_meshes *meshes,
                       uint32_t layer_mask, ib_indices *out);
ib_status ib_query_sphere(ib_buffer *buffer, const double center[3], double radius,
                          const ib_meshes *meshes, uint32_t layer_mask, ib_indices *out);
/* With 3 corners or more, an instance's centre must also project inside a polygon, which has x and
 * y for each in normalised device coordinates. With none, the whole view counts. */
ib_status ib_query_frustum(ib_buffer *buffer, const double view_projection[16],
                           const double *polygon, uint32_t corners, const ib_meshes *meshes,
                           uint32_t layer_mask, ib_indices *out);

/* What stands for an instance. IB_AS_BOX is its oriented mesh box, exactly, and needs `meshes`. */
typedef enum ib_shape { IB_AS_SPHERE, IB_AS_BOX } ib_shape;

/* The same three, with a choice of shape. A box is in a polygon if any point of it projects there.
 */
ib_status ib_query_box_as(ib_buffer *buffer, const ib_box *box, const ib_meshes *meshes,
                          ib_shape shape, uint32_t layer_mask, ib_indices *out);
ib_status ib_query_sphere_as(ib_buffer *buffer, const double center[3], double radius,
                             const ib_meshes *meshes, ib_shape shape, uint32_t layer_mask,
                             ib_indices *out);
ib_status ib_query_frustum_as(ib_buffer *buffer, const double view_projection[16],
                              const double *polygon, uint32_t corners, const ib_meshes *meshes,
                              ib_shape shape, uint32_t layer_mask, ib_indices *out);

/* Up to `count`, by position. */
ib_status ib_nearest(ib_buffer *buffer, const double point[3], uint32_t count, double max_distance,
                     uint32_t layer_mask, ib_hits *out);

/* These need `meshes`, and go by each instance's oriented box. */
ib_status ib_raycast(ib_buffer *buffer, const ib_ray *ray, const ib_meshes *meshes,
                     uint32_t layer_mask, ib_hit *out);
ib_status ib_raycast_all(ib_buffer *buffer, const ib_ray *ray, const ib_meshes *meshes,
                         uint32_t layer_mask, ib_hits *out);
/* Around all instances, even those in no layer; or around those that a mask sees. */
ib_status ib_bounds(const ib_buffer *buffer, const ib_meshes *meshes, ib_box *out);
ib_status ib_bounds_in_layers(const ib_buffer *buffer, const ib_meshes *meshes, uint32_t layer_mask,
                              ib_box *out);

/* A layer mask for ib_bounds_update that also sees the instances that are in no layer. */
enum { IB_EVERY_INSTANCE = IB_ALL_LAYERS + 1 };
/* Zero it at first, and again whenever any other argument of ib_bounds_update differs. */
typedef struct ib_kept_bounds {
  ib_box box;
  double version;       /* private */
  uint32_t extremes[6]; /* private */
} ib_kept_bounds;
/* Brings up to date the box around the instances below `limit` that a mask sees. While the
 * outermost instances stay, it measures only what has changed. */
ib_status ib_bounds_update(const ib_buffer *buffer, const ib_meshes *meshes, uint32_t layer_mask,
                           uint32_t limit, ib_kept_bounds *kept);

#ifdef __cplusplus
}
#endif

#endif
