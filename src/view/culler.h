/* The test of instances against a view, which the scan and the walk through the index share. It
 * comes in two forms: four at a time in floats, which leaves close calls undecided, and one at a
 * time in doubles, which defines the answer. */
#ifndef IB_CULLER_H
#define IB_CULLER_H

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
/* Makes room for keep_at_levels to keep `more` instances. False when out of memory. */
bool ib_culler_reserve(culler *self, level_span span, uint32_t more);
/* The part of keep_at_levels for a wide span. */
uint32_t ib_culler_search_levels(culler *self, level_span span, i32x4 indices, uint32_t bits,
                                 f32x4 least, f32x4 most, bool all_or_none);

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

/* Adds the lanes in `bits` to their levels, and returns those that are too near a threshold to
 * tell. With `all_or_none` it keeps none if there is one such, so that order can be kept. */
INLINE uint32_t keep_at_levels(culler *self, level_span span, const quad *four, i32x4 indices,
                               uint32_t bits, bool all_or_none) {
  if (span.first == span.last) {
    append_lanes(&self->kept[span.first], indices, bits);
    return 0;
  }
  const f32x4 from_eye[3] = {(four->center[0] - self->eye[0]) * self->units[0],
                             (four->center[1] - self->eye[1]) * self->units[1],
                             (four->center[2] - self->eye[2]) * self->units[2]};
  const f32x4 distance = sqrt4(dot4(from_eye, from_eye));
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

#endif
