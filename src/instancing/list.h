/* What one view sees of one buffer: culled, split by level of detail, and ordered. */
#ifndef IB_PUBLIC_LIST_H
#define IB_PUBLIC_LIST_H

#include "occluders.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ib_list ib_list;

typedef enum ib_order {
  IB_BUFFER_ORDER,
  IB_ANY_ORDER,
  IB_FRONT_TO_BACK,
  IB_BACK_TO_FRONT
} ib_order;

typedef struct ib_list_settings {
  /* Where each level after the first starts: at ascending distances from the eye; or with
   * `by_size`, below descending sizes. Size is a sphere's diameter as a share of the view's height.
   */
  const double *level_starts;
  uint32_t level_count; /* one more than there are of those, and at most 1024 */
  bool by_size;
  double max_distance, min_size;
  double hysteresis; /* how far past a threshold an instance keeps its level, as a share below 1 */
  ib_order order;
  uint32_t layer_mask;
} ib_list_settings;

typedef struct ib_view {
  double view_projection[16], eye[3];
  const double *lod_view;  /* null, or the matrix whose sizes count: for a shadow, the camera's */
  ib_occluders *occluders; /* may be null */
} ib_view;

/* One level, no limits, buffer order and all layers. */
ib_list_settings ib_list_defaults(void);

/* It copies `meshes` and `settings`, of which the last may be null. With `copy_records` its records
 * are the instances'; otherwise each is one uint32_t index. The buffer must outlive its updates. */
ib_status ib_list_new(ib_buffer *buffer, const ib_meshes *meshes, const ib_list_settings *settings,
                      bool copy_records, ib_list **out);
/* Does nothing with null. */
void ib_list_free(ib_list *list);
/* From the next update on. The number of levels must stay the same. */
ib_status ib_list_configure(ib_list *list, const ib_list_settings *settings);
ib_status ib_list_update(ib_list *list, const ib_view *view);

/* The buffer index of each instance kept, level after level; under IB_BACK_TO_FRONT level 0 is
 * last. The pointer lasts until the next update. */
const uint32_t *ib_list_indices(const ib_list *list, uint32_t *count);
ib_status ib_list_records(const ib_list *list, ib_records *out);
ib_status ib_list_level(const ib_list *list, uint32_t level, ib_range *out);
/* One kind within a level. The list must have been made with a box for that kind. */
ib_status ib_list_kind(const ib_list *list, uint32_t level, uint32_t kind, ib_range *out);

#ifdef __cplusplus
}
#endif

#endif
