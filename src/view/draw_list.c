#include "draw_list.h"

#include "../spatial/buffer_order.h"
#include "depth_sort.h"
#include "kind_order.h"

EXPORT draw_list *ib_draw_list_new(uint32_t stride, uint32_t level_count) {
  /* The arrays with an entry for each level follow the struct, in the same block. */
  const uint64_t level_bytes = sizeof(double) + sizeof(level_range) + sizeof(vector);
  draw_list *list = ib_heap_zeroed(sizeof *list + level_count * level_bytes);
  if (!list) return NULL;
  double *thresholds = ib_draw_list_level_starts(list);
  list->levels = (level_range *)(thresholds + level_count);
  list->kept = (vector *)(list->levels + level_count);
  list->selection.stride = SELECTION_STRIDE;
  list->packed.store.stride = stride;
  list->rules = (cull_rules){.level_count = level_count, .thresholds = thresholds};
  return list;
}

EXPORT void ib_draw_list_free(draw_list *list) {
  for (uint32_t level = 0; level < list->rules.level_count; level++) {
    ib_vector_release(&list->kept[level]);
  }
  ib_vector_release(&list->sort_items);
  ib_vector_release(&list->kind_items);
  ib_vector_release(&list->kind_ends);
  ib_vector_release(&list->kind_ranges);
  ib_vector_release(&list->last_levels);
  ib_vector_release(&list->odd.marks);
  ib_heap_free((void *)list->rules.meshes.by_kind);
  ib_store_release(&list->selection);
  ib_packing_release(&list->packed);
  ib_heap_free(list);
}

EXPORT double *ib_draw_list_level_starts(draw_list *list) { return (double *)(list + 1); }

INLINE bool is_depth_order(list_order order) {
  return order == FRONT_TO_BACK || order == BACK_TO_FRONT;
}

EXPORT void ib_draw_list_configure(draw_list *list, const list_settings *settings) {
  cull_rules *rules = &list->rules;
  const bool in_detail = settings->by_size || settings->min_size > 0 || settings->hysteresis > 0;
  rules->detail = (detail_rules){in_detail,
                                 settings->by_size,
                                 settings->max_distance,
                                 settings->min_size,
                                 settings->hysteresis,
                                 NULL,
                                 0};
  /* The greatest distance is itself kept, so its threshold is just past it. Likewise a level starts
   * just below its size. */
  const double too_far = in_detail ? INFINITY : nextafter(settings->max_distance, INFINITY);
  double *thresholds = ib_draw_list_level_starts(list);
  for (uint32_t level = 0; level + 1 < rules->level_count; level++) {
    const double start = thresholds[level];
    thresholds[level] = settings->by_size ? nextafter(-start, INFINITY) : lesser(start, too_far);
  }
  thresholds[rules->level_count - 1] = too_far;
  rules->threshold_count = rules->level_count - (too_far == INFINITY);
  rules->layer_mask = settings->layer_mask;
  list->order = settings->order;
  list->mixes_kinds = settings->mixes_kinds;
  list->limit = settings->is_limited ? settings->limit : UINT32_MAX;
  if (!is_depth_order(list->order)) ib_vector_release(&list->sort_items);
  if (settings->hysteresis == 0) ib_vector_release(&list->last_levels);
}

EXPORT void ib_draw_list_set_meshes(draw_list *list, const mesh_bounds *meshes) {
  ib_heap_free((void *)list->rules.meshes.by_kind);
  list->rules.meshes = ib_mesh_set(meshes);
  list->odd.marks.count = 0;
}

EXPORT bool ib_draw_list_group_kinds(draw_list *list, uint32_t kinds) {
  const uint32_t levels = list->rules.level_count;
  const uint32_t old_groups = list->kind_groups;
  const uint32_t groups = kinds + 1;
  if (groups <= old_groups) return true;
  if (!vector_reserve(&list->kind_ends, levels * groups, sizeof(uint32_t)) ||
      !vector_reserve(&list->kind_ranges, levels * groups, sizeof(level_range))) {
    return false;
  }
  /* A kind's ranges are side by side, so that those there are stay in place. */
  level_range *ranges = list->kind_ranges.items;
  const uint32_t known = old_groups ? levels * (old_groups - 1) : 0;
  memset(ranges + known, 0, (levels * groups - known) * sizeof *ranges);
  list->kind_groups = groups;
  return true;
}

INLINE bool packs_records(const draw_list *list) { return list->packed.store.stride; }

EXPORT record_store *ib_draw_list_output(draw_list *list) {
  return packs_records(list) ? &list->packed.store : &list->selection;
}

EXPORT const uint32_t *ib_draw_list_indices(const draw_list *list) {
  return selection_indices(&list->selection);
}

EXPORT const level_range *ib_draw_list_level(const draw_list *list, uint32_t level) {
  return &list->levels[level];
}

EXPORT const level_range *ib_draw_list_kind(const draw_list *list, uint32_t level, uint32_t kind) {
  return (level_range *)list->kind_ranges.items + kind * list->rules.level_count + level;
}

/* A tree saves less the more is kept. Each kept instance must still be copied and put in order, and
 * its record is no longer in cache from the scan. The costs are in scans of one record. */
static float share_saved_by_tree(const draw_list *list, const ib_buffer *buffer) {
  const float cost_of_each =
      (list->order == ANY_ORDER ? 0.2F : 0.7F) + (packs_records(list) ? 2.0F : 0);
  const float share_kept = (float)list->selection.count / (float)(buffer->store.count + 1);
  return (float)greater(1 - share_kept * cost_of_each, 0.1);
}

