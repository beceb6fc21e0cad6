#include "kind_levels.h"

/* How many records, and how many kinds, are brought into cache together. */
enum { CHOICE_BATCH = 64, SPLIT_BATCH = 512 };

INLINE const double *row_of_kind(const level_chooser *self, uint32_t kind) {
  return self->table +
         (size_t)least_of(kind, self->row_count - 1) * level_row_length(self->rules->level_count);
}

INLINE double largest_unit_of(const camera *view) {
  return greater(view->units[0], greater(view->units[1], view->units[2]));
}

/* The distance beyond which something is smaller on screen than `size`. */
static double distance_of_size(const camera *view, double length, double size) {
  const double across = length * view->size_scale;
  if (view->perspective) return size > 0 ? across / size : INFINITY;
  return across < size ? 0 : INFINITY;
}

/* The distance beyond which instances of up to this scale are wholly at a kind's last level. */
static double last_level_distance(const level_chooser *self, const double *row, double radius,
                                  double scale) {
  if (row[ROW_COUNT] == 0) return 0;
  const double start = row[ROW_STARTS + (uint32_t)row[ROW_COUNT] - 1];
  const double margin = greater(row[ROW_FADE] / 2, self->rules->detail.hysteresis);
  if (row[ROW_MEASURE] == BY_DISTANCE) return start * (1 + margin);
  if (row[ROW_MEASURE] == BY_SIZE)
    return distance_of_size(self->view, radius * scale, start * (1 - margin));
  return radius * scale * largest_unit_of(self->view) +
         distance_of_size(self->view, start * (1 + margin) * scale, self->view->allowed_error);
}

cull_rules ib_zone_rules(const level_chooser *self, const index_tree *tree,
                         double starts[ZONE_COUNT]) {
  cull_rules rules = *self->rules;
  const detail_rules limits = rules.detail;
  double middle = INFINITY;
  double edge = INFINITY;
  if (tree) {
    const summary all = ib_node_summary(&tree_root(tree)->node);
    const mesh_set *meshes = &rules.meshes;
    middle = 0;
    for (uint32_t kind = 0; kind < (meshes->by_kind ? meshes->kind_count : self->row_count);
         kind++) {
      const double radius = (meshes->by_kind ? &meshes->by_kind[kind] : &meshes->common)->radius;
      const double *row = row_of_kind(self, kind);
      if (!(radius >= 0)) continue;
      middle = greater(middle, last_level_distance(self, row, radius, all.max[SIZE]));
      if (row[ROW_FADE] == 0) continue;
      edge = lesser(edge, limits.max_distance * (1 - row[ROW_FADE]));
      edge = lesser(edge, distance_of_size(self->view, radius * all.min[SIZE],
                                           limits.min_size * (1 + row[ROW_FADE])));
    }
  }
  rules.detail = (detail_rules){limits.min_size > 0, false, limits.max_distance, limits.min_size,
                                .hysteresis = 0};
  /* Rounding may only widen the zones whose records are read. */
  starts[2] = rules.detail.in_use ? INFINITY : nextafter(limits.max_distance, INFINITY);
  starts[1] = lesser(edge * (1 - 1e-9), starts[2]);
  starts[0] = lesser(middle * (1 + 1e-9), starts[1]);
  rules.thresholds = starts;
  rules.level_count = ZONE_COUNT;
  rules.threshold_count = ZONE_COUNT;
  while (rules.threshold_count && starts[rules.threshold_count - 1] == INFINITY)
    rules.threshold_count--;
  return rules;
}

/* One instance as a view sees it, with the row of its kind. */
typedef struct sighting {
  const double *row;
  double measure; /* sizes are negated, so that all measures rise with distance */
  double shown;   /* the share of it that has not faded out at a limit */
} sighting;

static sighting sight(const level_chooser *self, uint32_t index) {
  const record_store *store = &self->buffer->store;
  const camera *view = self->view;
  const detail_rules *limits = &self->rules->detail;
  const mesh_shape *mesh = mesh_of(&self->rules->meshes, store, index);
  const float *record = store_record(store, index);
  double center[3];
  record_place(record, self->buffer->rotated, mesh->center, center);
  for (int axis = 0; axis < 3; axis++)
    center[axis] = (center[axis] - view->eye[axis]) * view->units[axis];
  const double distance = sqrt(dot3(center, center));
  const double scale = record_point(record)[SIZE];
  const double across = mesh->radius * scale * view->size_scale;
  const double size = view->perspective && across > 0 ? across / distance : across;

  sighting seen = {row_of_kind(self, store_kind(store, index)), distance, 1};
  if (seen.row[ROW_MEASURE] == BY_SIZE) seen.measure = -size;
  if (seen.row[ROW_MEASURE] == BY_ERROR) {
    const double nearest = greater(distance - mesh->radius * scale * largest_unit_of(view), 0);
    const double covering = view->allowed_error * (view->perspective ? nearest : 1);
    seen.measure = scale * view->size_scale > 0 ? covering / (scale * view->size_scale) : INFINITY;
  }
  const double fade = seen.row[ROW_FADE];
  if (fade > 0 && limits->max_distance > 0)
    seen.shown = lesser(seen.shown, (1 - distance / limits->max_distance) / fade);
  if (fade > 0 && limits->min_size > 0)
    seen.shown = lesser(seen.shown, (size / limits->min_size - 1) / fade);
  seen.shown = greater(seen.shown, 0);
  return seen;
}

