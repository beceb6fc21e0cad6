#include "check.h"
#include "grid/grid_edit.h"
#include "grid/grid_saving.h"
#include "grid/grid_sweep.h"
#include "validate.h"

#include <stdlib.h>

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
    ib_cell_grid_clear(grid);
  } else if (roll < 15) {
    ib_cell_grid_write(grid, &box, NULL, random_below(VALUES), false);
  } else if (roll < 20) {
    ib_cell_grid_read(grid, &box, cells);
    for (int i = 0; i < 50; i++) cells[random_below(1000)] = (uint16_t)random_below(VALUES);
    ib_cell_grid_write(grid, &box, cells, 0, random_below(2));
  } else {
    ib_cell_grid_set(grid, box.min[0], box.min[1], box.min[2], random_below(VALUES));
  }
}

/* Now and then drops the plan, as a callback that throws would. */
static bool render(grouping *pass, const cell_grid *grid, cell_palette *palette,
                   const grid_view *view) {
  const bool begun = ib_grouping_begin(pass, grid, view, false);
  plan_status status = PLAN_OUT_OF_MEMORY;
  while (begun && (status = ib_grouping_plan(pass, grid, palette)) == PLAN_NEEDS_VALUES) {
    for (uint32_t k = 0, count = ib_palette_unknown_count(palette); k < count; k++) {
      const uint32_t value = ib_palette_unknown()[k];
      ib_palette_define(palette, value, (int32_t)value % 2, value < 3);
    }
  }
  if (status != PLAN_READY || !random_below(10) || ib_grouping_reserve(pass) < 0) {
    ib_grouping_abandon(pass);
    return false;
  }
  ib_grouping_commit(pass, palette, NULL);
  return true;
}

static void probe(const cell_grid *grid, int32_t center) {
  const ray3 ray = {{center - 300.0, center - 400.0 + random_between(-9, 9), center + 0.5},
                    {0.6, 0.8, 0}};
  const double *from = ray.origin;
  const box_sweep sweep = {
      {{from[0], from[1], from[2]}, {from[0] + 0.25, from[1] + 0.25, from[2] + 0.25}},
      {600, 800, 0}};
  grid_hit hit;
  grid_hit swept;
  if (!ib_cell_grid_raycast(grid, &ray, INFINITY, &hit)) return;
  CHECK(hit.value ==
        ib_cell_grid_get(grid, (int32_t)hit.at[0], (int32_t)hit.at[1], (int32_t)hit.at[2]));
  CHECK(ib_cell_grid_sweep(grid, &sweep, NULL, 0, &swept) &&
        1000 * swept.distance <= hit.distance + 1e-6);
}

static void run(uint32_t steps, int32_t center) {
  ib_heap_fail_after(-1, 0);
  cell_grid *grid = ib_cell_grid_new(&(grid_frame){.cell_size = {1, 1, 1}});
  cell_palette *palette = ib_palette_new(center != 0);
  grouping *pass = ib_grouping_new(0);
  ib_cell_grid_version(grid, center == 0);
  uint32_t most_shown = 0;
  for (uint32_t step = 0; step < steps; step++) {
    maybe_fail_soon();
    edit(grid, center);
    validate_grid(grid);
    const bool whole = step / 8 % 2;
    const cell_box cells = whole ? ib_all_cells : random_box(center);
    if (render(pass, grid, palette,
               &(grid_view){.volume = ib_frame_box(&grid->frame, &cells, 0)})) {
      const uint32_t shown = validate_grouping(pass, grid, palette);
      CHECK(whole && !palette->any_opaque ? shown == grid->count : shown <= grid->count);
      if (shown > most_shown) most_shown = shown;
    }
    probe(grid, center);
  }
  CHECK(most_shown > 1000);
  ib_grouping_free(pass);
  ib_palette_free(palette);
  ib_cell_grid_free(grid);
}

void test_grids(uint32_t steps) {
  run(steps / 3, 0);
  run(steps / 3, CELL_LIMIT - LONGEST);
  run(steps / 3, LONGEST - CELL_LIMIT);
}

/* In a block of exactly its length, so that the sanitizer sees any read past it. */
static saved_grid_header *save_random_grid(bool cut) {
  cell_grid *grid = ib_cell_grid_new(&(grid_frame){.cell_size = {1, 1, 1}});
  for (int left = 3; left; left--) edit(grid, 0);
  ib_bytes bytes;
  CHECK(ib_grid_serialize(grid, &bytes) == IB_OK);
  ib_cell_grid_free(grid);
  const uint32_t spare = (bytes.count - sizeof(saved_grid_header)) / SAVED_ALIGNMENT;
  const uint32_t length = bytes.count - (cut ? SAVED_ALIGNMENT * random_below(spare + 1) : 0);
  saved_grid_header *header = memcpy(malloc(length), bytes.items, length);
  header->start.length = length;
  ib_release(bytes.items);
  return header;
}

/* Reads mutated chunks whose checksum is right. */
void test_saved_grids(uint32_t steps) {
  static const uint16_t telling[] = {0,    1,      16,     0x7F,   0x80,  4096,
                                     4097, 0x8000, 0x9000, 0xFF80, 0xFFFF};
  uint32_t seen[IB_ALTERED + 1] = {0};
  for (uint32_t step = 0; step < steps; step++) {
    ib_heap_fail_after(-1, 0);
    const uint32_t mutations = random_below(3);
    saved_grid_header *header = save_random_grid(mutations && !random_below(4));
    const uint32_t length = header->start.length;
    uint16_t *words = (uint16_t *)(header + 1);
    for (uint32_t left = mutations; left; left--)
      words[random_below((length - sizeof *header) / sizeof *words)] = telling[random_below(11)];
    if (mutations && !random_below(8)) header->chunk_count += random_below(2) ? 1 : UINT32_MAX;
    reseal((uint8_t *)header, length);

    const uint64_t max_bytes = random_below(2) ? UINT64_MAX : random_below(60000);
    const uint32_t used = ib_heap_used();
    cell_grid *grid = NULL;
    maybe_fail_soon();
    const ib_status status =
        ib_grid_deserialize_within((uint8_t *)header, length, max_bytes, &grid);
    CHECK(mutations || status != IB_ALTERED);
    if (status == IB_OK) {
      validate_grid(grid);
      CHECK(grid->chunks.count == header->chunk_count);
    }
    seen[status]++;
    ib_grid_free(grid);
    free(header);
    CHECK(ib_heap_used() == used);
  }
  CHECK(seen[IB_OK] && seen[IB_ALTERED] && seen[IB_OUT_OF_MEMORY]);
}
