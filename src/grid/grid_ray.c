/* Walks a ray cell by cell, and leaps over long stretches that hold no chunk. Each crossing is
 * worked out from its own boundary, so no error builds up and a leap lands where a walk would. */
#include "grid_ray.h"

typedef struct walk {
  ray3 ray; /* in cells, with a parameter that is still the distance in world units */
  int32_t at[3];
  double distance;
  int entered; /* the axis last crossed, or -1 */
  uint32_t empty_sectors;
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
    const double most =
        lesser(2 * CELL_LIMIT, 2 + fabs(self->ray.origin[axis] +
                                        self->ray.direction[axis] * distance - self->at[axis]));
    for (int32_t cells = 1 << (31 - __builtin_clz((uint32_t)most)); cells; cells /= 2) {
      if (leaving(&self->ray, axis, self->at[axis] + sign * (cells - 1)) < distance) {
        self->at[axis] += sign * cells;
      }
    }
  }
}

/* When the ray touches a box, or INFINITY if it misses it or has passed it. */
static double reaching(const walk *self, const cell_box *cells) {
  box3 box;
  for (int axis = 0; axis < 3; axis++) {
    const double speed = self->ray.direction[axis];
    box.min[axis] = cells->min[axis];
    box.max[axis] = cells->max[axis];
    if ((speed >= 0 && self->at[axis] >= cells->max[axis]) ||
        (speed <= 0 && self->at[axis] < cells->min[axis]))
      return INFINITY;
  }
  return ib_ray_enters(&self->ray, &box);
}

static double next_sector(const cell_grid *grid, const walk *self) {
  double nearest = INFINITY;
  for (uint32_t slot = 0; slot < grid->sectors.capacity; slot++) {
    const grid_sector *sector = (grid_sector *)grid->sectors.slots[slot];
    if (!sector || !sector->count) continue;
    cell_box cells = ib_box_of_chunk(sector->key.at);
    for (int axis = 0; axis < 3; axis++) {
      cells.min[axis] *= CHUNK_SIDE;
      cells.max[axis] *= CHUNK_SIDE;
    }
    nearest = lesser(nearest, reaching(self, &cells));
  }
  return nearest;
}

/* How far the ray surely meets nothing, from a cell that is in no chunk. */
static double clear_until(const cell_grid *grid, walk *self) {
  const double world = reaching(self, &grid->rough_bounds);
  if (world > self->distance) return world;
  const int32_t *at = self->at;
  const grid_sector *sector = ib_chunks_find(&grid->sectors, at[0] >> SECTOR_SHIFT,
                                             at[1] >> SECTOR_SHIFT, at[2] >> SECTOR_SHIFT);
  const bool near_chunks = sector && sector->count;
  /* Looking at every sector waits until crossing them one by one has cost about as much. */
  if (!near_chunks && ++self->empty_sectors > grid->sectors.count / 8) {
    self->empty_sectors = 0;
    return next_sector(grid, self);
  }
  const int32_t mask = (1 << (near_chunks ? CHUNK_SHIFT : SECTOR_SHIFT)) - 1;
  double distance = INFINITY;
  for (int axis = 0; axis < 3; axis++) {
    const int32_t last = self->ray.direction[axis] > 0 ? at[axis] | mask : at[axis] & ~mask;
    distance = lesser(distance, leaving(&self->ray, axis, last));
  }
  return distance;
}

bool ib_cell_grid_raycast(const cell_grid *grid, const ray3 *ray, double max_distance,
                          grid_hit *hit) {
  walk self = {.entered = -1};
  for (int axis = 0; axis < 3; axis++) {
    const double size = grid->frame.cell_size[axis];
    const double start = ib_frame_in_cells(&grid->frame, axis, ray->origin[axis]);
    self.ray.origin[axis] = start;
    self.ray.direction[axis] = ray->direction[axis] / size;
    self.at[axis] = (int32_t)greater(-CELL_LIMIT - 1, lesser(CELL_LIMIT, floor(start)));
  }

  for (; self.distance <= max_distance && self.distance < INFINITY; step(&self)) {
    const grid_chunk *chunk = chunk_holding(grid, self.at[0], self.at[1], self.at[2]);
    const uint32_t value = chunk ? chunk_get(chunk, self.at[0], self.at[1], self.at[2]) : 0;
    if (value) {
      *hit = (grid_hit){{self.at[0], self.at[1], self.at[2]}, {0}, value, self.distance};
      if (self.entered >= 0) hit->normal[self.entered] = ray->direction[self.entered] > 0 ? -1 : 1;
      return true;
    }
    if (chunk) continue;
    const double distance = clear_until(grid, &self);
    if (distance == INFINITY) return false;
    leap(&self, distance);
  }
  return false;
}
