/* Levels for each kind, fades and range tables, through the public API. */
#include "retrying.h"

#include <math.h>

/* NOLINTBEGIN(readability-function-cognitive-complexity): it counts the loop in OK. */

enum { ROW = 10000 };

static const ib_box BOXES[2] = {{{-1, 0, 0}, {1, 0, 0}}, {{-1, 0, 0}, {1, 0, 0}}};
static const ib_meshes TWO_KINDS = {BOXES, 2};
/* From the origin along -z, at 90 degrees and with no far plane. */
static const ib_view AHEAD = {.view_projection = {1, [5] = 1, [10] = -1, -1, [14] = -0.2}};

/* Instance i is i + 1 away, and of kind i % 2. */
static ib_list *list_of_row(ib_buffer **buffer, ib_order order) {
  OK(ib_new(NULL, buffer));
  OK(ib_resize(*buffer, ROW));
  for (uint32_t i = 0; i < ROW; i++) {
    OK(ib_set_transform(*buffer, i, 0, 0, -(float)(i + 1)));
    OK(ib_set_kind(*buffer, i, i % 2));
  }
  ib_list_settings settings = ib_list_defaults();
  settings.level_starts = (double[]){5000, 6000};
  settings.level_count = 3;
  settings.order = order;
  ib_list *list = NULL;
  OK(ib_list_new(*buffer, &TWO_KINDS, &settings, false, &list));
  return list;
}

static uint32_t count_at(const ib_list *list, uint32_t level, uint32_t kind) {
  ib_range range;
  OK(ib_list_kind(list, level, kind, &range));
  return range.count;
}

static void test_kind_levels(void) {
  ib_buffer *buffer = NULL;
  ib_list *list = list_of_row(&buffer, IB_BUFFER_ORDER);
  /* An error of 0.1 covers a pixel from 1 + 0.1 * 200 / 2 away. */
  ib_kind_levels kinds[2] = {{(double[]){20, 40}, 3, IB_BY_DISTANCE, 0},
                             {(double[]){0.1}, 2, IB_BY_ERROR, 0}};
  OK(ib_list_set_kind_levels(list, kinds, 2));
  OK(ib_list_set_pixel_error(list, 1, 200));
  /* The later updates go through the index. */
  for (int round = 0; round < 40; round++) {
    OK(ib_list_update(list, &AHEAD));
    CHECK(count_at(list, 0, 0) == 10 && count_at(list, 1, 0) == 10);
    CHECK(count_at(list, 0, 1) == 5 && count_at(list, 1, 1) == ROW / 2 - 5 &&
          !count_at(list, 2, 1));
  }

  kinds[0].fade = 0.1;
  OK(ib_list_set_kind_levels(list, kinds, 2));
  OK(ib_list_set_limit(list, 40));
  OK(ib_list_update(list, &AHEAD));
  uint32_t total = 0;
  uint32_t fading = 0;
  ib_range range;
  const uint32_t *indices = ib_list_indices(list, &total);
  const ib_fade *fades = ib_list_fades(list, &fading);
  OK(ib_list_fading(list, 2, &range));
  CHECK(total == 41 && fading == 2 && range.first == 1 && range.count == 1 && indices[1] == 38);
  CHECK(fades[0].from == 0 && fades[0].to == 192 && fades[1].from == 192 &&
        fades[1].to == IB_FADE_STEPS);

  OK(ib_list_set_kind_levels(list, NULL, 0));
  OK(ib_list_update(list, &AHEAD));
  ib_list_fades(list, &fading);
  CHECK(!fading && count_at(list, 0, 0) == 20);

  BAD(ib_list_set_kind_levels(list, NULL, 1));
  BAD(ib_list_set_kind_levels(list, (&(ib_kind_levels){(double[]){1, 2, 3}, 4, IB_BY_ERROR, 0}),
                              1));
  BAD(ib_list_set_kind_levels(list, (&(ib_kind_levels){(double[]){1, 2}, 3, IB_BY_SIZE, 0}), 1));
  BAD(ib_list_set_kind_levels(list, (&(ib_kind_levels){NULL, 1, IB_BY_SIZE, 1}), 1));
  BAD(ib_list_set_kind_levels(list, (&(ib_kind_levels){NULL, 0, IB_BY_SIZE, 0}), 1));
  BAD(ib_list_set_pixel_error(list, NAN, 100));
  CHECK(ib_list_fading(list, 3, &range) == IB_BAD_INDEX);
  ib_list_free(list);
  ib_free(buffer);
}

