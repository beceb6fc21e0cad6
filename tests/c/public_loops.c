/* Emitting, integrating and scattering through the public header, under failed allocations. */
#include "retrying.h"
#include "validate.h"

#include <math.h>
#include <string.h>

enum { VELOCITY = 10, LIFE = 13 };

static void test_fountain(void) {
  ib_buffer *sparks = NULL;
  OK(ib_new(&(ib_options){.extra_floats = 4}, &sparks));
  const ib_value values[] = {
      {{VELOCITY, 3}, IB_APART, {{-1, 8, -1}}, {{1, 8, 1}}},
      {{LIFE, 1}, IB_APART, {{0.1F}}, {{1}}},
      {{IB_KIND_OFFSET, 1}, IB_WHOLE_NUMBERS, {.integers = {1}}, {.integers = {2}}},
  };
  uint32_t first = 9;
  OK(ib_emit(sparks, 1001, values, 3, 7, &first));
  ib_records records;
  ib_packer *packer = NULL;
  OK(ib_get_records(sparks, &records));
  OK(ib_packer_new(&records, (ib_field[]){{0, 3}, {LIFE, 1}}, 2, &packer));

  const ib_rate rates[] = {
      {.field = {VELOCITY, 3}, .plus = {0, -8, 0}},
      {.field = {0, 3}, .of = {VELOCITY, 3}, .times = {1, 1, 1}},
      {.field = {LIFE, 1}, .plus = {-1}},
  };
  ib_step step = {rates, 3, 0.5F, {LIFE, 1}, packer};
  uint32_t removed = 0;
  const float *packed = NULL;
  OK(ib_integrate(sparks, &step, &removed));
  OK(ib_pack_fields(packer, &packed));
  CHECK(first == 0 && removed > 400 && removed < 500 && ib_count(sparks) == 1001 - removed);
  for (uint32_t i = 0; i < ib_count(sparks); i++)
    CHECK(packed[4 * i + 1] == 2 && packed[4 * i + 3] == ib_pack(sparks, NULL)[14 * i + LIFE]);

  BAD(ib_emit(sparks, 1, &(ib_value){.field = {LIFE, 2}}, 1, 0, NULL));
  BAD(ib_emit(sparks, 1, &(ib_value){.field = {10, 4}, .spread = IB_ANY_ROTATION}, 1, 0, NULL));
  BAD(ib_emit(sparks, 1, &(ib_value){.field = {0, 1}, .max = {{NAN}}}, 1, 0, NULL));
  BAD(ib_emit(sparks, 1, NULL, 1, 0, NULL));
  BAD(ib_packer_new(&records, &(ib_field){UINT32_MAX, 2}, 1, &packer));
  step.rates = &(ib_rate){.field = {0, 3}, .of = {VELOCITY, 2}};
  step.rate_count = 1;
  BAD(ib_integrate(sparks, &step, NULL));
  BAD(ib_integrate(sparks, &(ib_step){.seconds = NAN}, NULL));
  ib_packer_free(packer);
  ib_free(sparks);
}

/* Steps, with the ground at a tenth of x, and answers half of each question at a time. */
static void finish(ib_scatter *wood) {
  ib_scatter_work work = {0};
  uint32_t answered = 0;
  for (ib_status status = IB_OUT_OF_MEMORY; status != IB_OK || work.need != IB_NEEDS_NOTHING;) {
    maybe_fail_soon();
    status = ib_scatter_step(wood, answered, &work);
    CHECK(status == IB_OK || status == IB_OUT_OF_MEMORY);
    answered = status == IB_OK ? (work.count + 1) / 2 : 0;
    for (uint32_t k = 0; k < answered; k++) work.places[3 * k + 2] = work.places[3 * k] / 10;
  }
  ib_heap_fail_after(-1, 0);
}

static uint8_t saved[1 << 20];
static uint32_t saved_length;

static bool open_saved(void *user, uint32_t length) {
  (void)user;
  saved_length = length;
  return length <= sizeof saved;
}
static void write_saved(void *user, uint32_t offset, const void *from, uint32_t count) {
  memcpy((uint8_t *)user + offset, from, count);
}
static void read_saved(void *user, uint32_t offset, void *to, uint32_t count) {
  memcpy(to, (uint8_t *)user + offset, count);
}

