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
  /* Null, or the matrix from the occluders' space to clip space, if that is not the buffer's. */
  const double *occluder_view;
  /* Null, or the distance that one unit along each of the buffer's three axes counts for. */
  const double *units;
  bool unbounded; /* keeps what is outside the frustum too */
} ib_view;

/* One level, no limits, buffer order and all layers. */
ib_list_settings ib_list_defaults(void);

/* It copies `meshes` and `settings`, of which the last may be null. With `copy_records` its records
 * are the instances'; otherwise each is one uint32_t index. The buffer must outlive its updates. */
ib_status ib_list_new(ib_buffer *buffer, const ib_meshes *meshes, const ib_list_settings *settings,
                      bool copy_records, ib_list **out);
/* Does nothing with null. */
void ib_list_free(ib_list *list);
/* From the next update on. It copies them. */
ib_status ib_list_set_meshes(ib_list *list, const ib_meshes *meshes);
/* From the next update on, at least the first `count` kinds have ranges for ib_list_kind, as kinds
 * with boxes of their own always do. */
ib_status ib_list_group_kinds(ib_list *list, uint32_t count);
/* From the next update on. The number of levels must stay the same. */
ib_status ib_list_configure(ib_list *list, const ib_list_settings *settings);
/* From the next update on, instances from this index on are passed over. At first it is UINT32_MAX.
 */
ib_status ib_list_set_limit(ib_list *list, uint32_t limit);
/* Whether, from the next update on, kinds stay mixed within a level, so that its order holds across
 * them. ib_list_kind then has no answer. */
ib_status ib_list_mix_kinds(ib_list *list, bool mixed);

typedef enum ib_measure { IB_BY_DISTANCE, IB_BY_SIZE, IB_BY_ERROR } ib_measure;

typedef struct ib_kind_levels {
  /* Where each level after the first starts: as in the settings; or by error, with how far each of
   * them departs from the first, in the mesh's units. Errors must not descend. */
  const double *starts;
  uint32_t level_count; /* one more than there are of those, and at most as many as the list has */
  ib_measure measure;
  /* The width, as a share below 1 of a threshold, over which two levels cross-fade. An instance
   * also fades out before `max_distance` and `min_size`. A fade takes the place of hysteresis. */
  double fade;
} ib_kind_levels;

/* From the next update on, each kind has its own levels, and the last entry also serves all later
 * kinds. It copies them. A `count` of 0 goes back to the settings' levels. */
ib_status ib_list_set_kind_levels(ib_list *list, const ib_kind_levels *kinds, uint32_t count);
/* By error, an instance takes the coarsest level whose error covers at most `pixels`, in a viewport
 * of this height. At first they are 1 and 1080. */
ib_status ib_list_set_pixel_error(ib_list *list, double pixels, double viewport_height);

ib_status ib_list_update(ib_list *list, const ib_view *view);
/* Brings the copied records up to date without culling. Only colours and attributes may have
 * changed since the last update. */
ib_status ib_list_repack(ib_list *list);

/* The buffer index of each instance kept, level after level; under IB_BACK_TO_FRONT level 0 is
 * last. The pointer lasts until the next update. */
const uint32_t *ib_list_indices(const ib_list *list, uint32_t *count);
ib_status ib_list_records(const ib_list *list, ib_records *out);
ib_status ib_list_level(const ib_list *list, uint32_t level, ib_range *out);
/* One kind within a level. The list must have a box for that kind, or have been told to group it.
 */
ib_status ib_list_kind(const ib_list *list, uint32_t level, uint32_t kind, ib_range *out);
/* The version of the list's records at which one of those ranges last moved or changed in length.
 * A copy of the range from before then is out of date as a whole. 0 if there is no such range. */
enum { IB_ALL_KINDS = 1 << 16 };
uint64_t ib_list_moved_at(const ib_list *list, uint32_t level, uint32_t kind);

/* Fading instances come first in the list, once for each level that they show, and in no range of
 * ib_list_level or ib_list_kind. */
ib_status ib_list_fading(const ib_list *list, uint32_t level, ib_range *out);
/* Draw a fading instance on the pixels whose noise, a whole number below IB_FADE_STEPS, is at least
 * `from` and below `to`. Its levels then cover each pixel once, from the finest up, so a last level
 * whose `from` is 0 is fading to nothing. */
enum { IB_FADE_STEPS = 256 };
typedef struct ib_fade {
  uint16_t from, to;
} ib_fade;
/* One for each fading instance, by its place in the list. The pointer lasts until the next update.
 */
const ib_fade *ib_list_fades(const ib_list *list, uint32_t *count);
/* The same, for ib_next_change. */
ib_status ib_list_fade_records(const ib_list *list, ib_records *out);

#ifdef __cplusplus
}
#endif

#endif
