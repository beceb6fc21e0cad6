/* The rest of the public API, on scenes whose answers are known. Each call is made with allocations
 * failing at every point, until it gets through. */
#include "grid/grid_saving.h"
#include "retrying.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(readability-function-cognitive-complexity): it counts the loop in OK. */

static const ib_box CUBES[3] = {
    {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}, {{NAN}, {0}}, {{-0.5, -0.5, -0.5}, {0.5, 3, 0.5}}};
static const ib_meshes CUBE = {CUBES, 0};
static const ib_meshes BY_KIND = {CUBES, 3};
/* Orthographic, along -z: it takes in -10 to 10 each way. */
static const ib_view FRONT = {
    .view_projection = {0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.1, 0, 0, 0, 0, 1}};

/* Instance i is at x = 2 i. */
static ib_buffer *row_of(uint32_t count) {
  ib_buffer *buffer = NULL;
  OK(ib_new(&(ib_options){.rotation = true, .extra_floats = 3}, &buffer));
  OK(ib_resize(buffer, count));
  for (uint32_t i = 0; i < count; i++) OK(ib_set_transform(buffer, i, 2 * (float)i, 0, 0));
  return buffer;
}

static void test_fields(void) {
  ib_buffer *buffer = row_of(100);
  ib_records records;
  float matrix[16];
  OK(ib_get_records(buffer, &records));
  OK(ib_set_rotation(buffer, 40, 0, 0, 3, 3));
  OK(ib_set_attribute(buffer, 41, 1, ((float[]){7, 8}), 2));
  OK(ib_get_matrix(buffer, 40, matrix));
  OK(ib_set_matrix(buffer, 99, matrix));
  const float *last = records.floats + 99 * 17;
  CHECK(fabsf(matrix[1] - 1) < 1e-6F && last[0] == 80 && fabsf(last[12] - sqrtf(0.5F)) < 1e-6F &&
        records.floats[41 * 17 + 16] == 8);

  ib_range range = {0};
  CHECK(ib_next_change(&records, records.version, &range) && range.first == 32 &&
        range.count == 32);
  CHECK(ib_next_change(&records, records.version, &range) && range.first == 96 && range.count == 4);
  CHECK(!ib_next_change(&records, records.version, &range));

  matrix[4] = matrix[5] = 1;
  float *edited = NULL;
  BAD(ib_set_matrix(buffer, 0, matrix));
  BAD(ib_set_rotation(buffer, 0, 0, 0, 0, 0));
  BAD(ib_set_attribute(buffer, 0, 2, matrix, 2));
  BAD(ib_set_attribute(buffer, 0, UINT32_MAX, matrix, 2));
  BAD(ib_set_layers(buffer, 0, 256));
  BAD(ib_set_kind(buffer, 0, 65536));
  CHECK(ib_edit(buffer, 99, 2, &edited) == IB_BAD_INDEX &&
        ib_remove_range(buffer, 1, UINT32_MAX) == IB_BAD_INDEX);
  CHECK(ib_remove_many(buffer, (uint32_t[]){1, 100}, 2) == IB_BAD_INDEX && ib_count(buffer) == 100);
  ib_free(buffer);
}

