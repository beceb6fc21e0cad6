#include "check.h"
#include "validate.h"

enum { LONGEST = 20, VALUES = 4 };

/* Around a corner where chunks meet: at the origin, or at either end of the grid. */
static cell_box random_box(int32_t center) {
  cell_box box;
  for (int axis = 0; axis < 3; axis++) {
    box.min[axis] = center - (int32_t)random_below(LONGEST + 1);
    box.max[axis] = box.min[axis] + (int32_t)random_below(LONGEST + 1);
  }
  return box;
}

static void edit(cell_grid *grid, int32_t center) {
  static uint16_t cells[LONGEST * LONGEST * LONGEST];
  const cell_box box = random_box(center);
  const uint32_t roll = random_below(50);
  if (roll == 0) {
    ib_grid_clear(grid);
  } else if (roll < 15) {
    ib_grid_write(grid, &box, NULL, random_below(VALUES));
  } else if (roll < 20) {
    ib_grid_read(grid, &box, cells);
    for (int i = 0; i < 50; i++) cells[random_below(1000)] = (uint16_t)random_below(VALUES);
    ib_grid_write(grid, &box, cells, 0);
  } else {
    ib_grid_set(grid, box.min[0], box.min[1], box.min[2], random_below(VALUES));
  }
}

/* Now and then drops the plan, as a callback that throws would. */
static bool render(grouping *pass, const cell_grid *grid, cell_kinds *kinds,
                   const grid_view *view) {
  if (!ib_grouping_begin(pass, grid, view, false)) return false;
  plan_status status = PLAN_READY;
  while ((status = ib_grouping_plan(pass, grid, kinds)) == PLAN_NEEDS_KINDS) {
    const uint32_t value = ib_kinds_unknown(kinds);
    ib_kinds_define(kinds, value, (int32_t)value % 2, value < 3);
  }
  return status == PLAN_READY && random_below(10) && ib_grouping_commit(pass, kinds, NULL);
}

static void run(uint32_t steps, int32_t center) {
  ib_heap_fail_after(-1, 0);
  cell_grid *grid = ib_grid_new(&(grid_frame){.cell_size = {1, 1, 1}});
  cell_kinds *kinds = ib_kinds_new(center != 0);
  grouping *pass = ib_grouping_new(false);
  const cell_box all = {{-CELL_LIMIT, -CELL_LIMIT, -CELL_LIMIT},
                        {CELL_LIMIT, CELL_LIMIT, CELL_LIMIT}};
  uint32_t most_shown = 0;
  for (uint32_t step = 0; step < steps; step++) {
    maybe_fail_soon();
    edit(grid, center);
    validate_grid(grid);
    const bool whole = step / 8 % 2;
    if (render(pass, grid, kinds, &(grid_view){.cells = whole ? all : random_box(center)})) {
      const uint32_t shown = validate_grouping(pass, grid, kinds);
      CHECK(whole && !kinds->any_opaque ? shown == grid->count : shown <= grid->count);
      if (shown > most_shown) most_shown = shown;
    }
    const ray3 ray = {{center - 300.0, center - 400.0 + random_between(-9, 9), center},
                      {0.6, 0.8, 0}};
    grid_hit hit;
    if (ib_grid_raycast(grid, &ray, INFINITY, &hit)) {
      CHECK(hit.value ==
            ib_grid_get(grid, (int32_t)hit.at[0], (int32_t)hit.at[1], (int32_t)hit.at[2]));
    }
  }
  CHECK(most_shown > 1000);
  ib_grouping_free(pass);
  ib_heap_free(kinds);
  ib_grid_free(grid);
}

void test_grids(uint32_t steps) {
  run(steps / 3, 0);
  run(steps / 3, CELL_LIMIT - LONGEST);
  run(steps / 3, LONGEST - CELL_LIMIT);
}
