#include "draw_list.h"

#include "../spatial/buffer_order.h"
#include "depth_sort.h"
#include "kind_order.h"

INLINE double *level_thresholds(draw_list *list) { return (double *)(list + 1); }

draw_list *ib_draw_list_new(uint32_t stride, uint32_t level_count) {
  /* The arrays with an entry for each level follow the struct, in the same block. */
  const uint64_t level_bytes = sizeof(double) + 2 * (sizeof(level_range) + sizeof(vector));
  draw_list *list = ib_heap_zeroed(sizeof *list + level_count * level_bytes);
  if (!list) return NULL;
  double *thresholds = level_thresholds(list);
  list->levels = (level_range *)(thresholds + level_count);
  list->kept = (vector *)(list->levels + 2 * level_count);
  list->selection.stride = list->fades.stride = SELECTION_STRIDE;
  list->packed.store.stride = stride;
  list->limit = UINT32_MAX;
  list->rules = (cull_rules){.level_count = level_count, .thresholds = thresholds};
  return list;
}

void ib_draw_list_free(draw_list *list) {
  for (uint32_t level = 0; level < 2 * list->rules.level_count; level++) {
    ib_vector_release(&list->kept[level]);
  }
  for (int zone = 0; zone < ZONE_COUNT; zone++) ib_vector_release(&list->zones[zone]);
  ib_vector_release(&list->kind_levels);
  ib_store_release(&list->fades);
  ib_vector_release(&list->sort_items);
  ib_vector_release(&list->kind_items);
  ib_vector_release(&list->kind_ends);
  ib_vector_release(&list->kind_ranges);
  ib_vector_release(&list->last_levels);
  ib_vector_release(&list->oversized.marks);
  ib_heap_free((void *)list->rules.meshes.by_kind);
  ib_store_release(&list->selection);
  ib_packing_release(&list->packed);
  ib_heap_free(list);
}

INLINE bool is_depth_order(ib_order order) {
  return order == IB_FRONT_TO_BACK || order == IB_BACK_TO_FRONT;
}

void ib_draw_list_configure(draw_list *list, const ib_list_settings *settings) {
  cull_rules *rules = &list->rules;
  ASSERT(settings->level_count == rules->level_count);
  const bool by_size = settings->by_size && rules->level_count > 1;
  const bool in_detail = by_size || settings->min_size > 0 || settings->hysteresis > 0;
  rules->detail = (detail_rules){
      in_detail, by_size, settings->max_distance, settings->min_size, settings->hysteresis,
      NULL,      0};
  /* The greatest distance is itself kept, so its threshold is just past it. A level by size
   * starts just below that size. */
  const double too_far = in_detail ? INFINITY : nextafter(settings->max_distance, INFINITY);
  double *thresholds = level_thresholds(list);
  for (uint32_t level = 0; level + 1 < rules->level_count; level++) {
    const double start = settings->level_starts[level];
    thresholds[level] = by_size ? nextafter(-start, INFINITY) : lesser(start, too_far);
  }
  thresholds[rules->level_count - 1] = too_far;
  rules->threshold_count = rules->level_count - (too_far == INFINITY);
  rules->layer_mask = settings->layer_mask;
  list->order = settings->order;
  if (!is_depth_order(list->order)) ib_vector_release(&list->sort_items);
  if (settings->hysteresis == 0) ib_vector_release(&list->last_levels);
}

bool ib_draw_list_resize_kind_levels(draw_list *list, uint32_t rows) {
  const uint32_t row_bytes = level_row_length(list->rules.level_count) * sizeof(double);
  if (!vector_reserve_tight(&list->kind_levels, rows, row_bytes)) return false;
  list->kind_levels.count = rows;
  return true;
}

void ib_draw_list_set_meshes(draw_list *list, const mesh_bounds *meshes) {
  ib_heap_free((void *)list->rules.meshes.by_kind);
  list->rules.meshes = ib_mesh_set(meshes);
  list->oversized.marks.count = 0;
}