static void test_ids_and_saving(void) {
  ib_buffer *buffer = row_of(10);
  uint64_t ids[2];
  OK(ib_id_at(buffer, 7, &ids[0]));
  OK(ib_id_at(buffer, 2, &ids[1]));
  OK(ib_set_layers(buffer, 7, 6));
  OK(ib_set_kind(buffer, 7, 513));
  OK(ib_remove_many(buffer, ((uint32_t[]){2, 9, 2}), 3));
  OK(ib_remove_range(buffer, 0, 2));
  OK(ib_sort_spatially(buffer));

  ib_bytes bytes;
  ib_attribute attributes[2] = {{"wind", 2, false}, {"tag", 1, true}};
  OK(ib_serialize(buffer, attributes, 2, &bytes));
  ib_buffer *loaded = NULL;
  OK(ib_deserialize(bytes.items, bytes.count, &loaded));
  uint32_t found[3];
  OK(ib_index_of(loaded, ids[0], &found[0]));
  OK(ib_get_layers(loaded, found[0], &found[1]));
  OK(ib_get_kind(loaded, found[0], &found[2]));
  CHECK(ib_count(loaded) == 6 && ib_pack(loaded, NULL)[17 * found[0]] == 14 && found[1] == 6 &&
        found[2] == 513);
  CHECK(ib_index_of(loaded, ids[1], found) == IB_NOT_FOUND &&
        ib_index_of(loaded, UINT64_MAX, found) == IB_NOT_FOUND);

  ib_grid *grid = NULL;
  CHECK(ib_deserialize(bytes.items, bytes.count - 1, &loaded) == IB_CUT_SHORT);
  CHECK(ib_grid_deserialize(bytes.items, bytes.count, &grid) == IB_FOREIGN_BYTES);
  bytes.items[200] ^= 1;
  CHECK(ib_deserialize(bytes.items, bytes.count, &loaded) == IB_ALTERED);
  bytes.items[4] = 99;
  CHECK(ib_deserialize(bytes.items, bytes.count, &loaded) == IB_NEWER_FORMAT);
  BAD(ib_serialize(buffer, attributes, 1, &bytes));
  static const char *const bad_names[] = {NULL,    "",      "7", "\xc0\x80", "\xed\xa0\x80",
                                          "a\xe2", "color", "x", "wind",     "valueOf"};
  for (int k = 0; k < 10; k++) {
    attributes[1].name = bad_names[k];
    BAD(ib_serialize(buffer, attributes, 2, &bytes));
  }
  ib_release(bytes.items);
  static const char *const good_names[] = {"7up", "07",   "wind-x",
                                           "x y", "a\"b", "\xf0\x9f\x8c\xb2"};
  for (int k = 0; k < 6; k++) {
    attributes[1].name = good_names[k];
    OK(ib_serialize(buffer, attributes, 2, &bytes));
    ib_release(bytes.items);
  }
  ib_free(loaded);
  ib_free(buffer);
}

static void expect_indices(const ib_indices *found, uint32_t first, uint32_t count) {
  CHECK(found->count == count);
  for (uint32_t k = 0; k < count; k++) CHECK(found->items[k] == first + k);
  ib_release(found->items);
}

static void test_queries(void) {
  ib_buffer *buffer = row_of(1000);
  ib_indices found;
  OK(ib_set_layers(buffer, 0, 2));
  OK(ib_set_kind(buffer, 999, 1));
  OK(ib_query_box(buffer, (&(ib_box){{-INFINITY, 0, 0}, {8, 0, 0}}), NULL, 1, &found));
  expect_indices(&found, 1, 4);
  OK(ib_query_sphere(buffer, ((double[]){1998, 0, 0}), 3.5, &BY_KIND, 1, &found));
  expect_indices(&found, 997, 2);
  OK(ib_query_frustum(buffer, FRONT.view_projection, ((double[]){0.3, -1, 0.3, 1, 0.7, 0}), 3,
                      &CUBE, 1, &found));
  expect_indices(&found, 2, 2);

  ib_hits hits;
  ib_hit hit;
  ib_box box;
  const ib_ray ray = {{21, 0, 0}, {-1e300, 0, 0}, 5};
  OK(ib_nearest(buffer, ray.origin, 2, INFINITY, 1, &hits));
  CHECK(hits.count == 2 && hits.items[0].index == 10 && hits.items[1].index == 11 &&
        hits.items[1].distance == 1);
  ib_release(hits.items);
  OK(ib_raycast_all(buffer, &ray, &BY_KIND, 1, &hits));
  CHECK(hits.count == 3 && hits.items[2].index == 8 && hits.items[2].distance == 4.5);
  ib_release(hits.items);
  OK(ib_raycast(buffer, &ray, &CUBE, 1, &hit));
  OK(ib_bounds(buffer, &BY_KIND, &box));
  CHECK(hit.index == 10 && hit.distance == 0.5 && box.max[0] == 1996.5);

  CHECK(ib_raycast(buffer, &ray, &CUBE, 0, &hit) == IB_NOT_FOUND);
  BAD(ib_raycast(buffer, &(ib_ray){0}, &CUBE, 1, &hit));
  BAD(ib_raycast(buffer, &ray, NULL, 1, &hit));
  BAD(ib_bounds(buffer, (&(ib_meshes){CUBES + 1, 0}), &box));
  BAD(ib_query_box(buffer, (&(ib_box){{1, 0, 0}, {0}}), NULL, 1, &found));
  BAD(ib_query_sphere(buffer, ray.origin, NAN, NULL, 1, &found));
  BAD(ib_query_frustum(buffer, FRONT.view_projection, ray.origin, 1, NULL, 1, &found));
  BAD(ib_nearest(buffer, ray.origin, 1, -1, 1, &hits));
  ib_free(buffer);
}

