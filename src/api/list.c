#include "list.h"

#include "mesh_tables.h"
#include "occluders.h"

_Static_assert((int)IB_BY_SIZE == BY_SIZE && (int)IB_BY_ERROR == BY_ERROR &&
                   (int)IB_FADE_STEPS == FADE_STEPS,
               "measures and fades are passed on as they are");

ib_list_settings ib_list_defaults(void) {
  return (ib_list_settings){.level_count = 1, .max_distance = INFINITY, .layer_mask = ALL_LAYERS};
}

static bool starts_are_valid(const double *starts, uint32_t level_count, ib_measure measure) {
  const uint32_t thresholds = level_count - 1;
  if (thresholds >= MOST_LEVELS || (thresholds && !ib_all_finite(starts, thresholds))) return false;
  for (uint32_t k = 0; k < thresholds; k++) {
    const double step = k ? (starts[k] - starts[k - 1]) * (measure == IB_BY_SIZE ? -1 : 1) : 1;
    if (starts[k] < 0 || step < 0 || (step == 0 && measure != IB_BY_ERROR)) return false;
  }
  return true;
}

static bool settings_are_valid(const ib_list_settings *settings) {
  const ib_measure measure = settings->by_size ? IB_BY_SIZE : IB_BY_DISTANCE;
  if (!starts_are_valid(settings->level_starts, settings->level_count, measure)) return false;
  return settings->max_distance >= 0 && settings->min_size >= 0 && settings->min_size < INFINITY &&
         settings->hysteresis >= 0 && settings->hysteresis < 1 &&
         (uint32_t)settings->order <= IB_BACK_TO_FRONT && settings->layer_mask <= ALL_LAYERS;
}

EXPORT ib_status ib_list_configure(ib_list *list, const ib_list_settings *settings) {
  if (!list || !settings || settings->level_count != list->core->rules.level_count ||
      !settings_are_valid(settings))
    return IB_BAD_ARGUMENT;
  ib_draw_list_configure(list->core, settings);
  list->uses_sizes = (settings->by_size && settings->level_count > 1) || settings->min_size > 0;
  return IB_OK;
}

EXPORT ib_status ib_list_group_kinds(ib_list *list, uint32_t count) {
  if (!list || count > LAST_KIND + 1) return IB_BAD_ARGUMENT;
  return status_of(!count || ib_draw_list_group_kinds(list->core, count));
}

EXPORT ib_status ib_list_set_meshes(ib_list *list, const ib_meshes *meshes) {
  if (!list || !meshes) return IB_BAD_ARGUMENT;
  mesh_bounds bounds;
  ib_status status = ib_copy_meshes(meshes, &bounds);
  if (status == IB_OK) status = ib_list_group_kinds(list, bounds.kind_count);
  if (status == IB_OK) ib_draw_list_set_meshes(list->core, &bounds);
  else ib_heap_free(bounds.by_kind);
  return status;
}

EXPORT ib_status ib_list_new(ib_buffer *buffer, const ib_meshes *meshes,
                             const ib_list_settings *settings, bool copy_records, ib_list **out) {
  const ib_list_settings chosen = settings ? *settings : ib_list_defaults();
  if (!buffer || !meshes || !out || !settings_are_valid(&chosen)) return IB_BAD_ARGUMENT;
  ib_list *list = ib_heap_zeroed(sizeof *list);
  if (!list) return IB_OUT_OF_MEMORY;
  *list = (ib_list){ib_draw_list_new(copy_records ? buffer->store.stride : 0, chosen.level_count),
                    buffer, .allowed_error = 2.0 / 1080};
  const ib_status status = list->core ? ib_list_set_meshes(list, meshes) : IB_OUT_OF_MEMORY;
  if (status != IB_OK) {
    ib_list_free(list);
    return status;
  }
  *out = list;
  return ib_list_configure(list, &chosen);
}

EXPORT void ib_list_free(ib_list *list) {
  if (list && list->core) ib_draw_list_free(list->core);
  ib_heap_free(list);
}

EXPORT ib_status ib_list_set_limit(ib_list *list, uint32_t limit) {
  if (!list) return IB_BAD_ARGUMENT;
  list->core->limit = limit;
  return IB_OK;
}

ib_status ib_list_mix_kinds(ib_list *list, bool mixed) {
  if (!list) return IB_BAD_ARGUMENT;
  list->core->mixes_kinds = mixed;
  return IB_OK;
}

EXPORT ib_status ib_list_set_kind_levels(ib_list *list, const ib_kind_levels *kinds,
                                         uint32_t count) {
  if (!list || (count && !kinds) || count > LAST_KIND + 1) return IB_BAD_ARGUMENT;
  const uint32_t level_count = list->core->rules.level_count;
  for (uint32_t kind = 0; kind < count; kind++) {
    const ib_kind_levels *own = &kinds[kind];
    if ((uint32_t)own->measure > IB_BY_ERROR || own->level_count > level_count ||
        !starts_are_valid(own->starts, own->level_count, own->measure) ||
        !(own->fade >= 0 && own->fade < 1))
      return IB_BAD_ARGUMENT;
  }
  if (!ib_draw_list_resize_kind_levels(list->core, count)) return IB_OUT_OF_MEMORY;
  double *row = list->core->kind_levels.items;
  for (uint32_t kind = 0; kind < count; kind++, row += level_row_length(level_count)) {
    row[ROW_MEASURE] = kinds[kind].measure;
    row[ROW_FADE] = kinds[kind].fade;
    row[ROW_COUNT] = kinds[kind].level_count - 1;
    for (uint32_t k = 0; k + 1 < kinds[kind].level_count; k++)
      row[ROW_STARTS + k] = kinds[kind].starts[k];
  }
  return IB_OK;
}

