#include "culler.h"

void ib_culler_init(culler *self, const ib_buffer *buffer, const cull_rules *rules,
                    const camera *view, vector *kept) {
  *self = (culler){
      .buffer = buffer,
      .rules = rules,
      .view = view,
      .volume = ib_frustum_from_matrix(view->view_projection, rules->insets),
      .kept = kept,
      .mesh = quad_mesh_of(&rules->meshes.common),
      .eye_slack = splat(LEAST_SLACK),
  };
  for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    if (view->unbounded) self->volume.planes[plane].offset = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
      self->planes.of[plane][axis] = splat(self->volume.planes[plane].normal[axis]);
    }
    self->planes.of[plane][3] = splat(self->volume.planes[plane].offset);
  }
  if (view->occluders) ib_box_test_init(&self->occlusion, view->occluders, view->view_projection);
  for (int axis = 0; axis < 3; axis++) {
    self->eye[axis] = splat(view->eye[axis]);
    self->units[axis] = splat(view->units[axis]);
    self->eye_slack += abs4(self->eye[axis]) * self->units[axis] * FLOAT_SLACK;
    self->largest_unit = max4(self->largest_unit, self->units[axis]);
  }
}

/* A binary search with no branch on the distance, which would be a guess every time. */
INLINE uint32_t level_at(const double *thresholds, level_span span, double distance) {
  uint32_t level = span.first;
  for (uint32_t left = span.last - span.first + 1; left > 1; left -= left / 2) {
    level += (0U - (distance >= thresholds[level + left / 2 - 1])) & (left / 2);
  }
  return level;
}

INLINE void keep_one(culler *self, uint32_t level, uint32_t index) {
  if (level == self->rules->level_count) return;
  if (!vector_push_index(&self->kept[level], index)) self->out_of_memory = true;
}

static uint32_t level_in_detail(const culler *self, uint32_t index, double distance,
                                double radius) {
  const cull_rules *rules = self->rules;
  const detail_rules *detail = &rules->detail;
  const double across = radius * self->view->size_scale;
  const double size = self->view->perspective && across > 0 ? across / distance : across;
  if (distance > detail->max_distance || size < detail->min_size) return rules->level_count;

  const double measure = detail->by_size ? -size : distance;
  const uint32_t level = level_at(rules->thresholds, all_levels(self), measure);
  if (index >= detail->last_level_count || !detail->last_levels[index]) return level;
  const uint32_t last = detail->last_levels[index] - 1U;
  if (level == last) return level;
  const double crossed = rules->thresholds[level > last ? last : last - 1];
  return fabs(measure - crossed) < fabs(crossed) * detail->hysteresis ? last : level;
}

void ib_culler_test_exactly(culler *self, uint32_t index) {
  const ib_buffer *buffer = self->buffer;
  const cull_rules *rules = self->rules;
  const float *record = store_record(&buffer->store, index);
  if (!(store_layers(&buffer->store, index) & rules->layer_mask)) return;
  const mesh_shape *mesh = mesh_of(&rules->meshes, &buffer->store, index);
  if (!mesh_exists(mesh) || !record_is_valid(record, buffer->rotated)) return;

  double center[3];
  record_place(record, buffer->rotated, mesh->center, center);
  const double radius = mesh->radius * record_point(record)[SIZE];
  for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    const double *normal = self->volume.planes[plane].normal;
    if (dot3(normal, center) + self->volume.planes[plane].offset < -radius) return;
  }
  for (int axis = 0; axis < 3; axis++) {
    center[axis] = (center[axis] - self->view->eye[axis]) * self->view->units[axis];
  }
  const double distance = sqrt(dot3(center, center));
  keep_one(self,
           rules->detail.in_use ? level_in_detail(self, index, distance, radius)
                                : level_at(rules->thresholds, all_levels(self), distance),
           index);
}

INLINE uint32_t instances_hidden(const culler *self, const quad *four, const quad_mesh *mesh,
                                 uint32_t bits) {
  /* Copies, so that `four` can stay in registers. */
  f32x4 rotation[3][3];
  oriented_boxes boxes = {.rotation = self->buffer->rotated ? rotation : NULL};
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    boxes.center[axis] = four->center[axis];
    boxes.half[axis] = four->scale[axis] * mesh->half[axis] + four->slack;
    UNROLLED for (int k = 0; k < 3; k++) if (boxes.rotation) rotation[axis][k] =
        four->rotation[axis][k];
  }
  return ib_boxes_hidden(&self->occlusion, &boxes, bits, NULL);
}