static void test_views_and_meshes(void) {
  ib_buffer *buffer = NULL;
  ib_list *list = list_of_row(&buffer, IB_BUFFER_ORDER);
  ib_view view = AHEAD;
  view.units = (double[]){1, 1, 2};
  OK(ib_list_update(list, &view));
  CHECK(count_at(list, 0, 0) + count_at(list, 0, 1) == 2499);

  /* Boxes that are far to one side leave the frustum, and an unbounded view keeps them anyway. */
  uint32_t kept = 0;
  OK(ib_list_set_meshes(list, (&(ib_meshes){&(ib_box){{2e4, 0, 0}, {2e4, 0, 0}}, 0})));
  OK(ib_list_update(list, &AHEAD));
  ib_list_indices(list, &kept);
  CHECK(kept == 0);
  view.unbounded = true;
  OK(ib_list_group_kinds(list, 3));
  OK(ib_list_update(list, &view));
  CHECK(count_at(list, 2, 1) == ROW / 2 && count_at(list, 2, 2) == 0);

  const uint64_t moved_at = ib_list_moved_at(list, 2, 1);
  OK(ib_list_update(list, &view));
  CHECK(moved_at && ib_list_moved_at(list, 2, 1) == moved_at);
  OK(ib_set_kind(buffer, 1, 2));
  OK(ib_list_update(list, &view));
  CHECK(ib_list_moved_at(list, 2, 1) > moved_at && !ib_list_moved_at(list, 3, IB_ALL_KINDS));
  BAD(ib_list_set_meshes(list, NULL));

  ib_kept_bounds bounds = {0};
  OK(ib_bounds_update(buffer, &TWO_KINDS, IB_ALL_LAYERS, 10, &bounds));
  CHECK(bounds.box.min[2] == -10);
  OK(ib_set_layers(buffer, 9, 0));
  OK(ib_bounds_update(buffer, &TWO_KINDS, IB_ALL_LAYERS, 10, &bounds));
  CHECK(bounds.box.min[2] == -9);
  ib_list_free(list);
  ib_free(buffer);
}

static void test_shared_parts(void) {
  ib_buffer *buffer = NULL;
  ib_list *list = list_of_row(&buffer, IB_BUFFER_ORDER);
  ib_parts *parts = NULL;
  ib_ranges *ranges = NULL;
  uint32_t numbers[2];
  uint32_t count = 0;
  OK(ib_parts_new(true, &parts));
  OK(ib_ranges_new_over(parts, &ranges));
  for (uint32_t kind = 0; kind < 2; kind++)
    OK(ib_parts_add(parts, (&(ib_part){kind, 0, 0, 7 + kind}), &numbers[kind]));
  OK(ib_list_update(list, &AHEAD));
  OK(ib_ranges_update(ranges, list));
  CHECK(ib_ranges_of_batch(ranges, 0, false, &count)[0].part == numbers[0] && count == 2);
  OK(ib_parts_remove(parts, 0));
  OK(ib_ranges_update(ranges, list));
  CHECK(ib_ranges_of_batch(ranges, 0, false, &count)[0].tag == 8 && count == 1);
  ib_ranges_free(ranges);
  ib_parts_free(parts);
  ib_list_free(list);
  ib_free(buffer);
}