/* How many records have changed since `version`. */
static uint32_t changed_records(const ib_buffer *buffer, uint64_t version) {
  ib_records records;
  OK(ib_get_records(buffer, &records));
  uint32_t total = 0;
  for (ib_range range = {0}; ib_next_change(&records, version, &range);) total += range.count;
  return total;
}

static void test_restoring(void) {
  ib_buffer *buffer = row_of(1000);
  uint64_t ids[2];
  uint32_t found = 0;
  ib_bytes bytes;
  ib_records before;
  OK(ib_set_kind(buffer, 7, 2));
  OK(ib_id_at(buffer, 500, &ids[0]));
  OK(ib_serialize(buffer, (&(ib_attribute){"wind", 3, false}), 1, &bytes));
  OK(ib_swap_remove(buffer, 500));
  OK(ib_set_layers(buffer, 100, 0));
  OK(ib_id_at(buffer, 3, &ids[1]));
  OK(ib_get_records(buffer, &before));
  CHECK(ib_restore(buffer, bytes.items, bytes.count - 1) == IB_CUT_SHORT);
  OK(ib_restore(buffer, bytes.items, bytes.count));
  OK(ib_index_of(buffer, ids[0], &found));
  CHECK(found == 500 && ib_index_of(buffer, ids[1], &found) == IB_NOT_FOUND);
  OK(ib_get_layers(buffer, 100, &found));
  CHECK(found == IB_ALL_LAYERS && changed_records(buffer, before.version) == 32 + 32 + 8);

  ib_buffer *other = row_of(1000);
  OK(ib_set_color(other, 900, 1, 0, 0, 1));
  OK(ib_get_records(buffer, &before));
  OK(ib_batch_update(buffer, ib_pack(other, NULL), 1000));
  OK(ib_get_kind(buffer, 7, &found));
  CHECK(!found && changed_records(buffer, before.version) == 64 &&
        ib_index_of(buffer, ids[0], &found) == IB_NOT_FOUND);
  ib_free(other);

  OK(ib_new(&(ib_options){.extra_floats = 7}, &other));
  BAD(ib_restore(other, bytes.items, bytes.count));
  BAD(ib_restore(NULL, bytes.items, bytes.count));
  ib_release(bytes.items);
  ib_free(other);
  ib_free(buffer);
}

static void test_shapes_and_masks(void) {
  ib_buffer *buffer = row_of(1000);
  OK(ib_set_scale(buffer, 0, 40, 1, 40));
  OK(ib_set_layers(buffer, 999, 0));
  ib_meshes prepared;
  OK(ib_meshes_prepare(&BY_KIND, &prepared));
  const ib_box above = {{-1, 25, -1}, {1, 26, 1}};
  const double raised[16] = {1, [5] = 1, [10] = 1, [13] = -25, [15] = 1};
  ib_indices found;
  for (ib_shape shape = IB_AS_SPHERE; shape <= IB_AS_BOX; shape++) {
    OK(ib_query_box_as(buffer, &above, &prepared, shape, 1, &found));
    expect_indices(&found, 0, shape == IB_AS_SPHERE);
    OK(ib_query_sphere_as(buffer, above.min, 1, &prepared, shape, 1, &found));
    expect_indices(&found, 0, shape == IB_AS_SPHERE);
    OK(ib_query_frustum_as(buffer, raised, NULL, 0, &prepared, shape, 1, &found));
    expect_indices(&found, 0, shape == IB_AS_SPHERE);
  }
  OK(ib_query_sphere_as(buffer, above.min, 24.5, &CUBE, IB_AS_BOX, 1, &found));
  expect_indices(&found, 0, 1);
  BAD(ib_query_box_as(buffer, &above, NULL, IB_AS_BOX, 1, &found));
  BAD(ib_query_frustum_as(buffer, raised, NULL, 0, &CUBE, (ib_shape)2, 1, &found));

  /* With prepared meshes, neither needs any memory. */
  ib_box all = {0};
  ib_box seen = {0};
  start_failing();
  CHECK(ib_bounds(buffer, &prepared, &all) == IB_OK &&
        ib_bounds_in_layers(buffer, &prepared, 1, &seen) == IB_OK && !ib_heap_fail_after(-1, 0));
  CHECK(all.max[0] == 1998.5 && seen.max[0] == 1996.5);
  CHECK(ib_bounds_in_layers(buffer, &CUBE, 0, &seen) == IB_NOT_FOUND);
  BAD(ib_bounds_in_layers(buffer, &CUBE, 256, &seen));
  BAD(ib_meshes_prepare(&CUBE, &prepared));

  /* A list has its own copy. */
  ib_list *list = NULL;
  uint32_t count = 0;
  OK(ib_list_new(buffer, &prepared, NULL, false, &list));
  ib_meshes_release(&prepared);
  ib_meshes_release(&prepared);
  OK(ib_list_update(list, &FRONT));
  CHECK(ib_list_indices(list, &count) && count == 6);
  ib_list_free(list);
  ib_free(buffer);
}