EXPORT ib_status ib_list_set_pixel_error(ib_list *list, double pixels, double viewport_height) {
  const double allowed = 2 * pixels / viewport_height;
  if (!list || !(viewport_height > 0 && allowed >= 0 && allowed < INFINITY)) return IB_BAD_ARGUMENT;
  list->allowed_error = allowed;
  return IB_OK;
}

EXPORT ib_status ib_list_update(ib_list *list, const ib_view *view) {
  if (!list || !view) return IB_BAD_ARGUMENT;
  const double *lod_view = view->lod_view ? view->lod_view : view->view_projection;
  const double *occluder_view = view->occluder_view ? view->occluder_view : view->view_projection;
  const double *units = view->units ? view->units : (const double[]){1, 1, 1};
  if (!ib_all_finite(view->view_projection, 16) || !ib_all_finite(view->eye, 3) ||
      !ib_all_finite(lod_view, 16) || !ib_all_finite(occluder_view, 16) || !ib_all_finite(units, 3))
    return IB_BAD_ARGUMENT;

  camera own = {.eye = {view->eye[0], view->eye[1], view->eye[2]},
                .units = {fabs(units[0]), fabs(units[1]), fabs(units[2])},
                .allowed_error = list->allowed_error,
                .unbounded = view->unbounded};
  memcpy(own.view_projection, view->view_projection, sizeof own.view_projection);
  ib_camera_set_sizes(&own, lod_view);
  if (!list->uses_sizes && !list->core->kind_levels.count) own.size_scale = 1;
  if (view->occluders) own.occluders = ib_occluders_image(view->occluders, occluder_view);
  if ((view->occluders && !own.occluders) || !ib_draw_list_update(list->core, list->buffer, &own))
    return IB_OUT_OF_MEMORY;
  list->view = own;
  list->placement_version = list->buffer->store.changes.placement_version;
  list->packed_version = list->buffer->store.changes.version;
  return IB_OK;
}

EXPORT ib_status ib_list_repack(ib_list *list) {
  if (!list_is_current(list)) return IB_BAD_ARGUMENT;
  const double version = list->buffer->store.changes.version;
  if (version != list->packed_version) ib_draw_list_repack(list->core, list->buffer);
  list->packed_version = version;
  return IB_OK;
}

EXPORT const uint32_t *ib_list_indices(const ib_list *list, uint32_t *count) {
  if (count) *count = list ? list->core->selection.count : 0;
  return list ? ib_draw_list_indices(list->core) : NULL;
}

EXPORT ib_status ib_list_records(const ib_list *list, ib_records *out) {
  if (!list || !out) return IB_BAD_ARGUMENT;
  *out = ib_records_of(ib_draw_list_output(list->core));
  return IB_OK;
}

EXPORT ib_status ib_list_level(const ib_list *list, uint32_t level, ib_range *out) {
  if (!list || !out) return IB_BAD_ARGUMENT;
  if (level >= list->core->rules.level_count) return IB_BAD_INDEX;
  const level_range *range = ib_draw_list_level(list->core, level);
  *out = (ib_range){range->first, range->count};
  return IB_OK;
}

/* The last group is for all later kinds together. */
INLINE bool has_range(const ib_list *list, uint32_t kind) {
  return (uint64_t)kind + 1 < list->core->kind_groups;
}

EXPORT ib_status ib_list_kind(const ib_list *list, uint32_t level, uint32_t kind, ib_range *out) {
  if (!list || !out) return IB_BAD_ARGUMENT;
  if (level >= list->core->rules.level_count || !has_range(list, kind)) return IB_BAD_INDEX;
  if (list->core->mixes_kinds) return IB_NOT_FOUND;
  const level_range *range = ib_draw_list_kind(list->core, level, kind);
  *out = (ib_range){range->first, range->count};
  return IB_OK;
}

EXPORT uint64_t ib_list_moved_at(const ib_list *list, uint32_t level, uint32_t kind) {
  if (!list || level >= list->core->rules.level_count) return 0;
  if (kind == IB_ALL_KINDS) return (uint64_t)ib_draw_list_level(list->core, level)->version;
  return has_range(list, kind) ? (uint64_t)ib_draw_list_kind(list->core, level, kind)->version : 0;
}

EXPORT ib_status ib_list_fading(const ib_list *list, uint32_t level, ib_range *out) {
  if (!list || !out) return IB_BAD_ARGUMENT;
  if (level >= list->core->rules.level_count) return IB_BAD_INDEX;
  const level_range *range = ib_draw_list_level(list->core, list->core->rules.level_count + level);
  *out = (ib_range){range->first, range->count};
  return IB_OK;
}

const ib_fade *ib_list_fades(const ib_list *list, uint32_t *count) {
  if (count) *count = list ? list->core->fades.count : 0;
  return list ? (const ib_fade *)list->core->fades.records : NULL;
}

EXPORT ib_status ib_list_fade_records(const ib_list *list, ib_records *out) {
  if (!list || !out) return IB_BAD_ARGUMENT;
  *out = ib_records_of(&list->core->fades);
  return IB_OK;
}
