/* Prints, as JavaScript, every constant and struct layout that web/ shares with the core. */
#include "../../src/grid/grouping.h"
#include "../../src/spatial/pick.h"
#include "../../src/view/draw_list.h"

#include <stdio.h>

#define CONSTANT(name) printf("export const %s = %d;\n", #name, (int)(name))

/* An object with the size of the struct in `bytes`, and the offset of each field named after it. */
#define STRUCT(name, type, ...)                                                                    \
  do {                                                                                             \
    typedef type described;                                                                        \
    printf("export const %s = {bytes: %zu", #name, sizeof(described));                             \
    __VA_ARGS__;                                                                                   \
    printf("};\n");                                                                                \
  } while (0)
#define NESTED(name, path) printf(", %s: %zu", #name, offsetof(described, path))
#define FIELD(name) NESTED(name, name)

static void print_stores(void) {
  CONSTANT(BLOCK_SHIFT);
  CONSTANT(ALL_LAYERS);
  CONSTANT(SCALE);
  CONSTANT(COLOR);
  CONSTANT(ROTATION);
  CONSTANT(MAX_STRIDE);
  CONSTANT(IB_OK);
  STRUCT(VECTOR, vector, FIELD(items), FIELD(count));
  STRUCT(IB_OPTIONS, ib_options, FIELD(capacity), FIELD(rotation), FIELD(extra_floats));
  STRUCT(RECORD_STORE, record_store, NESTED(version, changes.version),
         NESTED(stamps, changes.stamps), NESTED(moved, changes.moved), FIELD(records), FIELD(count),
         FIELD(capacity), FIELD(stride));
}

static void print_views(void) {
  CONSTANT(BUFFER_ORDER);
  CONSTANT(ANY_ORDER);
  CONSTANT(FRONT_TO_BACK);
  CONSTANT(BACK_TO_FRONT);
  CONSTANT(PICK_MISSED);
  STRUCT(BOX3, box3, FIELD(min), FIELD(max));
  STRUCT(PICK_QUERY, pick_query, FIELD(ray), FIELD(mesh), FIELD(distance));
  STRUCT(CAMERA, camera, FIELD(view_projection), FIELD(eye), FIELD(units));
  STRUCT(LEVEL_RANGE, level_range, FIELD(first), FIELD(count), FIELD(version));
}

static void print_grids(void) {
  CONSTANT(CELL_LIMIT);
  CONSTANT(NO_GROUP);
  CONSTANT(PLAN_READY);
  STRUCT(GRID_FRAME, grid_frame, FIELD(origin), FIELD(cell_size));
  STRUCT(GRID_HIT, grid_hit, FIELD(at), FIELD(normal), FIELD(value), FIELD(distance));
  STRUCT(GRID_VIEW, grid_view, FIELD(view_projection), FIELD(margin), FIELD(cells));
  STRUCT(ROW_CHANGE, row_change, FIELD(start), FIELD(added), FIELD(values));
}

int main(void) {
  print_stores();
  print_views();
  print_grids();
  return 0;
}