bool ib_culler_test_records(culler *self, const uint32_t *indices, uint32_t count, bool in_order) {
  const record_store *store = &self->buffer->store;
  const mesh_set *meshes = &self->rules->meshes;
  if (!ib_culler_reserve(self, all_levels(self), count)) return false;
  quad_mesh mesh = self->mesh;
  for (uint32_t first = 0; first < count; first += 4, indices += 4) {
    uint32_t asked = first_lanes(count - first);
    if (meshes->by_kind) asked &= quad_mesh_gather(&mesh, meshes, store, indices);
    quad four;
    quad_load(&four, records_at(store, indices), self->buffer->rotated, &mesh);
    uint32_t bits = asked;
    uint32_t doubt = test_frustum(&self->planes, &four, &bits);
    if (self->view->occluders && bits | doubt) {
      asked &= ~instances_hidden(self, &four, &mesh, bits | doubt);
      bits &= asked;
      doubt &= asked;
    }
    if (!in_order || !doubt) {
      doubt |= keep_by_rules(self, all_levels(self), &four, load_indices(indices), bits, in_order);
    }
    if (in_order && doubt) doubt = asked;
    for (; doubt; doubt &= doubt - 1) ib_culler_test_exactly(self, indices[__builtin_ctz(doubt)]);
  }
  return !self->out_of_memory;
}

bool ib_culler_reserve(culler *self, level_span span, uint32_t more) {
  /* With more thresholds than that, keep_at_levels makes room for each instance. */
  if (span.last - span.first > FEW_THRESHOLDS) return !self->out_of_memory;
  const uint32_t end = least_of(span.last + 1, self->rules->level_count);
  for (vector *kept = self->kept + span.first; kept < self->kept + end; kept++) {
    /* With room for the writes of whole vectors. */
    if (!vector_reserve(kept, kept->count + more + 4, sizeof(uint32_t))) self->out_of_memory = true;
  }
  return !self->out_of_memory;
}

uint32_t ib_culler_search_levels(culler *self, level_span span, i32x4 indices, uint32_t bits,
                                 f32x4 least, f32x4 most, bool all_or_none) {
  const double *thresholds = self->rules->thresholds;
  uint32_t levels[4];
  uint32_t doubt = 0;
  for (uint32_t left = bits; left; left &= left - 1) {
    const int lane = __builtin_ctz(left);
    const uint32_t level = levels[lane] = level_at(thresholds, span, least[lane]);
    if (level < span.last && !(most[lane] < thresholds[level])) doubt |= 1U << lane;
  }
  if (all_or_none && doubt) return doubt;
  for (bits &= ~doubt; bits; bits &= bits - 1) {
    keep_one(self, levels[__builtin_ctz(bits)], (uint32_t)indices[__builtin_ctz(bits)]);
  }
  return doubt;
}

/* Keeps those that surely stay at their last level, as nearly all near a threshold do, and returns
 * the others. */
static uint32_t keep_at_last_levels(culler *self, i32x4 indices, uint32_t bits, interval measure) {
  const detail_rules *detail = &self->rules->detail;
  const double *thresholds = self->rules->thresholds;
  for (uint32_t left = bits; left; left &= left - 1) {
    const int lane = __builtin_ctz(left);
    const uint32_t index = (uint32_t)indices[lane];
    if (index >= detail->last_level_count || !detail->last_levels[index]) continue;
    const uint32_t last = detail->last_levels[index] - 1U;
    const double start = last ? thresholds[last - 1] : -INFINITY;
    const double end = thresholds[last];
    if (measure.least[lane] > start - fabs(start) * detail->hysteresis &&
        measure.most[lane] < end + fabs(end) * detail->hysteresis) {
      keep_one(self, last, index);
      bits ^= 1U << lane;
    }
  }
  return bits;
}

uint32_t ib_culler_keep_in_detail(culler *self, level_span span, i32x4 indices, uint32_t bits,
                                  f32x4 distance, f32x4 slack, f32x4 radius, bool all_or_none) {
  slack = distance_slack(self, distance, slack);
  const detail_verdict verdict = judge_detail(self, (interval){distance - slack, distance + slack},
                                              (interval){radius, radius});
  bits &= ~lanes(verdict.beyond_limits);
  const uint32_t doubt = bits & ~lanes(verdict.within_limits);
  if (all_or_none && doubt) return doubt;
  bits &= ~doubt;
  if (!all_or_none && self->rules->detail.hysteresis > 0)
    bits = keep_at_last_levels(self, indices, bits, verdict.measure);
  return doubt | ib_culler_search_levels(self, span, indices, bits, verdict.widened.least,
                                         verdict.widened.most, all_or_none);
}
