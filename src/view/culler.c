#include "culler.h"

void ib_culler_init(culler *self, const ib_buffer *buffer, const cull_rules *rules,
                    const camera *view, vector *kept) {
  *self = (culler){
      .buffer = buffer,
      .rules = rules,
      .view = view,
      .volume = ib_frustum_from_matrix(view->view_projection, rules->insets),
      .kept = kept,
      .mesh = quad_mesh_of(&rules->mesh),
      .eye_slack = splat(LEAST_SLACK),
  };
  for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    for (int axis = 0; axis < 3; axis++) {
      self->planes.of[plane][axis] = splat(self->volume.planes[plane].normal[axis]);
    }
    self->planes.of[plane][3] = splat(self->volume.planes[plane].offset);
  }
  for (int axis = 0; axis < 3; axis++) {
    self->eye[axis] = splat(view->eye[axis]);
    self->units[axis] = splat(view->units[axis]);
    self->eye_slack += abs4(self->eye[axis]) * self->units[axis] * FLOAT_SLACK;
    self->largest_unit = max4(self->largest_unit, self->units[axis]);
  }
  for (uint32_t level = 0; level < rules->level_count; level++) kept[level].count = 0;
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

void ib_culler_test_exactly(culler *self, uint32_t index) {
  const ib_buffer *buffer = self->buffer;
  const cull_rules *rules = self->rules;
  const float *record = store_record(&buffer->store, index);
  if (!(store_layers(&buffer->store, index) & rules->layer_mask)) return;
  if (!record_is_valid(record, buffer->rotated)) return;

  double center[3];
  record_place(record, buffer->rotated, rules->mesh.center, center);
  const double radius = rules->mesh.radius * record_point(record)[SIZE];
  for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    const double *normal = self->volume.planes[plane].normal;
    if (dot3(normal, center) + self->volume.planes[plane].offset < -radius) return;
  }
  for (int axis = 0; axis < 3; axis++) {
    center[axis] = (center[axis] - self->view->eye[axis]) * self->view->units[axis];
  }
  keep_one(self, level_at(rules->thresholds, all_levels(self), sqrt(dot3(center, center))), index);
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