/* Many walls that stand far off, brought back by their buffer's matrix, and removed in any order.
 */
static void test_placed_occluders(void) {
  enum { WALLS = 101 };
  const ib_triangles wall = {(float[]){5, -99, 4, 5, 99, 4, 99, 0, 4}, 3, (uint32_t[]){0, 1, 2}, 3};
  const double to_world[16] = {1, [5] = 1, [10] = 1, [12] = -5e6, [15] = 1};
  ib_buffer *buffer = row_of(10);
  ib_buffer *places = row_of(1);
  OK(ib_set_transform(places, 0, 5e6F, 0, 0));
  ib_view view = FRONT;
  ib_list *list = NULL;
  uint32_t handles[WALLS];
  OK(ib_list_new(buffer, &CUBE, NULL, false, &list));
  OK(ib_occluders_new(64, 32, &view.occluders));
  BAD(ib_occluders_add_instances_at(view.occluders, &wall, places, (double[16]){0}, NULL));
  for (int k = 0; k < WALLS; k++)
    OK(ib_occluders_add_instances_at(view.occluders, &wall, places, to_world, &handles[k]));
  for (int k = 1; k <= WALLS; k++) {
    OK(ib_occluders_remove(view.occluders, handles[k * 37 % WALLS]));
    BAD(ib_occluders_remove(view.occluders, handles[k * 37 % WALLS]));
    OK(ib_list_update(list, &view));
    uint32_t count = 0;
    ib_list_indices(list, &count);
    CHECK(count == (k < WALLS ? 3U : 6U));
  }
  ib_occluders_free(view.occluders);
  ib_list_free(list);
  ib_free(places);
  ib_free(buffer);
}

static void test_lists(void) {
  ib_buffer *buffer = row_of(1000);
  OK(ib_set_kind(buffer, 1, 2));
  OK(ib_set_kind(buffer, 2, 1));
  ib_list_settings settings = ib_list_defaults();
  settings.level_starts = (double[]){5};
  settings.level_count = 2;
  ib_list *list = NULL;
  OK(ib_list_new(buffer, &BY_KIND, &settings, true, &list));
  OK(ib_list_update(list, &FRONT));
  ib_range far;
  ib_range tall;
  ib_records records;
  OK(ib_list_level(list, 1, &far));
  OK(ib_list_kind(list, 0, 2, &tall));
  OK(ib_list_records(list, &records));
  CHECK(far.first == 2 && far.count == 3 && tall.count == 1 &&
        ib_list_indices(list, NULL)[tall.first] == 1);
  CHECK(records.count == 5 && records.stride == 68 && records.floats[4 * 17] == 10);

  settings.by_size = true;
  settings.level_starts = (double[]){0.15};
  OK(ib_list_configure(list, &settings));
  OK(ib_list_update(list, &FRONT));
  OK(ib_list_level(list, 0, &tall));
  CHECK(tall.count == 1 && ib_list_indices(list, NULL)[0] == 1);

  /* A wall in front of all from x = 5 on, which then moves away. */
  const ib_triangles wall = {(float[]){5, -99, 4, 5, 99, 4, 99, 0, 4}, 3, (uint32_t[]){0, 1, 2}, 3};
  ib_buffer *places = row_of(1);
  ib_view view = FRONT;
  uint32_t handle = 0;
  uint32_t counts[4];
  OK(ib_occluders_new(256, 128, &view.occluders));
  OK(ib_occluders_add_instances(view.occluders, &wall, places, NULL));
  for (int step = 0; step < 4; step++) {
    if (step == 1) OK(ib_set_transform(places, 0, 2, 0, 0));
    if (step == 2) OK(ib_occluders_add(view.occluders, &wall, NULL, &handle));
    if (step == 3) OK(ib_occluders_remove(view.occluders, handle));
    OK(ib_list_update(list, &view));
    ib_list_indices(list, &counts[step]);
  }
  CHECK(counts[0] == 2 && counts[1] == 3 && counts[2] == 2 && counts[3] == 3);

  BAD(ib_occluders_remove(view.occluders, handle));
  BAD(ib_occluders_add(view.occluders, (&(ib_triangles){wall.positions, 2, wall.indices, 3}), NULL,
                       NULL));
  BAD(ib_occluders_new(0, 1, &view.occluders));
  settings.hysteresis = 1;
  BAD(ib_list_configure(list, &settings));
  BAD(ib_list_new(buffer, &CUBE, &(ib_list_settings){0}, false, &list));
  view.eye[0] = NAN;
  BAD(ib_list_update(list, &view));
  CHECK(ib_list_level(list, 2, &far) == IB_BAD_INDEX &&
        ib_list_kind(list, 0, 3, &far) == IB_BAD_INDEX);
  OK(ib_from_zero_to_one(view.view_projection, true, view.view_projection));
  CHECK(view.view_projection[10] == 0.2 && view.view_projection[14] == 1);
  ib_occluders_free(view.occluders);
  ib_list_free(list);
  ib_free(places);
  ib_free(buffer);
}

