#include "../spatial/bounds.h"
#include "../spatial/nearest.h"
#include "../spatial/region.h"
#include "../view/frustum_query.h"
#include "mesh_tables.h"

#include <stddef.h>

_Static_assert(sizeof(ib_hit) == sizeof(instance_hit) &&
                   offsetof(ib_hit, index) == offsetof(instance_hit, index),
               "hits are handed over as they are");

static ib_status start_query(const ib_buffer *buffer, const ib_meshes *meshes, uint32_t layer_mask,
                             const void *out, mesh_bounds *bounds) {
  return buffer && out && layer_mask <= ALL_LAYERS ? ib_borrow_meshes(meshes, bounds)
                                                   : IB_BAD_ARGUMENT;
}

static bool shape_is_valid(ib_shape shape, const ib_meshes *meshes) {
  return shape == IB_AS_SPHERE || (shape == IB_AS_BOX && meshes);
}

static ib_status query_region(ib_buffer *buffer, region_query *query, const ib_meshes *meshes,
                              ib_shape shape, uint32_t layer_mask, ib_indices *out) {
  if (!shape_is_valid(shape, meshes)) return IB_BAD_ARGUMENT;
  query->as_boxes = shape == IB_AS_BOX;
  const ib_status status = start_query(buffer, meshes, layer_mask, out, &query->meshes);
  if (status != IB_OK) return status;
  vector found;
  const bool done = ib_find_in_region(buffer, query, layer_mask, &found);
  ib_return_meshes(meshes, &query->meshes);
  if (done) *out = (ib_indices){found.items, found.count};
  return status_of(done);
}

EXPORT ib_status ib_query_box_as(ib_buffer *buffer, const ib_box *box, const ib_meshes *meshes,
                                 ib_shape shape, uint32_t layer_mask, ib_indices *out) {
  if (!ib_box_is_valid(box, true)) return IB_BAD_ARGUMENT;
  return query_region(buffer, &(region_query){.box = core_box(box)}, meshes, shape, layer_mask,
                      out);
}

EXPORT ib_status ib_query_sphere_as(ib_buffer *buffer, const double center[3], double radius,
                                    const ib_meshes *meshes, ib_shape shape, uint32_t layer_mask,
                                    ib_indices *out) {
  if (!ib_all_finite(center, 3) || !(radius >= 0)) return IB_BAD_ARGUMENT;
  region_query query = {.radius = radius};
  for (int axis = 0; axis < 3; axis++) query.box.min[axis] = query.box.max[axis] = center[axis];
  return query_region(buffer, &query, meshes, shape, layer_mask, out);
}

EXPORT ib_status ib_query_frustum_as(ib_buffer *buffer, const double view_projection[16],
                                     const double *polygon, uint32_t corners,
                                     const ib_meshes *meshes, ib_shape shape, uint32_t layer_mask,
                                     ib_indices *out) {
  const bool is_polygon =
      corners >= 3 && corners <= INT32_MAX && ib_all_fit_floats(polygon, 2 * corners);
  if (!ib_all_finite(view_projection, 16) || (corners && !is_polygon) ||
      !shape_is_valid(shape, meshes))
    return IB_BAD_ARGUMENT;
  frustum_query query = {.as_boxes = shape == IB_AS_BOX};
  const ib_status status = start_query(buffer, meshes, layer_mask, out, &query.meshes);
  if (status != IB_OK) return status;
  memcpy(query.view_projection, view_projection, sizeof query.view_projection);
  vector found;
  const bool done = ib_find_in_frustum(buffer, &query, polygon, corners, layer_mask, &found);
  ib_return_meshes(meshes, &query.meshes);
  if (done) *out = (ib_indices){found.items, found.count};
  return status_of(done);
}

ib_status ib_query_box(ib_buffer *buffer, const ib_box *box, const ib_meshes *meshes,
                       uint32_t layer_mask, ib_indices *out) {
  return ib_query_box_as(buffer, box, meshes, IB_AS_SPHERE, layer_mask, out);
}

ib_status ib_query_sphere(ib_buffer *buffer, const double center[3], double radius,
                          const ib_meshes *meshes, uint32_t layer_mask, ib_indices *out) {
  return ib_query_sphere_as(buffer, center, radius, meshes, IB_AS_SPHERE, layer_mask, out);
}