static uint32_t count_near_origin(ib_buffer *trees) {
  ib_indices found;
  OK(ib_query_box(trees, &(ib_box){{-20, -9, -20}, {20, 9, 20}}, NULL, IB_ALL_LAYERS, &found));
  ib_release(found.items);
  return found.count;
}

/* Restores the buffer's own bytes, with its trees where they were or all in one place. */
static void restore_from_afar(ib_buffer *trees, ib_scatter *wood, bool heaped) {
  OK(ib_scatter_move(wood, 0, 0));
  finish(wood);
  const uint32_t near = count_near_origin(trees);
  OK(ib_serialize_to(trees, "[]", 2, &(ib_writer){open_saved, write_saved, saved}));
  const uint32_t length = saved_length;
  for (uint32_t i = 1; heaped && i < ib_count(trees); i++)
    memcpy(saved + 64 + 56 * i, saved + 64, 12);
  reseal(saved, length);
  OK(ib_scatter_move(wood, 150, random_between(-150, 150)));
  finish(wood);
  OK(ib_scatter_note_removals(wood));
  OK(ib_restore_from(trees, &(ib_reader){read_saved, saved, length}));
  OK(ib_scatter_adopt(wood));
  OK(ib_scatter_move(wood, 0, 0));
  finish(wood);
  CHECK(count_near_origin(trees) == near);
  validate_buffer(trees);
}

static void test_wood(void) {
  ib_buffer *trees = NULL;
  ib_scatter *wood = NULL;
  OK(ib_new(&(ib_options){.rotation = true}, &trees));
  const uint8_t mask[] = {255, 255, 255, 100};
  const ib_species fir = {.weight = 1, .slope = {0, 1}, .altitude = {-99, 99}, .align = 1};
  ib_scatter_options options = {
      .spacing = 1,
      .radius = 30,
      .height = {.type = IB_ASKED_MAP},
      .density = {IB_BYTE_MAP, mask, 2, 2, {-200, -200}, {200, 200}, 0},
      .species = &fir,
      .species_count = 1,
  };
  OK(ib_scatter_new(trees, &options, &wood));
  finish(wood);
  CHECK(ib_count(trees) == 0);
  OK(ib_scatter_move(wood, 0, 0));
  finish(wood);
  const uint32_t whole = count_near_origin(trees);
  CHECK(whole > 600 && ib_pack(trees, NULL)[1] == (float)(ib_pack(trees, NULL)[0] / 10.0));
  OK(ib_remove_range(trees, 0, 20));
  OK(ib_scatter_serialize_to(wood, &(ib_writer){open_saved, write_saved, saved}));

  for (int k = 0; k < 40; k++) {
    OK(ib_scatter_move(wood, random_between(-250, 250), random_between(-250, 250)));
    if (k % 4 == 0) OK(ib_scatter_refresh(wood, (double[]){-INFINITY, 0}, (double[]){9, 99}));
    finish(wood);
    if (ib_count(trees)) OK(ib_swap_remove(trees, random_below(ib_count(trees))));
    count_near_origin(trees);
    validate_buffer(trees);
  }
  OK(ib_scatter_move(wood, 0, 0));
  finish(wood);
  const ib_reader reader = {read_saved, saved, saved_length};
  OK(ib_scatter_restore_from(wood, &reader));
  finish(wood);
  CHECK(count_near_origin(trees) == whole - 20);
  /* Any tiles and cells are harmless, behind a sound header. */
  for (int k = 0; k < 200; k++) {
    saved[32 + random_below(saved_length - 32)] = (uint8_t)random_below(256);
    reseal(saved, saved_length);
    OK(ib_scatter_restore_from(wood, &reader));
    finish(wood);
  }

  for (int k = 0; k < 8; k++) restore_from_afar(trees, wood, k % 2);

  BAD(ib_scatter_move(wood, NAN, 0));
  BAD(ib_scatter_step(wood, 1, &(ib_scatter_work){0}));
  options.radius = IB_LARGEST_SCATTER_RADIUS + 1;
  BAD(ib_scatter_new(trees, &options, &wood));
  ib_scatter_free(wood, true);
  CHECK(ib_count(trees) == 0);
  ib_free(trees);
}

void test_public_loops(void) {
  test_fountain();
  test_wood();
  CHECK(refusals > 10);
}
