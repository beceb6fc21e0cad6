/* A cull of the part of the view around the polygon, and then a test of each centre or box. */
#include "frustum_query.h"

#include "../spatial/buffer_order.h"
#include "cull.h"
#include "screen_shapes.h"

INLINE bool center_is_under(const double center[3], const double m[16], screen_polygon polygon) {
  double clip[4];
  UNROLLED for (int row = 0; row < 4; row++) {
    clip[row] = m[row] * center[0] + m[4 + row] * center[1] + m[8 + row] * center[2] + m[12 + row];
  }
  return clip[3] > 0 && ib_polygon_contains(polygon, clip[0] / clip[3], clip[1] / clip[3]);
}

INLINE bool instance_shows(const frustum_query *query, screen_polygon polygon, const float *record,
                           bool rotated, const mesh_shape *mesh) {
  if (query->as_boxes) {
    const instance_box box = ib_instance_box(record, rotated, &mesh->box);
    return ib_box_shows(&box, query->view_projection, polygon);
  }
  double center[3];
  record_place(record, rotated, mesh->center, center);
  return !polygon.corners || center_is_under(center, query->view_projection, polygon);
}

/* Also drops the kinds that have no mesh, which the index cannot tell. */
static void keep_what_shows(const ib_buffer *buffer, const mesh_set *meshes,
                            const frustum_query *query, screen_polygon polygon, vector *kept) {
  const record_store *store = &buffer->store;
  uint32_t *indices = kept->items;
  const uint32_t count = kept->count;
  kept->count = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (i % 64 == 0) store_warm_records(store, indices + i, least_of(count - i, 64));
    const mesh_shape *mesh = mesh_of(meshes, store, indices[i]);
    if (mesh_exists(mesh) &&
        instance_shows(query, polygon, store_record(store, indices[i]), buffer->rotated, mesh))
      indices[kept->count++] = indices[i];
  }
}

/* A little short of the polygon's box, so that rounding leaves the decision to the polygon. */
static void find_insets(const double *polygon, uint32_t corners, double insets[FRUSTUM_SIDES]) {
  for (int side = 0; side < FRUSTUM_SIDES; side++) {
    double inset = INFINITY;
    for (uint32_t corner = 0; corner < corners; corner++) {
      const double place = polygon[2 * corner + (uint32_t)side / 2];
      inset = lesser(inset, side % 2 ? 1 - place : 1 + place);
    }
    insets[side] = corners ? lesser(greater(inset - 1e-4, 0), 2) : 0;
  }
}

bool ib_find_in_frustum(ib_buffer *buffer, const frustum_query *query, const double *polygon,
                        uint32_t corners, uint32_t layer_mask, vector *out) {
  cull_rules rules = {ib_mesh_set(&query->meshes), .layer_mask = layer_mask, .level_count = 1};
  find_insets(polygon, corners, rules.insets);
  camera view = {0};
  memcpy(view.view_projection, query->view_projection, sizeof view.view_projection);
  /* A box's corners lie on its sphere, so a view a little wider leaves the decision to the box. */
  for (int w = 3; query->as_boxes && w < 16; w += 4) view.view_projection[w] *= 1 + 1e-6;
  *out = (vector){0};

  index_tree *tree = ib_index_begin(&buffer->index, &buffer->store, buffer->rotated, 1);
  const bool answered =
      tree && ib_cull_tree(buffer, tree, &rules, &view, out) && ib_sort_indices(tree, out);
  ib_index_end();
  if (!answered && !ib_cull_scan(buffer, &rules, &view, out, NULL)) {
    ib_vector_release(out);
    return false;
  }
  if (corners || rules.meshes.by_kind || query->as_boxes)
    keep_what_shows(buffer, &rules.meshes, query, (screen_polygon){polygon, corners}, out);
  return true;
}
