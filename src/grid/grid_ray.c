/* Walks a ray cell by cell, and leaps over long stretches that hold no chunk. Each crossing is
 * worked out from its own boundary, so no error builds up and a leap lands where a walk would. */
#include "../base/linkage.h"
#include "grid.h"

typedef struct walk {
  ray3 ray; /* in cells, with a parameter that is still the distance in world units */
  int32_t at[3];
  double distance;
  int entered; /* the axis last crossed, or -1 */
} walk;

/* When the ray leaves `cell` along `axis`. */
static double leaving(const ray3 *ray, int axis, int32_t cell) {
  const double speed = ray->direction[axis];
  if (speed == 0) return INFINITY;
  /* One cell past each end of the grid stands for all beyond it. */
  if (speed > 0 ? cell >= CELL_LIMIT : cell < -CELL_LIMIT) return INFINITY;
  return fabs((cell + (speed > 0) - ray->origin[axis]) / speed);
}

/* A cell owns its lower faces. So where the ray meets an edge, it crosses upwards first. */
static void step(walk *self) {
  double times[3];
  for (int axis = 0; axis < 3; axis++) times[axis] = leaving(&self->ray, axis, self->at[axis]);
  self->distance = lesser(times[0], lesser(times[1], times[2]));
  for (int sign = 1, moved = 0; sign >= -1 && !moved; sign -= 2) {
    for (int axis = 2; axis >= 0; axis--) {
      if (times[axis] != self->distance || self->ray.direction[axis] * sign <= 0) continue;
      self->at[axis] += sign;
      self->entered = axis;
      moved = 1;
    }
  }
}

/* Makes every crossing that comes before `distance`, by bisection. */
static void leap(walk *self, double distance) {
  for (int axis = 0; axis < 3; axis++) {
    const int32_t sign = self->ray.direction[axis] > 0 ? 1 : -1;
    for (int32_t cells = 2 * CELL_LIMIT; cells; cells /= 2) {
      if (leaving(&self->ray, axis, self->at[axis] + sign * (cells - 1)) < distance) {
        self->at[axis] += sign * cells;
      }
    }
  }
}

/* The distance at which the ray next touches a chunk that it has not yet passed. */
static double next_chunk(const cell_grid *grid, const walk *self) {
  double nearest = INFINITY;
  for (uint32_t slot = 0; slot < grid->chunks.capacity; slot++) {
    const chunk_key *key = grid->chunks.slots[slot];
    if (!key) continue;
    const cell_box cells = ib_box_of_chunk(key->at);
    box3 box;
    bool ahead = true;
    for (int axis = 0; axis < 3; axis++) {
      const double speed = self->ray.direction[axis];
      box.min[axis] = cells.min[axis];
      box.max[axis] = cells.max[axis];
      ahead &= (speed < 0 || self->at[axis] < cells.max[axis]) &&
               (speed > 0 || self->at[axis] >= cells.min[axis]);
    }
    if (ahead) nearest = lesser(nearest, ib_ray_enters(&self->ray, &box));
  }
  return nearest;
}

/* A world coordinate in cells, on the same side of each face as it is in the world. */
static double in_cells(const grid_frame *frame, int axis, double place) {
  const double origin = frame->origin[axis];
  const double size = frame->cell_size[axis];
  const double cells = (place - origin) / size;
  const double face = rint(cells);
  if (place >= origin + face * size) return greater(cells, face);
  return lesser(cells, face - (fabs(face) + 1) * 0x1p-52);
}

EXPORT bool ib_grid_raycast(const cell_grid *grid, const ray3 *ray, double max_distance,
                            grid_hit *hit) {
  walk self = {.entered = -1};
  for (int axis = 0; axis < 3; axis++) {
    const double size = grid->frame.cell_size[axis];
    const double start = in_cells(&grid->frame, axis, ray->origin[axis]);
    self.ray.origin[axis] = start;
    self.ray.direction[axis] = ray->direction[axis] / size;
    self.at[axis] = (int32_t)greater(-CELL_LIMIT - 1, lesser(CELL_LIMIT, floor(start)));
  }

  /* A leap looks at every chunk, so it waits until walking has cost about as much. */
  const uint32_t patience = CHUNK_SIDE + grid->chunks.count / 2;
  uint32_t empty_steps = 0;
  for (; self.distance <= max_distance && self.distance < INFINITY; step(&self)) {
    const uint32_t value = ib_grid_get(grid, self.at[0], self.at[1], self.at[2]);
    if (value) {
      *hit = (grid_hit){{self.at[0], self.at[1], self.at[2]}, {0}, value, self.distance};
      if (self.entered >= 0) hit->normal[self.entered] = ray->direction[self.entered] > 0 ? -1 : 1;
      return true;
    }
    if (++empty_steps < patience) continue;
    empty_steps = 0;
    const double distance = next_chunk(grid, &self);
    if (distance == INFINITY) return false;
    leap(&self, distance);
  }
  return false;
}
