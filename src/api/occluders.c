#include "occluders.h"

#include "../occlusion/raster.h"
#include "checks.h"

#include <stdlib.h>

typedef struct placed_occluder {
  uint32_t handle;
  occluder_mesh *mesh;  /* null once it has been removed */
  ib_buffer *instances; /* may be null */
  double seen_version;  /* the placement version of the instances */
  double matrix[16];    /* places the instances, or without them the mesh */
} placed_occluder;

/* Enough for two eyes, a mirror and a map, each keeping its image through a still frame. */
enum { MOST_IMAGES = 4 };

typedef struct kept_image {
  depth_image *image; /* null until it is needed */
  uint64_t version;   /* of the occluders that it shows, or 0 */
} kept_image;

struct ib_occluders {
  uint32_t width, height;
  kept_image images[MOST_IMAGES]; /* the last used is first */
  uint64_t version;               /* rises when an occluder comes, goes or moves */
  vector placed;                  /* placed_occluder, by ascending handle */
  uint32_t removed;               /* how many of them are only gaps */
  uint32_t last_handle;
};

EXPORT ib_status ib_occluders_new(uint32_t width, uint32_t height, ib_occluders **out) {
  if (!out || !width || !height || width > LARGEST_IMAGE_SIDE || height > LARGEST_IMAGE_SIDE)
    return IB_BAD_ARGUMENT;
  ib_occluders *occluders = ib_heap_zeroed(sizeof *occluders);
  if (!occluders) return IB_OUT_OF_MEMORY;
  *occluders = (ib_occluders){width, height, .version = 1};
  *out = occluders;
  return IB_OK;
}

EXPORT void ib_occluders_free(ib_occluders *occluders) {
  if (!occluders) return;
  const placed_occluder *placed = occluders->placed.items;
  for (uint32_t k = 0; k < occluders->placed.count; k++) ib_heap_free(placed[k].mesh);
  ib_vector_release(&occluders->placed);
  for (int k = 0; k < MOST_IMAGES; k++) ib_heap_free(occluders->images[k].image);
  ib_heap_free(occluders);
}

