/* A cull of the part of the view around the polygon, and then a test of each centre. */
#include "frustum_query.h"

#include "../spatial/buffer_order.h"
#include "cull.h"

/* By the even-odd rule. The outline itself is inside. */
static bool polygon_contains(const double *polygon, uint32_t corners, double x, double y) {
  bool inside = false;
  const double *from = polygon + 2 * (corners - 1);
  for (const double *to = polygon; corners--; from = to, to += 2) {
    if ((from[1] < y && to[1] < y) || (from[1] > y && to[1] > y)) continue;
    const double side = (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
    if (side == 0 && lesser(from[0], to[0]) <= x && x <= greater(from[0], to[0])) return true;
    if ((from[1] > y) != (to[1] > y) && (side > 0) == (to[1] > from[1])) inside = !inside;
  }
  return inside;
}

/* Also drops the kinds that have no mesh, which the index cannot tell. */
static void keep_under_polygon(const ib_buffer *buffer, const cull_rules *rules, const double m[16],
                               const double *polygon, uint32_t corners, vector *kept) {
  uint32_t *indices = kept->items;
  const uint32_t count = kept->count;
  kept->count = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (i % 64 == 0) store_warm_records(&buffer->store, indices + i, least_of(count - i, 64));
    const mesh_shape *mesh = mesh_of(&rules->meshes, &buffer->store, indices[i]);
    if (!mesh_exists(mesh)) continue;
    double c[3];
    record_place(store_record(&buffer->store, indices[i]), buffer->rotated, mesh->center, c);
    double clip[4];
    UNROLLED for (int row = 0; row < 4; row++) {
      clip[row] = m[row] * c[0] + m[4 + row] * c[1] + m[8 + row] * c[2] + m[12 + row];
    }
    if (!corners ||
        (clip[3] > 0 && polygon_contains(polygon, corners, clip[0] / clip[3], clip[1] / clip[3]))) {
      indices[kept->count++] = indices[i];
    }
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

EXPORT bool ib_find_in_frustum(ib_buffer *buffer, const frustum_query *query, const double *polygon,
                               uint32_t corners, uint32_t layer_mask, vector *out) {
  cull_rules rules = {ib_mesh_set(&query->meshes), .layer_mask = layer_mask, .level_count = 1};
  find_insets(polygon, corners, rules.insets);
  camera view = {0};
  memcpy(view.view_projection, query->view_projection, sizeof view.view_projection);
  *out = (vector){0};

  index_tree *tree = ib_index_begin(&buffer->index, &buffer->store, buffer->rotated, 1);
  const bool answered =
      tree && ib_cull_tree(buffer, tree, &rules, &view, out) && ib_sort_indices(tree, out);
  ib_index_end();
  if (!answered && !ib_cull_scan(buffer, &rules, &view, out, NULL)) {
    ib_vector_release(out);
    return false;
  }
  if (corners || rules.meshes.by_kind)
    keep_under_polygon(buffer, &rules, view.view_projection, polygon, corners, out);
  return true;
}