static void describe_cell(uint16_t cell, ib_cell_appearance *appearance, void *red) {
  *appearance = (ib_cell_appearance){cell != 3, true, cell, {*(float *)red, 0, 0, 1}};
}

static void test_groups(const ib_grid *grid) {
  float red = NAN;
  ib_groups *groups = NULL;
  ib_records records[3];
  OK(ib_groups_new((&(ib_groups_options){describe_cell, &red, 0, true}), &groups));
  BAD(ib_groups_update(groups, grid, NULL, NULL));
  red = 0.25F;
  OK(ib_groups_update(groups, grid, FRONT.view_projection, NULL));
  for (uint16_t k = 0; k < 3; k++) OK(ib_groups_records(groups, k + 1, &records[k]));
  CHECK(records[0].count == 64 - 8 - 2 && records[1].count == 1 && !records[2].count);
  CHECK(records[1].stride == 44 && records[1].floats[6] == red && records[1].floats[10] == 2);
  ib_groups_free(groups);
}

static void test_grid_saving(const ib_grid *grid, const ib_bytes *bytes) {
  /* At an odd address, with exactly enough room, and with a heap that gives nothing. */
  uint8_t *room = memset(malloc(bytes->count + 1), 0xff, bytes->count + 1);
  uint32_t length = 0;
  ib_heap_fail_after(0, UINT32_MAX);
  CHECK(ib_grid_serialize_into(grid, NULL, 0, &length) == IB_OK && length == bytes->count);
  CHECK(ib_grid_serialize_into(grid, room + 1, length - 1, &length) == IB_BAD_ARGUMENT);
  CHECK(ib_grid_serialize_into(grid, room + 1, length, &length) == IB_OK);
  CHECK(!ib_heap_fail_after(-1, 0) && !memcmp(room + 1, bytes->items, length));

  ib_grid *copy = NULL;
  CHECK(ib_grid_deserialize_within(room + 1, length, 5000, &copy) == IB_OUT_OF_MEMORY && !copy);
  OK(ib_grid_deserialize_within(room + 1, length, 20000, &copy));
  CHECK(ib_grid_count(copy) == ib_grid_count(grid));
  ib_grid_free(copy);

  /* One chunk too few, under a right checksum, is refused with no call to the allocator. */
  saved_grid_header *header = memcpy(room, bytes->items, length);
  header->chunk_count++;
  reseal(room, length);
  ib_heap_fail_after(0, UINT32_MAX);
  CHECK(ib_grid_deserialize(room, length, &copy) == IB_ALTERED && !ib_heap_fail_after(-1, 0));
  free(room);
}

