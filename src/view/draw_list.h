/* What one view sees of one buffer: culled, split by level of detail, ordered, and perhaps packed.
 */
#ifndef IB_DRAW_LIST_H
#define IB_DRAW_LIST_H

#include "../instancing/list.h"
#include "kind_levels.h"
#include "oversized_kinds.h"

enum { MOST_LEVELS = 1024 };

typedef struct level_range {
  uint32_t first, count;
  double version; /* of the list's output, when either last changed */
} level_range;

/* It holds no pointer to its buffer, so either may be freed first. */
typedef struct draw_list {
  record_store selection;
  packed_records packed; /* unused, with a stride of 0, if the output is the selection itself */
  /* One for each level; and then one for each level's fading instances, which lead the selection.
   */
  level_range *levels;
  record_store fades; /* a fade word for each fading instance */
  /* For each level, a level_range for each of `kind_groups`; none unless it groups by kind. */
  vector kind_ranges;
  uint32_t kind_groups;

  cull_rules rules;
  ib_order order;
  bool mixes_kinds; /* whether kinds stay mixed within a level, where they would be grouped */
  uint32_t limit;   /* instances from this index on are passed over */
  oversized_kinds oversized;
  vector kind_levels; /* rows as in kind_levels.h; if there are any, `rules.thresholds` is unused */
  vector last_levels; /* uint16_t, for hysteresis */

  /* Scratch, kept so that a steady frame allocates nothing. */
  vector *kept; /* one for each of `levels` */
  vector zones[ZONE_COUNT];
  vector sort_items, kind_items, kind_ends;
} draw_list;

INLINE bool groups_by_kind(const draw_list *list) {
  return list->kind_groups && !list->mixes_kinds;
}

/* Which of `levels` comes at each step through the selection. There are two steps for each level.
 */
INLINE uint32_t level_at_step(const draw_list *list, uint32_t step) {
  const uint32_t count = list->rules.level_count;
  const uint32_t place = step < count ? step : step - count;
  const uint32_t level = list->order == IB_BACK_TO_FRONT ? count - 1 - place : place;
  return step < count ? count + level : level;
}

/* It packs records of `stride` floats, or none if that is 0. Null when out of memory. */
draw_list *ib_draw_list_new(uint32_t stride, uint32_t level_count);
void ib_draw_list_free(draw_list *list);

/* Settings count from the next update, and must be made before the first. */
void ib_draw_list_configure(draw_list *list, const ib_list_settings *settings);
/* Makes room for a table of so many rows, which the caller must fill in; 0 goes back to the
 * settings' thresholds. When out of memory it returns false, and the last table stays. */
bool ib_draw_list_resize_kind_levels(draw_list *list, uint32_t rows);
/* It takes over `by_kind`, which is a block of the heap. */
void ib_draw_list_set_meshes(draw_list *list, const mesh_bounds *meshes);
/* From the next update on, the first `kinds` kinds each have a range in each level. It never goes
 * back to fewer. False when out of memory. */
bool ib_draw_list_group_kinds(draw_list *list, uint32_t kinds);

/* Always takes the same buffer. When out of memory it returns false, and the last list stays. */
bool ib_draw_list_update(draw_list *list, ib_buffer *buffer, const camera *view);
/* All that an update would do if only colours and attributes have changed since the last. */
void ib_draw_list_repack(draw_list *list, const ib_buffer *buffer);

/* The packed records, or else the selection. */
record_store *ib_draw_list_output(draw_list *list);
const uint32_t *ib_draw_list_indices(const draw_list *list);
const level_range *ib_draw_list_level(const draw_list *list, uint32_t level);
const level_range *ib_draw_list_kind(const draw_list *list, uint32_t level, uint32_t kind);

#endif