static void test_blended(void) {
  ib_buffer *buffer = NULL;
  ib_list *list = list_of_row(&buffer, IB_BACK_TO_FRONT);
  ib_parts *parts = NULL;
  ib_ranges *ranges = NULL;
  uint32_t number = 0;
  uint32_t count = 0;
  OK(ib_parts_new(true, &parts));
  OK(ib_ranges_new_over(parts, &ranges));
  OK(ib_parts_add(parts, (&(ib_part){0, 0, 0, 7}), &number));
  OK(ib_parts_add(parts, (&(ib_part){1, 0, 1, 8}), &number));
  OK(ib_list_set_limit(list, 6));
  OK(ib_list_update(list, &AHEAD));
  OK(ib_ranges_set_blended(ranges, ((uint32_t[]){0, 1}), 2));
  OK(ib_ranges_update(ranges, list));
  const ib_turn *turns = ib_ranges_turns(ranges, &count);
  CHECK(count == 6 && turns[0].batch == 1 && turns[5].batch == 0 && turns[5].first == 2);

  /* A part goes by its own middle, and neighbours that follow each other share a range. */
  OK(ib_parts_set_center(parts, number, 0, 0, -100));
  OK(ib_ranges_update(ranges, list));
  turns = ib_ranges_turns(ranges, &count);
  CHECK(count == 2 && turns[0].batch == 1 && turns[0].count == 1);
  CHECK(ib_ranges_of_batch(ranges, 1, false, &count)->count == 3 && count == 1);

  OK(ib_ranges_set_blended(ranges, NULL, 0));
  OK(ib_ranges_update(ranges, list));
  CHECK(!ib_ranges_turns(ranges, &count) && count == 0);
  BAD(ib_ranges_set_blended(ranges, NULL, 1));
  BAD(ib_ranges_set_blended(ranges, ((uint32_t[]){1 << 24}), 1));
  BAD(ib_parts_set_center(parts, number, NAN, 0, 0));
  CHECK(ib_parts_set_center(parts, 2, 0, 0, 0) == IB_BAD_INDEX);
  ib_ranges_free(ranges);
  ib_parts_free(parts);
  ib_list_free(list);
  ib_free(buffer);
}

static void test_ranges(void) {
  ib_buffer *buffer = NULL;
  ib_list *list = list_of_row(&buffer, IB_BACK_TO_FRONT);
  const ib_part parts[3] = {{0, 0, 0, 7}, {1, 0, 0, 8}, {1, 1, 2, 9}};
  ib_ranges *ranges = NULL;
  OK(ib_ranges_new(parts, 3, &ranges));
  BAD(ib_ranges_update(ranges, list));
  OK(ib_list_set_kind_levels(list, (&(ib_kind_levels){(double[]){9000}, 2, IB_BY_DISTANCE, 0.001}),
                             1));
  OK(ib_list_update(list, &AHEAD));
  OK(ib_ranges_update(ranges, list));
  uint32_t count = 0;
  const ib_draw_range *found = ib_ranges_of_batch(ranges, 0, false, &count);
  CHECK(count == 4 && found[0].count == 4096 && found[1].count == 4498 - 4096 && found[3].tag == 8);
  found = ib_ranges_of_batch(ranges, 2, true, &count);
  CHECK(count == 1 && found[0].count == 5 && found[0].part == 2);
  CHECK(!ib_ranges_of_batch(ranges, 1, false, &count) &&
        !ib_ranges_of_batch(ranges, 3, false, &count));

  /* Mixed, the kinds take turns from far to near. */
  OK(ib_list_mix_kinds(list, true));
  OK(ib_list_set_limit(list, 6));
  OK(ib_list_update(list, &AHEAD));
  OK(ib_ranges_update(ranges, list));
  found = ib_ranges_of_batch(ranges, 0, false, &count);
  CHECK(count == 6 && found[0].tag == 8 && found[5].tag == 7 &&
        ib_list_indices(list, NULL)[found[0].first] == 5);
  CHECK(ib_list_kind(list, 0, 0, &(ib_range){0}) == IB_NOT_FOUND);

  OK(ib_resize(buffer, 1));
  BAD(ib_ranges_update(ranges, list));
  BAD(ib_ranges_new((&(ib_part){65536, 0, 0, 0}), 1, &ranges));
  ib_ranges_free(ranges);
  ib_list_free(list);
  ib_free(buffer);
}
/* NOLINTEND(readability-function-cognitive-complexity) */

void test_public_levels(void) {
  test_kind_levels();
  test_views_and_meshes();
  test_shared_parts();
  test_blended();
  test_ranges();
  CHECK(refusals > 20);
}
