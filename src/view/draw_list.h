/* What one view sees of one buffer: culled, split by level of detail, sorted and packed. */
#ifndef IB_DRAW_LIST_H
#define IB_DRAW_LIST_H

#include "cull.h"
#include "depth_sort.h"

typedef struct level_range {
  uint32_t first, count;
  double version; /* of the list, when either last changed */
} level_range;

/* It holds no pointer to its buffer, so either may be freed first. */
typedef struct draw_list {
  packed_records packed; /* first, so that a list can be used as its store */
  record_store selection;
  level_range *levels;

  cull_rules rules;
  depth_order order;

  /* Scratch, kept so that a steady frame allocates nothing. */
  vector *kept; /* one a level */
  vector sort_items;
} draw_list;

/* Copies its arguments; see cull_rules. Null when out of memory. */
draw_list *ib_list_new(uint32_t stride, const box3 *mesh, const double *level_ends,
                       uint32_t level_count, uint32_t layer_mask, depth_order order);
void ib_list_free(draw_list *list);

/* Always takes the same buffer. When out of memory it returns false, and the last list stays. */
bool ib_list_update(draw_list *list, ib_buffer *buffer, const camera *view);

const uint32_t *ib_list_indices(const draw_list *list);
const level_range *ib_list_level(const draw_list *list, uint32_t level);

#endif
