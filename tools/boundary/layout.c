/* Prints, as JavaScript, every constant and struct layout that web/ shares with the core. */
#include "../../src/grid/grid_sweep.h"
#include "../../src/grid/grouping.h"
#include "../../src/host/exchange.h"
#include "../../src/instancing.h"
#include "../../src/spatial/matrices.h"
#include "../../src/store/saving.h"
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

static void print_public_api(void) {
  CONSTANT(IB_OK);
  CONSTANT(IB_OUT_OF_MEMORY);
  CONSTANT(IB_BAD_ARGUMENT);
  CONSTANT(IB_NOT_FOUND);
  CONSTANT(IB_FOREIGN_BYTES);
  CONSTANT(IB_NEWER_FORMAT);
  CONSTANT(IB_CUT_SHORT);
  CONSTANT(IB_ALTERED);
  STRUCT(IB_MESHES, ib_meshes, FIELD(boxes), FIELD(kind_count));
  STRUCT(IB_RANGE, ib_range, FIELD(first), FIELD(count));
  STRUCT(IB_RECORDS, ib_records, FIELD(owner));
  STRUCT(IB_OPTIONS, ib_options, FIELD(capacity), FIELD(rotation), FIELD(extra_floats));
  STRUCT(IB_SAVED_LAYOUT, ib_saved_layout, NESTED(rotation, options.rotation),
         NESTED(extra_floats, options.extra_floats), NESTED(first, attributes.first),
         NESTED(count, attributes.count));

  CONSTANT(IB_EVERY_INSTANCE);
  CONSTANT(IB_AS_BOX);
  STRUCT(IB_INDICES, ib_indices, FIELD(items), FIELD(count));
  STRUCT(IB_HIT, ib_hit, FIELD(distance), FIELD(index));
  STRUCT(IB_RAY, ib_ray, FIELD(max_distance));
  STRUCT(IB_KEPT_BOUNDS, ib_kept_bounds, FIELD(box));

  STRUCT(IB_GRID_FRAME, ib_grid_frame, FIELD(origin), FIELD(cell_size));
  STRUCT(IB_CHUNKS, ib_chunks, FIELD(items), FIELD(count));
  STRUCT(IB_CELL_HIT, ib_cell_hit, FIELD(at), FIELD(normal), FIELD(cell), FIELD(distance));
}

static void print_public_lists(void) {
  CONSTANT(IB_BUFFER_ORDER);
  CONSTANT(IB_ANY_ORDER);
  CONSTANT(IB_FRONT_TO_BACK);
  CONSTANT(IB_BACK_TO_FRONT);
  CONSTANT(IB_BY_DISTANCE);
  CONSTANT(IB_BY_SIZE);
  CONSTANT(IB_BY_ERROR);
  CONSTANT(IB_ALL_KINDS);
  CONSTANT(IB_FADE_STEPS);
  STRUCT(IB_LIST_SETTINGS, ib_list_settings, FIELD(level_starts), FIELD(level_count),
         FIELD(by_size), FIELD(max_distance), FIELD(min_size), FIELD(hysteresis), FIELD(order),
         FIELD(layer_mask));
  STRUCT(IB_KIND_LEVELS, ib_kind_levels, FIELD(starts), FIELD(level_count), FIELD(measure),
         FIELD(fade));
  STRUCT(IB_VIEW, ib_view, FIELD(view_projection), FIELD(eye), FIELD(lod_view), FIELD(occluders),
         FIELD(occluder_view), FIELD(units), FIELD(unbounded));
  STRUCT(IB_TURN, ib_turn, FIELD(batch), FIELD(fading), FIELD(first), FIELD(count));
  STRUCT(IB_PART, ib_part, FIELD(kind), FIELD(level), FIELD(batch), FIELD(tag));
  STRUCT(IB_TRIANGLES, ib_triangles, FIELD(positions), FIELD(vertex_count), FIELD(indices),
         FIELD(index_count));
}

static void print_motion_and_scatter(void) {
  CONSTANT(IB_LAYERS_OFFSET);
  CONSTANT(IB_KIND_OFFSET);
  CONSTANT(IB_APART);
  CONSTANT(IB_TOGETHER);
  CONSTANT(IB_WHOLE_NUMBERS);
  CONSTANT(IB_ANY_ROTATION);
  STRUCT(IB_VALUE, ib_value, FIELD(field), FIELD(spread), FIELD(min), FIELD(max));
  STRUCT(IB_RATE, ib_rate, FIELD(field), FIELD(of), FIELD(times), FIELD(plus));
  STRUCT(IB_STEP, ib_step, FIELD(rates), FIELD(rate_count), FIELD(seconds), FIELD(remove_at_zero),
         FIELD(packer));

  CONSTANT(IB_LARGEST_SCATTER_RADIUS);
  CONSTANT(IB_FARTHEST_SCATTER_POINT);
  CONSTANT(IB_CONSTANT_MAP);
  CONSTANT(IB_FLOAT_MAP);
  CONSTANT(IB_BYTE_MAP);
  CONSTANT(IB_ASKED_MAP);
  CONSTANT(IB_NEEDS_NOTHING);
  CONSTANT(IB_NEEDS_STEPS);
  CONSTANT(IB_NEEDS_DENSITY);
  STRUCT(IB_MAP, ib_map, FIELD(type), FIELD(samples), FIELD(width), FIELD(rows), FIELD(min),
         FIELD(max), FIELD(constant));
  STRUCT(IB_SPECIES, ib_species, FIELD(values), FIELD(value_count), FIELD(weight), FIELD(slope),
         FIELD(altitude), FIELD(align));
  STRUCT(IB_SCATTER_OPTIONS, ib_scatter_options, FIELD(spacing), FIELD(radius), FIELD(height),
         FIELD(density), FIELD(species), FIELD(species_count), FIELD(seed));
  STRUCT(IB_SCATTER_WORK, ib_scatter_work, FIELD(need), FIELD(places), FIELD(count));
}

