/* Tries the moving box against each chunk along its way, and then against the cells of that chunk
 * that it passes. */
#include "grid_ray.h"

/* A box that has been moved to a hit overlaps the cell by its rounding. So an overlap of up to this
 * share of a cell is mere touching, and the next sweep still finds that cell in its way. */
#define TOUCHING 1e-6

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
    const double slack = TOUCHING * frame->cell_size[axis] + DOUBLE_SLACK * fabs(fixed.min[axis]);
    const double low = fixed.min[axis] - self->sweep->box.max[axis];
    const double high = fixed.max[axis] - self->sweep->box.min[axis];
    const double speed = self->sweep->delta[axis];
    if (speed == 0) {
      if (low + slack >= 0 || high - slack <= 0) times.last = -INFINITY;
      continue;
    }
    const double first = (speed > 0 ? low + slack : high - slack) / speed;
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
  const double first = greater(times.first, 0);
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

EXPORT bool ib_grid_sweep(const cell_grid *grid, const box_sweep *sweep, const uint16_t *passable,
                          uint32_t passable_count, grid_hit *hit) {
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
    ib_grid_visit(grid, &passed, sweep_chunk, &self);
    first = last;
    last *= 2;
  }
  return self.rank < 1;
}
