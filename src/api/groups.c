#include "../grid/grouping.h"
#include "checks.h"

struct ib_groups {
  ib_groups_options options;
  cell_palette *palette;
  grouping *pass;
};

ib_status ib_groups_new(const ib_groups_options *options, ib_groups **out) {
  const ib_groups_options chosen = options ? *options : (ib_groups_options){0};
  if (!out || !ib_all_finite(&chosen.margin, 1) || chosen.margin < 0) return IB_BAD_ARGUMENT;
  ib_groups *groups = ib_heap_zeroed(sizeof *groups);
  if (!groups) return IB_OUT_OF_MEMORY;
  *groups = (ib_groups){chosen, ib_palette_new(chosen.describe),
                        ib_grouping_new(WITH_COLOR | (chosen.cell_attribute ? WITH_CELL : 0))};
  if (!groups->palette || !groups->pass) {
    ib_groups_free(groups);
    return IB_OUT_OF_MEMORY;
  }
  *out = groups;
  return IB_OK;
}

void ib_groups_free(ib_groups *groups) {
  if (groups && groups->pass) ib_grouping_free(groups->pass);
  if (groups && groups->palette) ib_palette_free(groups->palette);
  ib_heap_free(groups);
}

static ib_status describe_unknown(ib_groups *groups) {
  const uint16_t *values = ib_palette_unknown();
  for (uint32_t k = 0, count = ib_palette_unknown_count(groups->palette); k < count; k++) {
    ib_cell_appearance appearance = {.drawn = true, .color = {1, 1, 1, 1}};
    if (groups->options.describe)
      groups->options.describe(values[k], &appearance, groups->options.user);
    const float *color = appearance.color;
    if (lanes(is_finite(load4(color))) != ALL_LANES) return IB_BAD_ARGUMENT;
    if (!ib_palette_set_color(groups->palette, values[k], color[0], color[1], color[2], color[3]))
      return IB_OUT_OF_MEMORY;
    ib_palette_define(groups->palette, values[k], appearance.drawn ? appearance.group : NO_GROUP,
                      appearance.opaque);
  }
  return IB_OK;
}

static ib_status plan_groups(ib_groups *groups, const ib_grid *grid, const grid_view *view) {
  if (!ib_grouping_begin(groups->pass, grid, view, false)) return IB_OUT_OF_MEMORY;
  for (;;) {
    const plan_status plan = ib_grouping_plan(groups->pass, grid, groups->palette);
    if (plan != PLAN_NEEDS_VALUES)
      return status_of(plan == PLAN_READY && ib_grouping_reserve(groups->pass) >= 0);
    const ib_status status = describe_unknown(groups);
    if (status != IB_OK) return status;
  }
}

ib_status ib_groups_update(ib_groups *groups, const ib_grid *grid, const double view_projection[16],
                           const ib_box *volume) {
  if (!groups || !grid || (view_projection && !ib_all_finite(view_projection, 16)) ||
      (volume && !ib_box_is_valid(volume, true)))
    return IB_BAD_ARGUMENT;
  grid_view view = {.margin = groups->options.margin,
                    .volume = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}}};
  if (view_projection) memcpy(view.view_projection, view_projection, sizeof view.view_projection);
  if (volume) view.volume = core_box(volume);
  const ib_status status = plan_groups(groups, grid, &view);
  if (status == IB_OK) ib_grouping_commit(groups->pass, groups->palette, NULL);
  else ib_grouping_abandon(groups->pass);
  return status;
}

ib_status ib_groups_records(const ib_groups *groups, uint16_t group, ib_records *out) {
  if (!groups || !out) return IB_BAD_ARGUMENT;
  const record_store *store = ib_grouping_group(groups->pass, group);
  *out = store ? ib_records_of(store)
               : (ib_records){.stride = groups->pass->stride * (uint32_t)sizeof(float)};
  return IB_OK;
}