/* False if they are not valid. */
static bool measure_triangles(const ib_triangles *mesh, box3 *box) {
  if (!mesh || !mesh->positions || !mesh->indices || !mesh->index_count || mesh->index_count % 3)
    return false;
  for (uint32_t k = 0; k < mesh->index_count; k++) {
    if (mesh->indices[k] >= mesh->vertex_count) return false;
  }
  *box = (box3){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  for (uint64_t k = 0; k < 3ULL * mesh->vertex_count; k++) {
    if (!isfinite(mesh->positions[k])) return false;
    box->min[k % 3] = lesser(box->min[k % 3], mesh->positions[k]);
    box->max[k % 3] = greater(box->max[k % 3], mesh->positions[k]);
  }
  return true;
}

static ib_status add_occluder(ib_occluders *occluders, const ib_triangles *mesh,
                              ib_buffer *instances, const double matrix[16], uint32_t *handle) {
  placed_occluder added = {.instances = instances,
                           .matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
  if (matrix) memcpy(added.matrix, matrix, sizeof added.matrix);
  const double *m = added.matrix;
  if (!ib_all_finite(m, 16) || m[3] != 0 || m[7] != 0 || m[11] != 0 || fabs(m[15] - 1) > 1e-6)
    return IB_BAD_ARGUMENT;
  box3 box;
  if (!occluders || !measure_triangles(mesh, &box)) return IB_BAD_ARGUMENT;
  vector *placed = &occluders->placed;
  if (!vector_reserve(placed, placed->count + 1, sizeof added)) return IB_OUT_OF_MEMORY;
  added.mesh = ib_occluder_new(mesh->vertex_count, mesh->index_count);
  if (!added.mesh) return IB_OUT_OF_MEMORY;
  memcpy(added.mesh->positions, mesh->positions, 3 * sizeof(float) * mesh->vertex_count);
  memcpy(added.mesh->indices, mesh->indices, sizeof(uint32_t) * mesh->index_count);
  added.mesh->box = box;
  added.handle = ++occluders->last_handle;
  ((placed_occluder *)placed->items)[placed->count++] = added;
  occluders->version++;
  if (handle) *handle = added.handle;
  return IB_OK;
}

EXPORT ib_status ib_occluders_add(ib_occluders *occluders, const ib_triangles *mesh,
                                  const double placement[16], uint32_t *handle) {
  return add_occluder(occluders, mesh, NULL, placement, handle);
}

EXPORT ib_status ib_occluders_add_instances_at(ib_occluders *occluders, const ib_triangles *mesh,
                                               ib_buffer *instances,
                                               const double buffer_to_world[16], uint32_t *handle) {
  return instances ? add_occluder(occluders, mesh, instances, buffer_to_world, handle)
                   : IB_BAD_ARGUMENT;
}

ib_status ib_occluders_add_instances(ib_occluders *occluders, const ib_triangles *mesh,
                                     ib_buffer *instances, uint32_t *handle) {
  return ib_occluders_add_instances_at(occluders, mesh, instances, NULL, handle);
}

static int compare_handles(const void *wanted, const void *placed) {
  const uint32_t a = *(const uint32_t *)wanted;
  const uint32_t b = ((const placed_occluder *)placed)->handle;
  return (a > b) - (a < b);
}

EXPORT ib_status ib_occluders_remove(ib_occluders *occluders, uint32_t handle) {
  if (!occluders || !occluders->placed.count) return IB_BAD_ARGUMENT;
  placed_occluder *placed = occluders->placed.items;
  const uint32_t count = occluders->placed.count;
  placed_occluder *found = bsearch(&handle, placed, count, sizeof *placed, compare_handles);
  if (!found || !found->mesh) return IB_BAD_ARGUMENT;
  ib_heap_free(found->mesh);
  *found = (placed_occluder){.handle = handle};
  occluders->version++;

  /* The gaps are closed once they are the majority, so each removal pays for two entries at most.
   */
  if (++occluders->removed <= count / 2) return IB_OK;
  occluders->placed.count = occluders->removed = 0;
  for (uint32_t k = 0; k < count; k++) {
    if (placed[k].mesh) placed[occluders->placed.count++] = placed[k];
  }
  return IB_OK;
}

static void follow_instances(ib_occluders *occluders) {
  placed_occluder *each = occluders->placed.items;
  for (uint32_t left = occluders->placed.count; left--; each++) {
    if (!each->instances) continue;
    const double version = each->instances->store.changes.placement_version;
    occluders->version += version != each->seen_version;
    each->seen_version = version;
  }
}

static bool shows_view(const depth_image *image, const double view_projection[16]) {
  for (int k = 0; k < 16; k++) {
    if (image->view_projection[k] != view_projection[k]) return false;
  }
  return true;
}

/* Moves an image to the front: the view's own, or else a new one, or else the least recent. */
static kept_image *take_image(ib_occluders *occluders, const double view_projection[16]) {
  kept_image *images = occluders->images;
  uint32_t place = 0;
  while (place + 1 < MOST_IMAGES && images[place].image &&
         !shows_view(images[place].image, view_projection))
    place++;
  kept_image taken = images[place];
  if (!taken.image) taken.image = ib_image_new(occluders->width, occluders->height);
  else if (!shows_view(taken.image, view_projection)) taken.version = 0;
  if (!taken.image) return NULL;
  memmove(images + 1, images, place * sizeof *images);
  *images = taken;
  return images;
}

EXPORT const depth_image *ib_occluders_image(ib_occluders *occluders,
                                             const double view_projection[16]) {
  follow_instances(occluders);
  kept_image *kept = take_image(occluders, view_projection);
  if (!kept) return NULL;
  depth_image *image = kept->image;
  if (kept->version == occluders->version) return image;
  ib_image_begin(image, view_projection);
  const placed_occluder *each = occluders->placed.items;
  for (uint32_t left = occluders->placed.count; left--; each++) {
    if (!each->mesh) continue;
    if (!each->instances) ib_occluder_draw(image, each->mesh, each->matrix);
    else if (!ib_occluder_draw_instances(image, each->mesh, each->instances, each->matrix))
      return NULL;
  }
  ib_image_finish(image);
  kept->version = occluders->version;
  return image;
}

EXPORT ib_status ib_occluders_depths(ib_occluders *occluders, const double view_projection[16],
                                     float *out) {
  if (!occluders || !out || !ib_all_finite(view_projection, 16)) return IB_BAD_ARGUMENT;
  const depth_image *image = ib_occluders_image(occluders, view_projection);
  if (image) ib_image_depths(image, out);
  return status_of(image);
}
