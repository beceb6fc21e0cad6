/* Which instances are in a view, and under a polygon on its screen. */
#ifndef IB_FRUSTUM_QUERY_H
#define IB_FRUSTUM_QUERY_H

#include "../store/buffer.h"

typedef struct frustum_query {
  double view_projection[16];
  mesh_bounds meshes; /* these two as in region_query */
  bool as_boxes;
} frustum_query;

/* `polygon` has x and y for each of its corners, in normalised device coordinates; with no corners
 * the whole view counts. A sphere's centre must appear in it, or any point of a box. Gives the
 * caller a vector of ascending uint32_t indices. False when out of memory. */
bool ib_find_in_frustum(ib_buffer *buffer, const frustum_query *query, const double *polygon,
                        uint32_t corners, uint32_t layer_mask, vector *out);

#endif
