/* Which instances a view keeps, and at what level of detail. */
#ifndef IB_CULL_H
#define IB_CULL_H

#include "../occlusion/depth_image.h"
#include "../store/buffer.h"
#include "packing.h"

/* What levels and limits need, once plain distances will not do. The limits are then apart from the
 * thresholds. */
typedef struct detail_rules {
  bool in_use;
  /* Whether the thresholds are for sizes on screen. Sizes are negated, so that they too ascend. */
  bool by_size;
  double max_distance, min_size;
  double hysteresis;
  /* For each of the first records, 1 + its level at the last update, or 0 if it was not kept. */
  const uint16_t *last_levels;
  uint32_t last_level_count;
} detail_rules;

typedef struct cull_rules {
  mesh_set meshes;
  uint32_t layer_mask;
  uint32_t level_count;
  /* Distances that do not descend. An instance's level is the number of them that it has reached,
   * and at `level_count` it is dropped. There is one fewer than that if nothing is too far. */
  const double *thresholds;
  uint32_t threshold_count;
  double insets[FRUSTUM_SIDES]; /* as ib_frustum_from_matrix takes them */
  detail_rules detail;
} cull_rules;

typedef struct camera {
  double view_projection[16];
  double eye[3];
  double units[3]; /* the distance that one unit along each of the buffer's axes counts for */
  /* A sphere's size on screen is its radius times this, and under perspective over its distance. */
  double size_scale;
  double allowed_error; /* the size on screen that a level's error may have, taken as a radius */
  bool perspective;
  bool unbounded;               /* nothing is out of view, and the matrix only tells depth */
  const depth_image *occluders; /* null, or a finished image of this view */
} camera;

/* Sets `size_scale` and `perspective` from the matrix whose sizes count. `units` must be set. */
void ib_camera_set_sizes(camera *view, const double lod_view[16]);

/* Both fill `kept`, a vector of uint32_t indices for each level. False when out of memory. */

/* In the tree's order. It may also keep instances that `meshes.common` does not hold for. */
bool ib_cull_tree(const ib_buffer *buffer, const index_tree *tree, const cull_rules *rules,
                  const camera *view, vector *kept);
/* In buffer order. As it goes it hands level 0 to `early`, unless that is null. */
bool ib_cull_scan(const ib_buffer *buffer, const cull_rules *rules, const camera *view,
                  vector *kept, packed_records *early);
/* Adds to `kept` from among the records that have a bit set. */
bool ib_cull_marked(const ib_buffer *buffer, const cull_rules *rules, const camera *view,
                    vector *kept, const uint32_t *bits);

#endif
