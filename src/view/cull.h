/* Which instances a view keeps, and at what level of detail. */
#ifndef IB_CULL_H
#define IB_CULL_H

#include "../store/buffer.h"
#include "packing.h"

typedef struct cull_rules {
  mesh_shape mesh;
  uint32_t layer_mask;
  uint32_t level_count;
  /* Distances that do not descend. An instance's level is the number of them that it has reached,
   * and at `level_count` it is dropped. There is one fewer than that if nothing is too far. */
  const double *thresholds;
  uint32_t threshold_count;
  double insets[FRUSTUM_SIDES]; /* as ib_frustum_from_matrix takes them */
} cull_rules;

typedef struct camera {
  double view_projection[16];
  double eye[3];
  double units[3]; /* the distance that one unit along each of the buffer's axes counts for */
} camera;

/* Both fill `kept`, a vector of uint32_t indices for each level. False when out of memory. */

/* In the tree's order. */
bool ib_cull_tree(const ib_buffer *buffer, const index_tree *tree, const cull_rules *rules,
                  const camera *view, vector *kept);
/* In buffer order. As it goes it hands level 0 to `early`, unless that is null. */
bool ib_cull_scan(const ib_buffer *buffer, const cull_rules *rules, const camera *view,
                  vector *kept, packed_records *early);

#endif