/* Where a level starts, as a measure. */
INLINE double start_of(const sighting *seen, uint32_t level) {
  const double start = seen->row[ROW_STARTS + level - 1];
  return seen->row[ROW_MEASURE] == BY_SIZE ? -start : start;
}

/* How many of the FADE_STEPS go to this level or later ones. A fade is centred on its threshold. */
static uint32_t steps_from(const sighting *seen, uint32_t level) {
  if (level > seen->row[ROW_COUNT]) return 0;
  double share = 1;
  if (level) {
    const double start = start_of(seen, level);
    const double width = fabs(start) * seen->row[ROW_FADE];
    const bool reached =
        seen->row[ROW_MEASURE] == BY_SIZE ? seen->measure > start : seen->measure >= start;
    share = width > 0 ? greater(0, lesser(0.5 + (seen->measure - start) / width, 1)) : reached;
  }
  return (uint32_t)floor(share * seen->shown * FADE_STEPS + 0.5);
}

/* The level at the last update, if the instance has not gone far enough past its threshold. */
static uint32_t level_after_hysteresis(const detail_rules *detail, const sighting *seen,
                                       uint32_t index, uint32_t level) {
  if (index >= detail->last_level_count || !detail->last_levels[index] || seen->row[ROW_FADE] > 0)
    return level;
  const uint32_t last = detail->last_levels[index] - 1U;
  if (last == level || last > seen->row[ROW_COUNT]) return level;
  const double crossed = start_of(seen, level > last ? last + 1 : last);
  return fabs(seen->measure - crossed) < fabs(crossed) * detail->hysteresis ? last : level;
}

static bool choose_for_one(const level_chooser *self, uint32_t index, vector *kept) {
  const sighting seen = sight(self, index);
  for (uint32_t level = 0, steps = steps_from(&seen, 0); steps; level++) {
    const uint32_t later = steps_from(&seen, level + 1);
    if (steps - later == FADE_STEPS) {
      return vector_push_index(
          &kept[level_after_hysteresis(&self->rules->detail, &seen, index, level)], index);
    }
    if (later < steps && !vector_push_index(&kept[self->rules->level_count + level], index))
      return false;
    steps = later;
  }
  return true;
}

static bool choose_for_each(const level_chooser *self, const vector *zone, vector *kept) {
  const uint32_t *indices = zone->items;
  for (uint32_t i = 0; i < zone->count; i++) {
    if (i % CHOICE_BATCH == 0)
      store_warm_records(&self->buffer->store, indices + i,
                         least_of(zone->count - i, CHOICE_BATCH));
    if (!choose_for_one(self, indices[i], kept)) return false;
  }
  return true;
}

/* One pass fetches the kinds, so that their cache misses overlap. Then a pass for each level that
 * they end at needs no branch. */
static bool split_by_last_level(const level_chooser *self, const uint32_t *indices, uint32_t count,
                                vector *kept) {
  uint32_t levels[SPLIT_BATCH];
  for (uint32_t i = 0; i < count; i++) levels[i] = store_kind(&self->buffer->store, indices[i]);
  uint32_t level = UINT32_MAX;
  for (uint32_t i = 0; i < count; i++) {
    levels[i] = (uint32_t)(int32_t)row_of_kind(self, levels[i])[ROW_COUNT];
    level = least_of(level, levels[i]);
  }
  for (uint32_t left = count; left; level++) {
    vector *to = &kept[level];
    if (!vector_reserve(to, to->count + left + 1, sizeof *indices)) return false;
    uint32_t *places = (uint32_t *)to->items + to->count;
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
      places[found] = indices[i];
      found += levels[i] == level;
    }
    to->count += found;
    left -= found;
  }
  return true;
}

static bool keep_at_last_level_of_kind(const level_chooser *self, const vector *zone,
                                       vector *kept) {
  const uint32_t *indices = zone->items;
  const uint32_t last = (uint32_t)self->table[ROW_COUNT];
  bool alike = true;
  const uint32_t kinds = self->rules->meshes.by_kind ? self->rules->meshes.kind_count : UINT32_MAX;
  for (uint32_t kind = least_of(kinds, self->row_count); kind--;)
    alike &= row_of_kind(self, kind)[ROW_COUNT] == last;
  if (alike && zone->count) {
    vector *to = &kept[last];
    if (!vector_reserve(to, to->count + zone->count, sizeof *indices)) return false;
    memcpy((uint32_t *)to->items + to->count, indices, zone->count * sizeof *indices);
    to->count += zone->count;
    return true;
  }
  for (uint32_t first = 0; first < zone->count; first += SPLIT_BATCH) {
    if (!split_by_last_level(self, indices + first, least_of(zone->count - first, SPLIT_BATCH),
                             kept))
      return false;
  }
  return true;
}

bool ib_choose_levels(const level_chooser *self, const vector zones[ZONE_COUNT], vector *kept) {
  return choose_for_each(self, &zones[NEAR_ZONE], kept) &&
         choose_for_each(self, &zones[EDGE_ZONE], kept) &&
         keep_at_last_level_of_kind(self, &zones[MIDDLE_ZONE], kept);
}

void ib_write_fades(uint32_t *words, const level_chooser *self, const vector *fading,
                    uint32_t level) {
  for (uint32_t i = 0; i < fading->count; i++) {
    const sighting seen = sight(self, ((const uint32_t *)fading->items)[i]);
    const uint32_t shown = steps_from(&seen, 0);
    words[i] = (shown - steps_from(&seen, level)) | (shown - steps_from(&seen, level + 1)) << 16;
  }
}
