/* Four instances' bounding spheres in single precision, with a bound on the error. A kernel trusts
 * a comparison only if it wins by more than `slack`, and otherwise asks record.h. The slack is NaN
 * or infinite for a record that is invalid or overflows, so no comparison is trusted for those. */
#ifndef IB_QUAD_H
#define IB_QUAD_H

#include "meshes.h"

/* About thirty roundings of a float, for each unit of magnitude: twice the longest chain. */
#define FLOAT_SLACK 2e-6F
/* Covers the squares that underflow. */
#define LEAST_SLACK 1e-15F

typedef struct quad_mesh {
  f32x4 center[3], radius;
  f32x4 reach;   /* how far the sphere extends from the mesh's origin */
  f32x4 half[3]; /* of the box */
  bool off_center;
} quad_mesh;

typedef struct quad {
  f32x4 center[3], radius, slack;
  f32x4 position[3], offset[3]; /* which add up to the centre */
  f32x4 scale[3];               /* absolute */
  f32x4 rotation[3][3];
} quad;

INLINE quad_mesh quad_mesh_of(const mesh_shape *mesh) {
  const float *sphere = mesh->sphere;
  const float *extent = mesh->extent;
  return (quad_mesh){{splat(sphere[0]), splat(sphere[1]), splat(sphere[2])},
                     splat(sphere[3]),
                     splat(extent[3]),
                     {splat(extent[0]), splat(extent[1]), splat(extent[2])},
                     mesh->offset > 0};
}

/* One whose sphere holds every instance's own. */
INLINE quad_mesh quad_mesh_around(const mesh_set *meshes) {
  quad_mesh mesh = quad_mesh_of(&meshes->common);
  if (meshes->by_kind) mesh.radius = mesh.reach;
  return mesh;
}

/* Each instance's own, for a set with kinds. Returns a bit for each that has one. */
INLINE uint32_t quad_mesh_gather(quad_mesh *out, const mesh_set *meshes, const record_store *store,
                                 const uint32_t indices[4]) {
  four_rows shapes;
  UNROLLED for (int k = 0; k < 4; k++) {
    shapes.of[k] =
        meshes->by_kind[least_of(store_kind(store, indices[k]), meshes->kind_count)].sphere;
  }
  f32x4 sphere[4];
  f32x4 extent[4];
  load_columns(sphere, shapes, 0);
  load_columns(extent, shapes, 4);
  *out = (quad_mesh){{sphere[0], sphere[1], sphere[2]},
                     sphere[3],
                     extent[3],
                     {extent[0], extent[1], extent[2]},
                     true};
  return lanes(sphere[3] >= 0);
}

INLINE four_rows records_at(const record_store *store, const uint32_t indices[4]) {
  return (four_rows){{store_record(store, indices[0]), store_record(store, indices[1]),
                      store_record(store, indices[2]), store_record(store, indices[3])}};
}

INLINE f32x4 dot4(const f32x4 a[3], const f32x4 b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* From four of the index's points. They lack the rotation, so the slack takes in `mesh_offset`: how
 * far the mesh's centre is from its origin. Sets only the centre, the radius and the slack. */
INLINE quad quad_of_points(const f32x4 *points, const quad_mesh *mesh, f32x4 mesh_offset) {
  f32x4 columns[4];
  load_columns(columns, consecutive_rows((const float *)points, 4), 0);
  const f32x4 size = columns[3];
  const f32x4 magnitude =
      abs4(columns[0]) + abs4(columns[1]) + abs4(columns[2]) + size * mesh->reach;
  return (quad){
      .center = {columns[0], columns[1], columns[2]},
      .radius = size * mesh->radius,
      .slack = magnitude * FLOAT_SLACK + LEAST_SLACK + size * mesh_offset,
  };
}

/* Sets `out->rotation` only if `rotated`. What a kernel ignores costs it nothing. */
INLINE void quad_load(quad *out, four_rows records, bool rotated, const quad_mesh *mesh) {
  f32x4 head[4];
  f32x4 tail[4];
  load_columns(head, records, 0);
  load_columns(tail, records, 4);
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    out->center[axis] = out->position[axis] = head[axis];
    out->offset[axis] = splat(0);
  }
  out->scale[0] = abs4(head[3]);
  out->scale[1] = abs4(tail[0]);
  out->scale[2] = abs4(tail[1]);
  out->radius = max4(max4(out->scale[0], out->scale[1]), out->scale[2]) * mesh->radius;
  const f32x4 magnitude = abs4(head[0]) + abs4(head[1]) + abs4(head[2]) +
                          (out->scale[0] + out->scale[1] + out->scale[2]) * mesh->reach;
  out->slack = magnitude * FLOAT_SLACK + LEAST_SLACK;

  if (rotated) {
    f32x4 q[4];
    load_columns(q, records, ROTATION);
    const f32x4 squared = dot4(q, q) + q[3] * q[3];
    const f32x4 k = 2 / squared;
    ROTATION_MATRIX(out->rotation, q[0], q[1], q[2], q[3], k);
    const i32x4 usable = (squared > splat(1e-20)) & (squared < splat(1e20));
    out->slack = (f32x4)((i32x4)out->slack | ~usable);
  }
  if (mesh->off_center) {
    const f32x4 offset[3] = {head[3] * mesh->center[0], tail[0] * mesh->center[1],
                             tail[1] * mesh->center[2]};
    UNROLLED for (int axis = 0; axis < 3; axis++) {
      out->offset[axis] = rotated ? dot4(out->rotation[axis], offset) : offset[axis];
      out->center[axis] += out->offset[axis];
    }
  }
}

#endif
