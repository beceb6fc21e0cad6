/* Tries the moving box against each chunk along its way, and then against the cells of that chunk
 * that it passes. */
#include "grid_sweep.h"

#include <string.h>

/* A box that has been moved to a hit overlaps the cell by its rounding, which is that of floats if
 * the caller keeps it in those. So a slight overlap is mere touching, and the next sweep still
 * finds that cell in its way. These are shares of a cell, and of the distance from the origin. */
#define TOUCHING 1e-6
#define MOST_TOUCHING 0.05
#define FLOAT_ROUNDING 0x1p-22

/* A step that comes on more chunks than this beside the box's way is too long. */
enum { MOST_MISSED_CHUNKS = 64 };

typedef struct value_list {
  vector values; /* value_in_way */
  double order;
  bool out_of_memory;
  uint16_t entry_of[CELL_VALUES]; /* 1 + its index among the values, or 0 */
} value_list;

typedef struct sweeper {
  const cell_grid *grid;
  const box_sweep *sweep;
  double rank; /* of the hit so far: when it overlaps by more than touching */
  grid_hit *hit;
  value_list *list;        /* takes every cell in the way, in place of `hit` */
  const uint8_t *passable; /* a bit for each value, or null for none */
  uint32_t misses_left;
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
  return value && !(self->passable && self->passable[value / 8] >> value % 8 & 1);
}

static void list_value(value_list *list, uint32_t value, double rank) {
  vector *values = &list->values;
  const value_in_way met = {rank, list->order++, value};
  if (list->entry_of[value]) {
    value_in_way *entry = (value_in_way *)values->items + list->entry_of[value] - 1;
    if (rank < entry->rank) *entry = met;
  } else if (!list->out_of_memory && vector_reserve(values, values->count + 1, sizeof met)) {
    ((value_in_way *)values->items)[values->count++] = met;
    list->entry_of[value] = (uint16_t)values->count;
  } else {
    list->out_of_memory = true;
  }
}

static void try_cell(sweeper *self, const int32_t at[3], uint32_t value) {
  const overlap times =
      overlap_with(self, &(cell_box){{at[0], at[1], at[2]}, {at[0] + 1, at[1] + 1, at[2] + 1}});
  if (times.first < 0 || times.first >= lesser(times.last, self->rank)) return;
  if (self->list) {
    list_value(self->list, value, times.first);
    return;
  }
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
  if (first >= times.last) return --self->misses_left;
  const double last = lesser(times.last, self->rank);
  if (first >= last || (!chunk->cells && !is_solid(self, chunk->background))) return true;
  const cell_box passed = cells_passed(self, first, last);
  const cell_box part = ib_box_intersect(&whole, &passed);
  if (cell_box_is_empty(&part)) return true;
  int32_t at[3] = {part.min[0], part.min[1], part.min[2]};
  do {
    ib_count_grid_work(1);
    const uint32_t value = chunk_get(chunk, at[0], at[1], at[2]);
    if (is_solid(self, value)) try_cell(self, at, value);
  } while (ib_box_step(&part, at));
  return true;
}

/* The share of the way in which the box moves by that many cells. */
static double share_of_way(const sweeper *self, double cells) {
  double way = 0;
  for (int axis = 0; axis < 3; axis++)
    way += fabs(self->sweep->delta[axis]) / self->grid->frame.cell_size[axis];
  return greater(cells / way, 1e-9);
}

/* In cells. Steps much shorter than this would go over the same chunks again and again. */
static double longest_side(const sweeper *self) {
  const box3 *box = &self->sweep->box;
  double side = CHUNK_SIDE;
  for (int axis = 0; axis < 3; axis++)
    side = greater(side, (box->max[axis] - box->min[axis]) / self->grid->frame.cell_size[axis]);
  return side;
}

static void run_sweep(sweeper self, const uint16_t *passable, uint32_t passable_count) {
  uint8_t passable_bits[CELL_VALUES / 8];
  if (passable_count) self.passable = memset(passable_bits, 0, sizeof passable_bits);
  for (uint32_t k = 0; k < passable_count; k++)
    passable_bits[passable[k] / 8] |= (uint8_t)(1U << passable[k] % 8);

  /* Steps double, so that a long sweep that stops early looks at little. But the box around a long
   * slanting step holds many chunks that the sweep misses, and such a step is halved instead. */
  const double short_enough = share_of_way(&self, longest_side(&self));
  double step = share_of_way(&self, CHUNK_SIDE);
  double first = 0;
  while (first < self.rank) {
    const cell_box passed = cells_passed(&self, first, lesser(first + step, 1));
    self.misses_left = step > short_enough ? MOST_MISSED_CHUNKS : UINT32_MAX;
    if (ib_cell_grid_visit(self.grid, &passed, sweep_chunk, &self)) {
      first += step;
      step = lesser(2 * step, first);
    } else {
      step /= 2;
    }
  }
}

bool ib_cell_grid_sweep(const cell_grid *grid, const box_sweep *sweep, const uint16_t *passable,
                        uint32_t passable_count, grid_hit *hit) {
  hit->value = 0;
  run_sweep((sweeper){grid, sweep, .rank = 1, .hit = hit}, passable, passable_count);
  return hit->value != 0;
}

EXPORT bool ib_cell_grid_values_in_way(const cell_grid *grid, const box_sweep *sweep,
                                       const uint16_t *passable, uint32_t passable_count,
                                       double reach, vector *out) {
  value_list *list = ib_heap_zeroed(sizeof *list);
  if (!list) return false;
  sweeper self = {grid, sweep, .list = list};
  self.rank = lesser(reach + share_of_way(&self, CHUNK_SIDE), 1);
  run_sweep(self, passable, passable_count);
  const bool fits = !list->out_of_memory;
  if (!fits) ib_vector_release(&list->values);
  *out = list->values;
  ib_heap_free(list);
  return fits;
}