ib_status ib_query_frustum(ib_buffer *buffer, const double view_projection[16],
                           const double *polygon, uint32_t corners, const ib_meshes *meshes,
                           uint32_t layer_mask, ib_indices *out) {
  return ib_query_frustum_as(buffer, view_projection, polygon, corners, meshes, IB_AS_SPHERE,
                             layer_mask, out);
}

EXPORT ib_status ib_nearest(ib_buffer *buffer, const double point[3], uint32_t count,
                            double max_distance, uint32_t layer_mask, ib_hits *out) {
  if (!buffer || !out || !ib_all_finite(point, 3) || !(max_distance >= 0) ||
      layer_mask > ALL_LAYERS)
    return IB_BAD_ARGUMENT;
  const nearest_query query = {{point[0], point[1], point[2]}, max_distance};
  vector found = {0};
  count = least_of(count, buffer->store.count);
  if (count && !ib_find_nearest(buffer, &query, count, layer_mask, &found)) return IB_OUT_OF_MEMORY;
  *out = (ib_hits){found.items, found.count};
  return IB_OK;
}

static ib_status start_pick(const ib_buffer *buffer, const ib_ray *ray, const ib_meshes *meshes,
                            uint32_t layer_mask, const void *out, pick_query *query) {
  if (!meshes || !ib_read_ray(ray, &query->ray)) return IB_BAD_ARGUMENT;
  query->distance = ray->max_distance;
  return start_query(buffer, meshes, layer_mask, out, &query->meshes);
}

EXPORT ib_status ib_raycast(ib_buffer *buffer, const ib_ray *ray, const ib_meshes *meshes,
                            uint32_t layer_mask, ib_hit *out) {
  pick_query query;
  const ib_status status = start_pick(buffer, ray, meshes, layer_mask, out, &query);
  if (status != IB_OK) return status;
  const int32_t index = ib_pick(buffer, &query, layer_mask);
  ib_return_meshes(meshes, &query.meshes);
  if (index == PICK_MISSED) return IB_NOT_FOUND;
  *out = (ib_hit){query.distance, (uint32_t)index};
  return IB_OK;
}

EXPORT ib_status ib_raycast_all(ib_buffer *buffer, const ib_ray *ray, const ib_meshes *meshes,
                                uint32_t layer_mask, ib_hits *out) {
  pick_query query;
  const ib_status status = start_pick(buffer, ray, meshes, layer_mask, out, &query);
  if (status != IB_OK) return status;
  vector found;
  const bool done = ib_pick_all(buffer, &query, layer_mask, &found);
  ib_return_meshes(meshes, &query.meshes);
  if (!done) return IB_OUT_OF_MEMORY;
  ib_sort_hits(found.items, found.count);
  *out = (ib_hits){found.items, found.count};
  return IB_OK;
}

EXPORT ib_status ib_bounds_update(const ib_buffer *buffer, const ib_meshes *meshes,
                                  uint32_t layer_mask, uint32_t limit, ib_kept_bounds *kept) {
  _Static_assert(sizeof *kept == sizeof(measured_bounds), "one is copied to the other");
  if (!meshes || layer_mask > IB_EVERY_INSTANCE) return IB_BAD_ARGUMENT;
  mesh_bounds bounds;
  const ib_status status = start_query(buffer, meshes, 0, kept, &bounds);
  if (status != IB_OK) return status;
  measured_bounds measured;
  memcpy(&measured, kept, sizeof measured);
  const bool any = ib_buffer_bounds(buffer, &bounds, layer_mask, limit, &measured);
  memcpy(kept, &measured, sizeof measured);
  ib_return_meshes(meshes, &bounds);
  return any ? IB_OK : IB_NOT_FOUND;
}

static ib_status measure_bounds(const ib_buffer *buffer, const ib_meshes *meshes,
                                uint32_t layer_mask, ib_box *out) {
  ib_kept_bounds kept = {0};
  const ib_status status =
      out ? ib_bounds_update(buffer, meshes, layer_mask, UINT32_MAX, &kept) : IB_BAD_ARGUMENT;
  if (status == IB_OK) *out = kept.box;
  return status;
}

ib_status ib_bounds(const ib_buffer *buffer, const ib_meshes *meshes, ib_box *out) {
  return measure_bounds(buffer, meshes, IB_EVERY_INSTANCE, out);
}

ib_status ib_bounds_in_layers(const ib_buffer *buffer, const ib_meshes *meshes, uint32_t layer_mask,
                              ib_box *out) {
  return layer_mask <= ALL_LAYERS ? measure_bounds(buffer, meshes, layer_mask, out)
                                  : IB_BAD_ARGUMENT;
}