static void test_emptied_chunks(void) {
  ib_grid *grid = NULL;
  OK(ib_grid_new(NULL, &grid));
  CHECK(ib_grid_fill(grid, &(ib_block){{0}, {256, 64, 256}}, 1) == IB_OK);
  const uint64_t full = ib_grid_version(grid);
  CHECK(ib_grid_fill(grid, &(ib_block){{0, 16, 0}, {256, 48, 256}}, 0) == IB_OK);
  /* Emptying works even with no memory in which to note its version, as in the first round. */
  for (int32_t x = 0; x < 2; x++) {
    ib_heap_fail_after(x ? -1 : 0, UINT32_MAX);
    const uint64_t version = ib_grid_version(grid);
    CHECK(ib_grid_fill(grid, &(ib_block){{16 * x, 0, 0}, {16, 16, 16}}, 0) == IB_OK);
    ib_heap_fail_after(-1, 0);
    ib_chunks chunks;
    OK(ib_grid_chunks(grid, version, &chunks));
    CHECK(chunks.count == (x ? 1 : 769) && chunks.items[0] == 16 * x);
    ib_release(chunks.items);
  }
  ib_chunks chunks;
  OK(ib_grid_chunks(grid, full, &chunks));
  CHECK(chunks.count == 770);
  ib_release(chunks.items);
  ib_grid_free(grid);
}

static void test_grid_world(void) {
  ib_grid *grid = NULL;
  ib_block block = {{-2, -2, -2}, {4, 4, 4}};
  OK(ib_grid_new((&(ib_grid_frame){{0, 0, 0}, {2, 2, 2}}), &grid));
  CHECK(ib_grid_bounds(grid, &block) == IB_NOT_FOUND);
  OK(ib_grid_fill(grid, &block, 1));
  const uint64_t version = ib_grid_version(grid);
  uint16_t cells[2] = {0, 2};
  const ib_block pair = {{0, 1, 1}, {2, 1, 1}};
  OK(ib_grid_set_region(grid, &pair, cells, 2, true));
  OK(ib_grid_set(grid, 1, 1, 0, 3));
  ib_chunks chunks;
  OK(ib_grid_chunks(grid, version, &chunks));
  CHECK(chunks.count == 1 && !chunks.items[0]);
  ib_release(chunks.items);

  ib_bytes bytes;
  OK(ib_grid_serialize(grid, &bytes));
  test_grid_saving(grid, &bytes);
  ib_grid_free(grid);
  OK(ib_grid_deserialize(bytes.items, bytes.count, &grid));
  ib_release(bytes.items);
  ib_grid_frame frame;
  OK(ib_grid_get_frame(grid, &frame));
  OK(ib_grid_get_region(grid, &pair, cells, 2));
  OK(ib_grid_bounds(grid, &block));
  CHECK(ib_grid_count(grid) == 64 && frame.cell_size[1] == 2 && cells[0] == 1 && cells[1] == 2 &&
        block.size[2] == 4);

  ib_cell_hit hit;
  OK(ib_grid_raycast(grid, (&(ib_ray){{3, 9, 3}, {0, -2, 0}, INFINITY}), &hit));
  CHECK(hit.cell == 2 && hit.distance == 5 && hit.normal[1] == 1);
  OK(ib_grid_sweep_box(grid, (&(ib_box){{2.5, 6, 2.5}, {3, 7, 3}}), ((double[]){0, -8, 0}),
                       &cells[1], 1, &hit));
  CHECK(hit.at[1] == 0 && hit.distance == 0.5);
  test_groups(grid);

  CHECK(ib_grid_get(grid, 1 << 23, 0, 0, cells) == IB_BAD_INDEX);
  CHECK(ib_grid_fill(grid, &(ib_block){{0}, {1, UINT32_MAX, 1}}, 1) == IB_BAD_INDEX);
  BAD(ib_grid_get_region(grid, &pair, cells, 1));
  BAD(ib_grid_chunks(grid, UINT64_MAX, &chunks));
  BAD(ib_grid_new(&(ib_grid_frame){0}, &grid));
  ib_grid_clear(grid);
  CHECK(!ib_grid_count(grid));
  ib_grid_free(grid);
}
/* NOLINTEND(readability-function-cognitive-complexity) */

void test_public_scenes(void) {
  test_fields();
  test_ids_and_saving();
  test_queries();
  test_restoring();
  test_shapes_and_masks();
  test_placed_occluders();
  test_lists();
  test_grid_world();
  test_emptied_chunks();
  CHECK(refusals > 100);
}
