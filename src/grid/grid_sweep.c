/* Tries the moving box against each chunk along its way, and then against the cells of that chunk
 * that it passes. */
#include "grid_ray.h"

/* A box that has been moved to a hit overlaps the cell by its rounding, which is that of floats if
 * the caller keeps it in those. So a slight overlap is mere touching, and the next sweep still
 * finds that cell in its way. These are shares of a cell, and of the distance from the origin. */
#define TOUCHING 1e-6
#define MOST_TOUCHING 0.05
#define FLOAT_ROUNDING 0x1p-22

typedef struct sweeper {
  const cell_grid *grid;
  const box_sweep *sweep;
  const uint16_t *passable;
  uint32_t passable_count;
  grid_hit *hit;
  double rank; /* of the hit so far: when it overlaps by more than touching */
} sweeper;

/* When the box overlaps some cells, as shares of its way. */
typedef struct overlap {
  double first, last;
  double contact; /* when the faces meet, a little before `first` */
  int axis;       /* of that face */
} overlap;

static overlap overlap_with(const sweeper *self, const cell_box *cells) {
  const grid_frame *frame = &self->grid->frame;
  const box3 fixed = ib_frame_box(frame, cells, 0);
  overlap times = {-INFINITY, INFINITY, 0, 0};
  for (int axis = 0; axis < 3; axis++) {
    const double size = frame->cell_size[axis];
    const double magnitude = greater(fabs(fixed.min[axis]), fabs(fixed.max[axis]));
    const double least_slack = TOUCHING * size + DOUBLE_SLACK * magnitude;
    const double slack = least_slack + lesser(FLOAT_ROUNDING * magnitude, MOST_TOUCHING * size);
    const double low = fixed.min[axis] - self->sweep->box.max[axis];
    const double high = fixed.max[axis] - self->sweep->box.min[axis];
    const double speed = self->sweep->delta[axis];
    if (speed == 0) {
      /* A flat box is in the cell that owns its plane. */
      const bool flat = self->sweep->box.min[axis] == self->sweep->box.max[axis];
      if (flat ? low > 0 || high <= 0 : low + slack >= 0 || high - slack <= 0)
        times.last = -INFINITY;
      continue;
    }
    /* Only the start is forgiven that much, or a move could end just deep enough to round further
     * in. */
    const double forgiven = (speed > 0 ? low + slack : high - slack) / speed;
    const double strict = (speed > 0 ? low + least_slack : high - least_slack) / speed;
    const double first = forgiven < 0 ? forgiven : greater(strict, forgiven * TOUCHING);
    times.last = lesser(times.last, (speed > 0 ? high - slack : low + slack) / speed);
    if (first > times.first)
      times = (overlap){first, times.last, (speed > 0 ? low : high) / speed, axis};
  }
  return times;
}

/* The cells that the box touches between two shares of its way. */
static cell_box cells_passed(const sweeper *self, double first, double last) {
  box3 box = self->sweep->box;
  for (int axis = 0; axis < 3; axis++) {
    const double delta = self->sweep->delta[axis];
    box.min[axis] += lesser(first * delta, last * delta);
    box.max[axis] += greater(first * delta, last * delta);
  }
  return ib_frame_cells_touching(&self->grid->frame, &box);
}

static bool is_solid(const sweeper *self, uint32_t value) {
  for (uint32_t k = 0; k < self->passable_count; k++) {
    if (self->passable[k] == value) return false;
  }
  return value;
}

static void try_cell(sweeper *self, const int32_t at[3], uint32_t value) {
  const overlap times =
      overlap_with(self, &(cell_box){{at[0], at[1], at[2]}, {at[0] + 1, at[1] + 1, at[2] + 1}});
  if (times.first < 0 || times.first >= lesser(times.last, self->rank)) return;
  self->rank = times.first;
  *self->hit = (grid_hit){{at[0], at[1], at[2]}, {0}, value, greater(0, times.contact)};
  self->hit->normal[times.axis] = self->sweep->delta[times.axis] > 0 ? -1 : 1;
}

static bool sweep_chunk(void *context, void *block) {
  sweeper *self = context;
  const grid_chunk *chunk = block;
  const cell_box whole = ib_box_of_chunk(chunk->key.at);
  const overlap times = overlap_with(self, &whole);
  const double first = times.first < 0 ? 0 : greater(times.contact, 0);
  const double last = lesser(times.last, self->rank);
  if (first >= last || (!chunk->cells && !is_solid(self, chunk->background))) return true;
  const cell_box passed = cells_passed(self, first, last);
  const cell_box part = ib_box_intersect(&whole, &passed);
  if (cell_box_is_empty(&part)) return true;
  int32_t at[3] = {part.min[0], part.min[1], part.min[2]};
  do {
    const uint32_t value = chunk_get(chunk, at[0], at[1], at[2]);
    if (is_solid(self, value)) try_cell(self, at, value);
  } while (ib_box_step(&part, at));
  return true;
}

EXPORT bool ib_cell_grid_sweep(const cell_grid *grid, const box_sweep *sweep,
                               const uint16_t *passable, uint32_t passable_count, grid_hit *hit) {
  sweeper self = {grid, sweep, passable, passable_count, hit, 1};
  /* In steps that double, so that a long sweep that stops early looks at little. */
  const double *delta = sweep->delta;
  const double *size = grid->frame.cell_size;
  const double cells =
      fabs(delta[0]) / size[0] + fabs(delta[1]) / size[1] + fabs(delta[2]) / size[2];
  double last = greater(CHUNK_SIDE / cells, 1e-9);
  double first = 0;
  while (first < self.rank) {
    const cell_box passed = cells_passed(&self, first, lesser(last, 1));
    ib_cell_grid_visit(grid, &passed, sweep_chunk, &self);
    first = last;
    last *= 2;
  }
  return self.rank < 1;
}