static void print_crowds(void) {
  CONSTANT(IB_SPARE_FLOATS);
  CONSTANT(IB_NO_CLIP);
  CONSTANT(IB_MOST_CLIPS);
  CONSTANT(IB_MOST_BLENDED);
  STRUCT(IB_JOINT, ib_joint, FIELD(parent), FIELD(pivot), FIELD(lead));
  STRUCT(IB_PALETTE_ENTRY, ib_palette_entry, FIELD(joint), FIELD(inverse));
  STRUCT(IB_RIG, ib_rig, FIELD(joints), FIELD(joint_count), FIELD(rest), FIELD(keyframes));
  STRUCT(IB_CLIP, ib_clip, FIELD(duration), FIELD(events));
  STRUCT(IB_FIGURE, ib_figure, FIELD(clips), FIELD(probes), FIELD(size));
  STRUCT(IB_CROWD_OPTIONS, ib_crowd_options, FIELD(figures), FIELD(offsets));
  STRUCT(IB_COMMAND, ib_command, FIELD(time), FIELD(fade), FIELD(speed), FIELD(start_at),
         FIELD(blend_count), FIELD(clips), FIELD(weights), FIELD(then), FIELD(mask),
         FIELD(only_prepares));
  STRUCT(IB_PLAYING, ib_playing, FIELD(time), FIELD(clip), FIELD(finished));
  STRUCT(IB_EVENT, ib_event, FIELD(time), FIELD(index), FIELD(clip), FIELD(event));
}

/* JavaScript checks these itself, so that its errors can name the bad value. */
static void print_limits(void) {
  CONSTANT(ALL_LAYERS);
  CONSTANT(LAST_KIND);
  CONSTANT(MAX_STRIDE);
  CONSTANT(MOST_LEVELS);
  CONSTANT(MOST_IN_RANGE);
  CONSTANT(LARGEST_IMAGE_SIDE);
  CONSTANT(CELL_LIMIT);
}

/* For records and columns, which JavaScript reads and writes in place. */
static void print_records(void) {
  enum { SAVED_HEADER_BYTES = sizeof(saved_header) };
  CONSTANT(SAVED_HEADER_BYTES);
  CONSTANT(EXCHANGE_BYTES);
  CONSTANT(TRANSFER_BYTES);
  CONSTANT(BLOCK_SHIFT);
  CONSTANT(HIDDEN_LAYERS);
  CONSTANT(KINDS);
  CONSTANT(SCALE);
  CONSTANT(COLOR);
  CONSTANT(ROTATION);
  CONSTANT(RANGE_WORDS);
  STRUCT(RECORD_STORE, record_store, NESTED(version, changes.version),
         NESTED(stamps, changes.stamps), NESTED(moved, changes.moved),
         NESTED(placement_version, changes.placement_version), FIELD(records), FIELD(count),
         FIELD(capacity), FIELD(stride));
  CONSTANT(PLACEMENT_ROTATION);
  CONSTANT(PLACEMENT_FLOATS);
  CONSTANT(MATRIX_NOT_FINITE);
  CONSTANT(MATRIX_PROJECTS);
  CONSTANT(MATRIX_SHEARS);
  CONSTANT(MATRIX_TURNS);
  CONSTANT(MATRIX_FAULTS);
}

/* For the work on grids that pauses while JavaScript's callbacks run. */
static void print_groupings(void) {
  CONSTANT(NO_GROUP);
  CONSTANT(WITH_MATRIX);
  CONSTANT(WITH_COLOR);
  CONSTANT(WITH_CELL);
  CONSTANT(PLAN_READY);
  STRUCT(VECTOR, vector, FIELD(items), FIELD(count));
  STRUCT(GRID_VIEW, grid_view, FIELD(view_projection), FIELD(margin), FIELD(volume),
         FIELD(occluders_version), FIELD(occluders));
  STRUCT(BOX_SWEEP, box_sweep, FIELD(box), FIELD(delta));
  STRUCT(ROW_CHANGE, row_change, FIELD(start), FIELD(added), FIELD(values));
}

int main(void) {
  print_public_api();
  print_public_lists();
  print_motion_and_scatter();
  print_crowds();
  print_limits();
  print_records();
  print_groupings();
  return 0;
}