static bool cull_instances(draw_list *list, const ib_buffer *buffer, const index_tree *tree,
                           const camera *view) {
  cull_rules *rules = &list->rules;
  vector *last = &list->last_levels;
  const uint32_t count = buffer->store.count;
  if (rules->detail.hysteresis > 0 && last->count < count) {
    if (!vector_reserve(last, count, sizeof(uint16_t))) return false;
    memset((uint16_t *)last->items + last->count, 0, (count - last->count) * sizeof(uint16_t));
    last->count = count;
  }
  rules->detail.last_levels = last->items;
  rules->detail.last_level_count = last->count;

  list->packed.early.count = 0;
  if (tree && rules->meshes.by_kind)
    return ib_cull_kinds(&list->odd, buffer, tree, rules, view, list->kept);
  if (tree) return ib_cull_tree(buffer, tree, rules, view, list->kept);
  const bool packs_early = packs_records(list) && !is_depth_order(list->order) &&
                           rules->level_count == 1 && !list->kind_groups && list->limit >= count;
  return ib_cull_scan(buffer, rules, view, list->kept, packs_early ? &list->packed : NULL);
}

static void drop_from(vector *kept, uint32_t limit) {
  uint32_t *indices = kept->items;
  uint32_t count = 0;
  for (uint32_t i = 0; i < kept->count; i++) count += (indices[count] = indices[i]) < limit;
  kept->count = count;
}

/* Leaves each level's indices in `kept`, in their final order, and makes room for the output. */
static bool select_instances(draw_list *list, const ib_buffer *buffer, index_tree *tree,
                             const camera *view) {
  const cull_rules *rules = &list->rules;
  const bool by_depth = is_depth_order(list->order);
  if (!cull_instances(list, buffer, tree, view)) return false;

  /* Records and kinds are gathered quickest in buffer order, so that is also their "any" order. */
  const bool by_index =
      tree && (list->order == BUFFER_ORDER || packs_records(list) || groups_by_kind(list));
  const depth_axis axis =
      ib_depth_axis(buffer, &rules->meshes, view->view_projection, list->order == BACK_TO_FRONT);
  uint32_t total = 0;
  for (vector *kept = list->kept; kept < list->kept + rules->level_count; kept++) {
    if (list->limit < buffer->store.count) drop_from(kept, list->limit);
    total += kept->count;
    if (by_depth) {
      if (!vector_reserve_tight(&list->sort_items, kept->count, 2 * sizeof(sort_item)))
        return false;
      ib_depth_sort(&axis, tree, kept->items, kept->count, list->sort_items.items);
    } else if (by_index && !ib_sort_indices(tree, kept)) {
      return false;
    }
    const uint32_t groups = list->kind_groups;
    if (!groups_by_kind(list)) continue;
    uint32_t *ends = (uint32_t *)list->kind_ends.items + (uint32_t)(kept - list->kept) * groups;
    if (!ib_group_by_kind(&buffer->store, kept, groups, ends, &list->kind_items)) return false;
  }
  /* With spare room from the start, so that a turning camera seldom outgrows it. */
  return ib_store_reserve_spare(&list->selection, total) &&
         (!packs_records(list) || ib_packing_reserve(&list->packed, total));
}

static void set_range(draw_list *list, level_range *range, uint32_t first, uint32_t count) {
  if (range->first == first && range->count == count) return;
  *range = (level_range){first, count, ++ib_draw_list_output(list)->changes.version};
}

static void set_kind_ranges(draw_list *list, uint32_t level, uint32_t first) {
  const uint32_t *ends = list->kind_ends.items;
  for (uint32_t kind = 0, start = 0; kind < list->kind_groups; kind++) {
    const uint32_t end = ends[level * list->kind_groups + kind];
    set_range(list, (level_range *)ib_draw_list_kind(list, level, kind), first + start,
              end - start);
    start = end;
  }
}

static void remember_levels(draw_list *list) {
  uint16_t *last = list->last_levels.items;
  memset(last, 0, list->last_levels.count * sizeof *last);
  for (uint32_t level = 0; level < list->rules.level_count; level++) {
    const uint32_t *indices = list->kept[level].items;
    for (uint32_t i = list->kept[level].count; i--;) last[indices[i]] = (uint16_t)(level + 1);
  }
}

static void write_output(draw_list *list, const ib_buffer *buffer) {
  if (list->last_levels.count) remember_levels(list);
  const uint32_t level_count = list->rules.level_count;
  uint32_t place = 0;
  for (uint32_t step = 0; step < level_count; step++) {
    const uint32_t level = list->order == BACK_TO_FRONT ? level_count - 1 - step : step;
    const vector *kept = &list->kept[level];
    ib_selection_write(&list->selection, place, kept->items, kept->count);
    set_range(list, &list->levels[level], place, kept->count);
    if (groups_by_kind(list)) set_kind_ranges(list, level, place);
    place += kept->count;
  }
  list->selection.count = place;
  if (packs_records(list)) ib_packing_update(&list->packed, &list->selection, &buffer->store);
}

EXPORT void ib_draw_list_repack(draw_list *list, const ib_buffer *buffer) {
  list->packed.early.count = 0;
  if (packs_records(list)) ib_packing_update(&list->packed, &list->selection, &buffer->store);
}

EXPORT bool ib_draw_list_update(draw_list *list, ib_buffer *buffer, const camera *view) {
  index_tree *tree = ib_index_begin(&buffer->index, &buffer->store, buffer->rotated,
                                    share_saved_by_tree(list, buffer));
  const bool selected = tree && select_instances(list, buffer, tree, view);
  ib_index_end();
  /* If the selection found no room, the trees can now give up theirs. */
  if (!selected && !select_instances(list, buffer, NULL, view)) return false;
  write_output(list, buffer);
  return true;
}
