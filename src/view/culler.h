/* The test of instances against a view, which the scan and the walk through the index share. It
 * comes in two forms: four at a time in floats, which leaves close calls undecided, and one at a
 * time in doubles, which defines the answer. */
#ifndef IB_CULLER_H
#define IB_CULLER_H

#include "../occlusion/box_test.h"
#include "../spatial/quad.h"
#include "cull.h"

typedef struct quad_planes {
  f32x4 of[FRUSTUM_PLANES][4];
} quad_planes;

typedef struct culler {
  const ib_buffer *buffer;
  const cull_rules *rules;
  const camera *view;
  frustum volume;
  vector *kept;
  bool out_of_memory;

  /* The same, four times over. */
  quad_mesh mesh;
  quad_planes planes;
  f32x4 eye[3], units[3];
  f32x4 eye_slack, largest_unit;
  box_test occlusion; /* if the view has occluders */
} culler;

/* The levels that some instances may be at, both ends included. `last` may be the level count. */
typedef struct level_span {
  uint32_t first, last;
} level_span;

/* Up to this many thresholds, comparing with each beats searching among them. */
enum { FEW_THRESHOLDS = 4 };

void ib_culler_init(culler *self, const ib_buffer *buffer, const cull_rules *rules,
                    const camera *view, vector *kept);
void ib_culler_test_exactly(culler *self, uint32_t index);
/* Both tests, and that against occluders, for any records. `indices` are valid up to a multiple of
 * four. With `in_order`, they are kept in the order given. False when out of memory. */
bool ib_culler_test_records(culler *self, const uint32_t *indices, uint32_t count, bool in_order);
/* Makes room for keep_at_levels to keep `more` instances. False when out of memory. */
bool ib_culler_reserve(culler *self, level_span span, uint32_t more);
/* The part of keep_at_levels for a wide span. */
uint32_t ib_culler_search_levels(culler *self, level_span span, i32x4 indices, uint32_t bits,
                                 f32x4 least, f32x4 most, bool all_or_none);

/* The least and the most that something may be, lane by lane. */
typedef struct interval {
  f32x4 least, most;
} interval;

/* keep_at_levels for detail_rules. */
uint32_t ib_culler_keep_in_detail(culler *self, level_span span, i32x4 indices, uint32_t bits,
                                  f32x4 distance, f32x4 slack, f32x4 radius, bool all_or_none);

INLINE level_span all_levels(const culler *self) {
  return (level_span){0, self->rules->threshold_count};
}

/* Returns the lanes among `*bits` that are in doubt, and leaves there those surely in the frustum.
 */
INLINE uint32_t test_frustum(const quad_planes *planes, const quad *four, uint32_t *bits) {
  f32x4 depth = dot4(planes->of[0], four->center) + planes->of[0][3];
  UNROLLED for (int plane = 1; plane < FRUSTUM_PLANES; plane++) {
    depth = min4(depth, dot4(planes->of[plane], four->center) + planes->of[plane][3]);
  }
  depth += four->radius;
  const uint32_t doubt = *bits & ~lanes(abs4(depth) > four->slack);
  *bits &= ~(doubt | lanes((i32x4)depth));
  return doubt;
}

INLINE f32x4 distance_slack(const culler *self, f32x4 distance, f32x4 position_slack) {
  return position_slack * self->largest_unit + self->eye_slack + distance * FLOAT_SLACK;
}

typedef struct detail_verdict {
  interval measure; /* to compare with thresholds */
  interval widened; /* by the hysteresis, so that the past cannot matter */
  i32x4 beyond_limits, within_limits;
} detail_verdict;

INLINE detail_verdict judge_detail(const culler *self, interval distance, interval radius) {
  const detail_rules *detail = &self->rules->detail;
  const camera *view = self->view;
  distance.least = max4(distance.least, splat(0));
  const interval divisor = view->perspective ? distance : (interval){splat(1), splat(1)};
  const f32x4 scale = splat(view->size_scale);
  const interval size = {
      (radius.least * (1 - FLOAT_SLACK) - LEAST_SLACK) / divisor.most * scale - LEAST_SLACK,
      (radius.most * (1 + FLOAT_SLACK) + LEAST_SLACK) / divisor.least * scale + LEAST_SLACK};
  const f32x4 shrink = splat(1 / (1 + detail->hysteresis));
  const f32x4 grow = splat(1 / (1 - detail->hysteresis));
  const f32x4 max_distance = splat(detail->max_distance);
  const f32x4 min_size = splat(detail->min_size > 0 ? detail->min_size : -INFINITY);
  return (detail_verdict){
      detail->by_size ? (interval){-size.most, -size.least} : distance,
      detail->by_size ? (interval){-size.most * grow, -size.least * shrink}
                      : (interval){distance.least * shrink, distance.most * grow},
      (distance.least > max_distance) | (size.most < min_size),
      (distance.most < max_distance) & (size.least > min_size) & is_finite(size.least),
  };
}

INLINE f32x4 distance_from_eye(const culler *self, const quad *four) {
  const f32x4 from_eye[3] = {(four->center[0] - self->eye[0]) * self->units[0],
                             (four->center[1] - self->eye[1]) * self->units[1],
                             (four->center[2] - self->eye[2]) * self->units[2]};
  return sqrt4(dot4(from_eye, from_eye));
}

/* Adds the lanes in `bits` to their levels, and returns those that are too near a threshold to
 * tell. With `all_or_none` it keeps none if there is one such, so that order can be kept. */
INLINE uint32_t keep_at_levels(culler *self, level_span span, const quad *four, i32x4 indices,
                               uint32_t bits, bool all_or_none) {
  if (span.first == span.last) {
    append_lanes(&self->kept[span.first], indices, bits);
    return 0;
  }
  const f32x4 distance = distance_from_eye(self, four);
  const f32x4 slack = distance_slack(self, distance, four->slack);
  if (span.last - span.first > FEW_THRESHOLDS) {
    if (!bits) return 0;
    return ib_culler_search_levels(self, span, indices, bits, distance - slack, distance + slack,
                                   all_or_none);
  }

  const double *thresholds = self->rules->thresholds;
  uint32_t doubt = 0;
  for (uint32_t level = span.first; level < span.last; level++) {
    doubt |= bits & ~lanes(abs4(distance - splat(thresholds[level])) > slack);
  }
  if (all_or_none && doubt) return doubt;
  bits &= ~doubt;
  for (uint32_t level = span.first; level < span.last; level++) {
    const uint32_t near = bits & lanes(distance < splat(thresholds[level]));
    append_lanes(&self->kept[level], indices, near);
    bits &= ~near;
  }
  if (span.last < self->rules->level_count) append_lanes(&self->kept[span.last], indices, bits);
  return doubt;
}

/* The same under any rules. */
INLINE uint32_t keep_by_rules(culler *self, level_span span, const quad *four, i32x4 indices,
                              uint32_t bits, bool all_or_none) {
  if (!self->rules->detail.in_use)
    return keep_at_levels(self, span, four, indices, bits, all_or_none);
  if (!bits) return 0;
  return ib_culler_keep_in_detail(self, span, indices, bits, distance_from_eye(self, four),
                                  four->slack, four->radius, all_or_none);
}

#endif
