/* The bounds of the mesh that each instance places: one for all, or one for each kind. */
#ifndef IB_MESHES_H
#define IB_MESHES_H

#include "../store/store.h"
#include "record.h"

/* A mesh's own box and the sphere around it. A kind that has none is all NaN. */
typedef struct mesh_shape {
  box3 box;
  double center[3], radius;
  double offset; /* of the centre from the mesh's origin */
  /* In floats, for SIMD: the centre and the radius; and the box's half size and the reach. */
  float sphere[4], extent[4];
} mesh_shape;

/* As the host gives them. */
typedef struct mesh_bounds {
  box3 box;            /* for every kind, if `by_kind` is null */
  mesh_shape *by_kind; /* a table that ib_meshes_complete has been through */
  uint32_t kind_count;
} mesh_bounds;

typedef struct mesh_set {
  /* What holds for every instance. With kinds it is centred on the origin and has the least radius,
   * and an offset so large that it reaches as far as any: the index, which knows nothing of kinds,
   * then takes a kind's sphere for this one in an unknown place. */
  mesh_shape common;
  double largest_radius;
  bool hold_origin; /* whether each box does, so that an instance's position is in its own */
  const mesh_shape *by_kind;
  uint32_t kind_count;
} mesh_set;

/* A table has a shape for each kind, one that stands for all later kinds, and then their mesh_set.
 */
INLINE uint32_t mesh_table_bytes(uint32_t kinds) {
  return (kinds + 1) * (uint32_t)sizeof(mesh_shape) + (uint32_t)sizeof(mesh_set);
}
/* Works out the rest of a table from the box of each kind. */
void ib_meshes_complete(mesh_shape *table, uint32_t kinds);

/* In constant time. It keeps pointing at `by_kind`. */
mesh_set ib_mesh_set(const mesh_bounds *bounds);
/* Makes `common` hold only for the kinds that reach no further than this. */
void ib_meshes_narrow(mesh_set *meshes, double most_reach);

/* How far the sphere extends from the mesh's origin. */
INLINE double mesh_reach(const mesh_shape *mesh) { return mesh->offset + mesh->radius; }
INLINE bool mesh_exists(const mesh_shape *mesh) { return mesh->radius >= 0; }

INLINE const mesh_shape *mesh_of(const mesh_set *meshes, const record_store *store,
                                 uint32_t index) {
  if (!meshes->by_kind) return &meshes->common;
  return meshes->by_kind + least_of(store_kind(store, index), meshes->kind_count);
}

#endif
