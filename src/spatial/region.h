/* Which instances touch a box or a sphere. */
#ifndef IB_REGION_H
#define IB_REGION_H

#include "../store/buffer.h"

/* All points within `radius` of a closed box, whose sides may be infinite. So a box has no radius,
 * and a sphere's box is a point. */
typedef struct region_query {
  box3 box;
  double radius;
  /* An instance is the sphere around its mesh's box, which all zeros makes its position. */
  mesh_bounds meshes;
  bool as_boxes; /* or else it is that box itself; the region must then be a box or a sphere */
} region_query;

/* Gives the caller a vector of ascending uint32_t indices. False when out of memory. */
bool ib_find_in_region(ib_buffer *buffer, const region_query *query, uint32_t layer_mask,
                       vector *out);

#endif