bool ib_draw_list_group_kinds(draw_list *list, uint32_t kinds) {
  const uint32_t levels = list->rules.level_count;
  const uint32_t old_groups = list->kind_groups;
  const uint32_t groups = kinds + 1;
  if (groups <= old_groups) return true;
  /* The last row of ends is scratch, for fading instances. */
  if (!vector_reserve(&list->kind_ends, (levels + 1) * groups, sizeof(uint32_t)) ||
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

record_store *ib_draw_list_output(draw_list *list) {
  return packs_records(list) ? &list->packed.store : &list->selection;
}

const uint32_t *ib_draw_list_indices(const draw_list *list) {
  return selection_indices(&list->selection);
}

const level_range *ib_draw_list_level(const draw_list *list, uint32_t level) {
  ASSERT(level < 2 * list->rules.level_count);
  return &list->levels[level];
}

const level_range *ib_draw_list_kind(const draw_list *list, uint32_t level, uint32_t kind) {
  ASSERT(level < list->rules.level_count && kind < list->kind_groups);
  return (level_range *)list->kind_ranges.items + kind * list->rules.level_count + level;
}

/* A tree saves less the more is kept. Each kept instance must still be copied and put in order, and
 * its record is no longer in cache from the scan. The costs are in scans of one record. */
static float share_saved_by_tree(const draw_list *list, const ib_buffer *buffer) {
  const float cost_of_each =
      (list->order == IB_ANY_ORDER ? 0.2F : 0.7F) + (packs_records(list) ? 2.0F : 0);
  const float share_kept = (float)list->selection.count / (float)(buffer->store.count + 1);
  return (float)greater(1 - share_kept * cost_of_each, 0.1);
}

INLINE level_chooser chooser_of(const draw_list *list, const ib_buffer *buffer,
                                const camera *view) {
  return (level_chooser){buffer, &list->rules, view, list->kind_levels.items,
                         list->kind_levels.count};
}

static bool cull_by_rules(draw_list *list, const ib_buffer *buffer, const index_tree *tree,
                          const camera *view, cull_rules *rules, vector *kept) {
  if (tree && rules->meshes.by_kind)
    return ib_cull_kinds(&list->oversized, buffer, tree, rules, view, kept);
  if (tree) return ib_cull_tree(buffer, tree, rules, view, kept);
  const bool packs_early = packs_records(list) && !is_depth_order(list->order) &&
                           rules->level_count == 1 && !list->kind_groups &&
                           list->limit >= buffer->store.count;
  return ib_cull_scan(buffer, rules, view, kept, packs_early ? &list->packed : NULL);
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
  for (uint32_t level = 0; level < 2 * rules->level_count; level++) list->kept[level].count = 0;
  if (!list->kind_levels.count) return cull_by_rules(list, buffer, tree, view, rules, list->kept);

  const level_chooser chooser = chooser_of(list, buffer, view);
  double starts[ZONE_COUNT];
  cull_rules by_zone = ib_zone_rules(&chooser, tree, starts);
  const bool culled = cull_by_rules(list, buffer, tree, view, &by_zone, list->zones);
  rules->meshes = by_zone.meshes; /* which the cull may have narrowed */
  return culled && ib_choose_levels(&chooser, list->zones, list->kept);
}

static void drop_indices_from(vector *kept, uint32_t limit) {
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
      tree && (list->order == IB_BUFFER_ORDER || packs_records(list) || groups_by_kind(list));
  const depth_axis axis =
      ib_depth_axis(buffer, &rules->meshes, view->view_projection, list->order == IB_BACK_TO_FRONT);
  uint32_t total = 0;
  uint32_t fading = 0;
  for (uint32_t level = 0; level < 2 * rules->level_count; level++) {
    vector *kept = &list->kept[level];
    if (list->limit < buffer->store.count) drop_indices_from(kept, list->limit);
    if (level >= rules->level_count && !kept->count) continue;
    total += kept->count;
    fading += level < rules->level_count ? 0 : kept->count;
    if (by_depth) {
      if (!vector_reserve_tight(&list->sort_items, kept->count, 2 * sizeof(sort_item)))
        return false;
      ib_depth_sort(&axis, tree, kept->items, kept->count, list->sort_items.items);
    } else if (by_index && !ib_sort_indices(tree, kept)) {
      return false;
    }
    const uint32_t groups = list->kind_groups;
    if (!groups_by_kind(list)) continue;
    uint32_t *ends =
        (uint32_t *)list->kind_ends.items + least_of(level, rules->level_count) * groups;
    if (!ib_group_by_kind(&buffer->store, kept, groups, ends, &list->kind_items)) return false;
  }
  /* With spare room from the start, so that a turning camera seldom outgrows it. */
  return ib_store_reserve_spare(&list->selection, total) &&
         (!fading || ib_store_reserve_spare(&list->fades, fading)) &&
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

static void write_fades(draw_list *list, const level_chooser *chooser) {
  const uint32_t level_count = list->rules.level_count;
  list->fades.count = 0;
  for (uint32_t level = 0; level < level_count; level++) {
    const level_range range = list->levels[level_count + level];
    if (!range.count) continue;
    ib_write_fades(selection_indices(&list->fades) + range.first, chooser,
                   &list->kept[level_count + level], level);
    list->fades.count += range.count;
  }
  if (list->fades.count) ib_changes_mark(&list->fades.changes, 0, list->fades.count, false);
}

static void write_output(draw_list *list, const ib_buffer *buffer, const camera *view) {
  if (list->last_levels.count) remember_levels(list);
  const uint32_t level_count = list->rules.level_count;
  uint32_t place = 0;
  for (uint32_t step = 0; step < 2 * level_count; step++) {
    const uint32_t level = level_at_step(list, step);
    const vector *kept = &list->kept[level];
    ib_selection_write(&list->selection, place, kept->items, kept->count);
    set_range(list, &list->levels[level], kept->count || level < level_count ? place : 0,
              kept->count);
    if (groups_by_kind(list) && level < level_count) set_kind_ranges(list, level, place);
    place += kept->count;
  }
  ASSERT(place <= list->selection.capacity);
  list->selection.count = place;
  const level_chooser chooser = chooser_of(list, buffer, view);
  write_fades(list, &chooser);
  if (packs_records(list)) ib_packing_update(&list->packed, &list->selection, &buffer->store);
}

void ib_draw_list_repack(draw_list *list, const ib_buffer *buffer) {
  list->packed.early.count = 0;
  if (packs_records(list)) ib_packing_update(&list->packed, &list->selection, &buffer->store);
}

bool ib_draw_list_update(draw_list *list, ib_buffer *buffer, const camera *view) {
  index_tree *tree = ib_index_begin(&buffer->index, &buffer->store, buffer->rotated,
                                    share_saved_by_tree(list, buffer));
  const bool selected = tree && select_instances(list, buffer, tree, view);
  ib_index_end();
  /* With no tree, scan. The same if memory ran out, since the allocator may now free the trees. */
  if (!selected && !select_instances(list, buffer, NULL, view)) return false;
  write_output(list, buffer, view);
  return true;
}
