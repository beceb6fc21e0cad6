#include "meshes.h"

/* Covers a mesh so small that its size underflows, under the largest scale. */
#define LEAST_REACH 1e-37

static void complete_shape(mesh_set *meshes, mesh_shape *mesh) {
  double half[3];
  for (int axis = 0; axis < 3; axis++) {
    mesh->center[axis] = (mesh->box.min[axis] + mesh->box.max[axis]) / 2;
    half[axis] = (mesh->box.max[axis] - mesh->box.min[axis]) / 2;
    if (fabs(mesh->center[axis]) > half[axis]) meshes->hold_origin = false;
    mesh->sphere[axis] = (float)mesh->center[axis];
    mesh->extent[axis] = (float)half[axis];
  }
  mesh->radius = sqrt(dot3(half, half));
  mesh->offset = sqrt(dot3(mesh->center, mesh->center));
  mesh->sphere[3] = (float)mesh->radius;
  mesh->extent[3] = (float)(mesh_reach(mesh) + LEAST_REACH);
}

void ib_meshes_narrow(mesh_set *meshes, double most_reach) {
  double least = INFINITY;
  double reach = 0;
  meshes->largest_radius = 0;
  for (uint32_t kind = 0; kind < meshes->kind_count; kind++) {
    const mesh_shape *mesh = &meshes->by_kind[kind];
    if (!(mesh_reach(mesh) <= most_reach)) continue;
    least = lesser(least, mesh->radius);
    reach = greater(reach, mesh_reach(mesh));
    meshes->largest_radius = greater(meshes->largest_radius, mesh->radius);
  }
  least = lesser(least, reach);
  meshes->common = (mesh_shape){.radius = least,
                                .offset = reach - least,
                                .sphere = {[3] = (float)least},
                                .extent = {[3] = (float)(reach + LEAST_REACH)}};
}

void ib_meshes_complete(mesh_shape *table, uint32_t kinds) {
  mesh_set *meshes = (mesh_set *)(table + kinds + 1);
  *meshes = (mesh_set){.hold_origin = true, .by_kind = table, .kind_count = kinds};
  table[kinds].box = (box3){{NAN, NAN, NAN}, {0}};
  for (uint32_t kind = 0; kind <= kinds; kind++) complete_shape(meshes, &table[kind]);
  ib_meshes_narrow(meshes, INFINITY);
}

mesh_set ib_mesh_set(const mesh_bounds *bounds) {
  if (bounds->by_kind) return *(mesh_set *)(bounds->by_kind + bounds->kind_count + 1);
  mesh_set meshes = {.common = {.box = bounds->box}, .hold_origin = true};
  complete_shape(&meshes, &meshes.common);
  meshes.largest_radius = meshes.common.radius;
  return meshes;
}
