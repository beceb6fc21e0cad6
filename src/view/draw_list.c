#include "draw_list.h"

#include "../spatial/buffer_order.h"
#include "depth_sort.h"

EXPORT draw_list *ib_list_new(uint32_t stride, const box3 *mesh, uint32_t level_count) {
  /* The arrays with an entry for each level follow the struct, in the same block. */
  const uint64_t level_bytes = sizeof(double) + sizeof(level_range) + sizeof(vector);
  draw_list *list = ib_heap_zeroed(sizeof *list + level_count * level_bytes);
  if (!list) return NULL;
  double *thresholds = ib_list_level_starts(list);
  list->levels = (level_range *)(thresholds + level_count);
  list->kept = (vector *)(list->levels + level_count);
  list->selection.stride = SELECTION_STRIDE;
  list->packed.store.stride = stride;
  list->rules =
      (cull_rules){ib_mesh_shape(mesh), .level_count = level_count, .thresholds = thresholds};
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

EXPORT double *ib_list_level_starts(draw_list *list) { return (double *)(list + 1); }

INLINE bool is_depth_order(list_order order) {
  return order == FRONT_TO_BACK || order == BACK_TO_FRONT;
}

EXPORT void ib_list_configure(draw_list *list, double max_distance, uint32_t layer_mask,
                              list_order order) {
  cull_rules *rules = &list->rules;
  /* The greatest distance is itself kept, so its threshold is just past it. */
  const double too_far = nextafter(max_distance, INFINITY);
  double *thresholds = ib_list_level_starts(list);
  thresholds[rules->level_count - 1] = too_far;
  for (uint32_t level = 0; level < rules->level_count; level++) {
    thresholds[level] = lesser(thresholds[level], too_far);
  }
  rules->threshold_count = rules->level_count - (max_distance == INFINITY);
  rules->layer_mask = layer_mask;
  list->order = order;
  if (!is_depth_order(order)) ib_vector_release(&list->sort_items);
}

INLINE bool packs_records(const draw_list *list) { return list->packed.store.stride; }

EXPORT record_store *ib_list_output(draw_list *list) {
  return packs_records(list) ? &list->packed.store : &list->selection;
}

EXPORT const uint32_t *ib_list_indices(const draw_list *list) {
  return selection_indices(&list->selection);
}

EXPORT const level_range *ib_list_level(const draw_list *list, uint32_t level) {
  return &list->levels[level];
}

/* A tree saves less the more is kept. Each kept instance must still be copied and put in order, and
 * its record is no longer in cache from the scan. The costs are in scans of one record. */
static float share_saved_by_tree(const draw_list *list, const ib_buffer *buffer) {
  const float cost_of_each =
      (list->order == ANY_ORDER ? 0.2F : 0.7F) + (packs_records(list) ? 2.0F : 0);
  const float share_kept = (float)list->selection.count / (float)(buffer->store.count + 1);
  return (float)greater(1 - share_kept * cost_of_each, 0.1);
}

/* Leaves each level's indices in `kept`, in their final order, and makes room for the output. */
static bool select_instances(draw_list *list, const ib_buffer *buffer, index_tree *tree,
                             const camera *view) {
  const cull_rules *rules = &list->rules;
  const bool by_depth = is_depth_order(list->order);
  list->packed.early.count = 0;
  const bool packs_early = packs_records(list) && !by_depth && rules->level_count == 1;
  if (tree ? !ib_cull_tree(buffer, tree, rules, view, list->kept)
           : !ib_cull_scan(buffer, rules, view, list->kept, packs_early ? &list->packed : NULL)) {
    return false;
  }

  /* Records are gathered quickest in buffer order, so that is also their "any" order. */
  const bool by_index = tree && (list->order == BUFFER_ORDER || packs_records(list));
  const depth_axis axis =
      ib_depth_axis(buffer, &rules->mesh, view->view_projection, list->order == BACK_TO_FRONT);
  uint32_t total = 0;
  for (vector *kept = list->kept; kept < list->kept + rules->level_count; kept++) {
    total += kept->count;
    if (by_depth) {
      if (!vector_reserve_tight(&list->sort_items, kept->count, 2 * sizeof(sort_item)))
        return false;
      ib_depth_sort(&axis, tree, kept->items, kept->count, list->sort_items.items);
    } else if (by_index && !ib_sort_indices(tree, kept)) {
      return false;
    }
  }
  /* With spare room from the start, so that a turning camera seldom outgrows it. */
  return ib_store_reserve_spare(&list->selection, total) &&
         (!packs_records(list) || ib_packing_reserve(&list->packed, total));
}

static void write_output(draw_list *list, const ib_buffer *buffer) {
  change_tracker *changes = &ib_list_output(list)->changes;
  const uint32_t level_count = list->rules.level_count;
  uint32_t place = 0;
  for (uint32_t step = 0; step < level_count; step++) {
    const uint32_t level = list->order == BACK_TO_FRONT ? level_count - 1 - step : step;
    const vector *kept = &list->kept[level];
    ib_selection_write(&list->selection, place, kept->items, kept->count);
    if (list->levels[level].first != place || list->levels[level].count != kept->count) {
      list->levels[level] = (level_range){place, kept->count, ++changes->version};
    }
    place += kept->count;
  }
  list->selection.count = place;
  if (packs_records(list)) ib_packing_update(&list->packed, &list->selection, &buffer->store);
}

EXPORT bool ib_list_update(draw_list *list, ib_buffer *buffer, const camera *view) {
  index_tree *tree = ib_index_begin(&buffer->index, &buffer->store, buffer->rotated,
                                    share_saved_by_tree(list, buffer));
  const bool selected = tree && select_instances(list, buffer, tree, view);
  ib_index_end();
  /* If the selection found no room, the trees can now give up theirs. */
  if (!selected && !select_instances(list, buffer, NULL, view)) return false;
  write_output(list, buffer);
  return true;
}
