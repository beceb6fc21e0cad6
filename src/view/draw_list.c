#include "draw_list.h"

#include "../base/linkage.h"

EXPORT draw_list *ib_list_new(uint32_t stride, const box3 *mesh, const double *level_ends,
                              uint32_t level_count, uint32_t layer_mask, depth_order order) {
  /* The arrays with an entry for each level follow the struct, in the same block. */
  const uint64_t level_bytes = sizeof(double) + sizeof(level_range) + sizeof(vector);
  draw_list *list = ib_heap_zeroed(sizeof *list + level_count * level_bytes);
  if (!list) return NULL;
  double *ends = memcpy(list + 1, level_ends, level_count * sizeof *ends);
  list->levels = (level_range *)(ends + level_count);
  list->kept = (vector *)(list->levels + level_count);
  list->packed.store.stride = stride;
  list->selection.stride = SELECTION_STRIDE;
  list->rules = (cull_rules){ib_mesh_shape(mesh), layer_mask, level_count, ends};
  list->order = order;
  return list;
}

EXPORT void ib_list_free(draw_list *list) {
  for (uint32_t level = 0; level < list->rules.level_count; level++) {
    ib_vector_release(&list->kept[level]);
  }
  ib_vector_release(&list->sort_items);
  ib_store_release(&list->selection);
  ib_packing_release(&list->packed);
  ib_heap_free(list);
}

EXPORT const uint32_t *ib_list_indices(const draw_list *list) {
  return selection_indices(&list->selection);
}
EXPORT const level_range *ib_list_level(const draw_list *list, uint32_t level) {
  return &list->levels[level];
}

static bool reserve_list(draw_list *list) {
  uint32_t total = 0;
  for (uint32_t level = 0; level < list->rules.level_count; level++) {
    total += list->kept[level].count;
  }
  /* With spare room from the start, so that a turning camera seldom outgrows it. */
  return ib_store_reserve_spare(&list->selection, total) &&
         (list->order == UNSORTED ||
          vector_reserve(&list->sort_items, total, 2 * sizeof(sort_item))) &&
         ib_packing_reserve(&list->packed, total);
}

EXPORT bool ib_list_update(draw_list *list, ib_buffer *buffer, const camera *view) {
  /* All that can fail comes before the first write to the list. */
  const bool in_buffer_order = list->order == UNSORTED && list->rules.level_count == 1;
  list->packed.early.count = 0;
  packed_records *early = in_buffer_order ? &list->packed : NULL;
  if (!ib_cull(buffer, &list->rules, view, list->kept, early) || !reserve_list(list)) return false;

  const depth_axis axis =
      ib_depth_axis(buffer, &list->rules.mesh, view->view_projection, list->order);
  const uint32_t level_count = list->rules.level_count;
  uint32_t place = 0;
  for (uint32_t step = 0; step < level_count; step++) {
    const uint32_t level = list->order == BACK_TO_FRONT ? level_count - 1 - step : step;
    const vector *kept = &list->kept[level];
    if (list->order != UNSORTED) {
      ib_depth_sort(&axis, kept->items, kept->count, list->sort_items.items);
    }
    ib_selection_write(&list->selection, place, kept->items, kept->count);
    if (list->levels[level].first != place || list->levels[level].count != kept->count) {
      list->levels[level] = (level_range){place, kept->count, ++list->packed.store.changes.version};
    }
    place += kept->count;
  }
  list->selection.count = place;
  ib_packing_update(&list->packed, &list->selection, &buffer->store);
  return true;
}
