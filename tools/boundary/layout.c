/* Prints, as JavaScript, every constant and struct layout that web/ shares with the core. */
#include "../../src/grid/grid_loading.h"
#include "../../src/grid/grid_sweep.h"
#include "../../src/grid/grouping.h"
#include "../../src/host/exchange.h"
#include "../../src/occlusion/raster.h"
#include "../../src/spatial/bounds.h"
#include "../../src/spatial/matrices.h"
#include "../../src/spatial/nearest.h"
#include "../../src/spatial/region.h"
#include "../../src/store/saving.h"
#include "../../src/view/draw_list.h"
#include "../../src/view/frustum_query.h"
#include "../../src/view/range_table.h"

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
  CONSTANT(LAST_KIND);
  CONSTANT(HIDDEN_LAYERS);
  CONSTANT(KINDS);
  CONSTANT(SCALE);
  CONSTANT(COLOR);
  CONSTANT(ROTATION);
  CONSTANT(MAX_STRIDE);
  CONSTANT(IB_OK);
  STRUCT(VECTOR, vector, FIELD(items), FIELD(count));
  STRUCT(IB_OPTIONS, ib_options, FIELD(capacity), FIELD(rotation), FIELD(extra_floats));
  STRUCT(RECORD_STORE, record_store, NESTED(version, changes.version),
         NESTED(stamps, changes.stamps), NESTED(moved, changes.moved),
         NESTED(placement_version, changes.placement_version), FIELD(records), FIELD(count),
         FIELD(capacity), FIELD(stride));
}

static void print_data(void) {
  CONSTANT(TRANSFER_BYTES);
  CONSTANT(PLACEMENT_ROTATION);
  CONSTANT(PLACEMENT_FLOATS);
  CONSTANT(MATRIX_NOT_FINITE);
  CONSTANT(MATRIX_PROJECTS);
  CONSTANT(MATRIX_SHEARS);
  CONSTANT(MATRIX_TURNS);
  CONSTANT(MATRIX_FAULTS);
  CONSTANT(SAVED_ROTATION);
  CONSTANT(SAVED_LAYERS);
  CONSTANT(SAVED_KINDS);
  CONSTANT(SAVED_FOREIGN);
  CONSTANT(SAVED_NEWER);
  CONSTANT(SAVED_CUT);
  CONSTANT(SAVED_OVERLONG);
  CONSTANT(SAVED_INCONSISTENT);
  CONSTANT(SAVED_OUT_OF_MEMORY);
  STRUCT(SAVED_HEADER, saved_header, FIELD(length), FIELD(checksum), FIELD(flags), FIELD(count),
         FIELD(stride), FIELD(attributes_length), FIELD(id_count));
  STRUCT(SAVED_SECTIONS, saved_sections, FIELD(attributes), FIELD(records), FIELD(layers),
         FIELD(ids), FIELD(kinds));
  STRUCT(ID_SLOT, id_slot, FIELD(index));
}

static void print_views(void) {
  CONSTANT(BUFFER_ORDER);
  CONSTANT(ANY_ORDER);
  CONSTANT(FRONT_TO_BACK);
  CONSTANT(BACK_TO_FRONT);
  CONSTANT(MOST_LEVELS);
  CONSTANT(PICK_MISSED);
  STRUCT(MESH_BOUNDS, mesh_bounds, FIELD(box), FIELD(by_kind), FIELD(kind_count));
  STRUCT(MESH_SHAPE, mesh_shape, FIELD(box));
  STRUCT(MESH_SET, mesh_set, FIELD(by_kind));
  CONSTANT(EVERY_INSTANCE);
  STRUCT(MEASURED_BOUNDS, measured_bounds, FIELD(box));
  STRUCT(LIST_SETTINGS, list_settings, FIELD(max_distance), FIELD(min_size), FIELD(hysteresis),
         FIELD(layer_mask), FIELD(order), FIELD(by_size), FIELD(mixes_kinds), FIELD(is_limited),
         FIELD(limit));
  STRUCT(DRAW_LIST, draw_list, FIELD(fades), NESTED(kind_levels, kind_levels.items));
  CONSTANT(BY_DISTANCE);
  CONSTANT(BY_SIZE);
  CONSTANT(BY_ERROR);
  CONSTANT(ROW_MEASURE);
  CONSTANT(ROW_FADE);
  CONSTANT(ROW_COUNT);
  CONSTANT(ROW_STARTS);
  CONSTANT(FADE_STEPS);
  CONSTANT(MOST_IN_RANGE);
  CONSTANT(RANGE_WORDS);
  STRUCT(MODEL_PART, model_part, FIELD(next), FIELD(level), FIELD(batch), FIELD(tag));
  STRUCT(PART_LIST, part_list, FIELD(first_parts), FIELD(parts), FIELD(kind_count),
         FIELD(batch_count));
  STRUCT(PICK_QUERY, pick_query, FIELD(ray), FIELD(meshes), FIELD(distance));
  STRUCT(INSTANCE_HIT, instance_hit, FIELD(distance), FIELD(index));
  STRUCT(REGION_QUERY, region_query, FIELD(box), FIELD(radius), FIELD(meshes), FIELD(as_boxes));
  STRUCT(FRUSTUM_QUERY, frustum_query, FIELD(view_projection), FIELD(meshes), FIELD(as_boxes));
  STRUCT(NEAREST_QUERY, nearest_query, FIELD(point), FIELD(max_distance));
  STRUCT(CAMERA, camera, FIELD(view_projection), FIELD(eye), FIELD(units), FIELD(size_scale),
         FIELD(allowed_error), FIELD(unbounded), FIELD(occluders));
  CONSTANT(LARGEST_IMAGE_SIDE);
  STRUCT(OCCLUDER_MESH, occluder_mesh, FIELD(positions), FIELD(indices), FIELD(box));
  STRUCT(LEVEL_RANGE, level_range, FIELD(first), FIELD(count), FIELD(version));
}

static void print_grids(void) {
  CONSTANT(CELL_LIMIT);
  CONSTANT(NO_GROUP);
  CONSTANT(WITH_MATRIX);
  CONSTANT(WITH_COLOR);
  CONSTANT(WITH_CELL);
  CONSTANT(PLAN_READY);
  STRUCT(GRID_FRAME, grid_frame, FIELD(origin), FIELD(cell_size));
  STRUCT(SAVED_GRID_HEADER, saved_grid_header, FIELD(length), FIELD(chunk_count), FIELD(frame));
  CONSTANT(LOADING_PIECE_BYTES);
  STRUCT(GRID_LOADER, grid_loader, FIELD(at), FIELD(needed_bytes));
  STRUCT(CHUNK_KEY, chunk_key, FIELD(next));
  STRUCT(GRID_HIT, grid_hit, FIELD(at), FIELD(normal), FIELD(value), FIELD(distance));
  STRUCT(GRID_VIEW, grid_view, FIELD(view_projection), FIELD(margin), FIELD(volume),
         FIELD(occluders_version), FIELD(occluders));
  STRUCT(BOX_SWEEP, box_sweep, FIELD(box), FIELD(delta));
  STRUCT(ROW_CHANGE, row_change, FIELD(start), FIELD(added), FIELD(values));
}

int main(void) {
  print_stores();
  print_data();
  print_views();
  print_grids();
  return 0;
}
