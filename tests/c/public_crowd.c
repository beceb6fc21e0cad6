/* A crowd through the public header: under failed allocations, and with any bits stored. */
#include "retrying.h"

#include <math.h>
#include <string.h>

/* An arm that swings about z, and a hand on it. The locals are the arm's rotation and position, and
 * then the constants: no turn, no move, a scale of 1, and the hand's place. */
enum { MOVING = 7, LOCALS = 20, ARM = 77 };
#define HALF 0.70710678F
#define IDENTITY                                                                                   \
  { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0 }

static const float REST[LOCALS + IB_SPARE_FLOATS] = {0, 0, 0, 1, 0, 0, 0, 0, 0, 0,
                                                     1, 0, 0, 0, 1, 1, 1, 1, 0, 0};
/* At rest; the first clip's two, at rest; and the second's, turned by a quarter. */
static const float KEYFRAMES[5 * MOVING + IB_SPARE_FLOATS] = {[3] = 1,
                                                              [MOVING + 3] = 1,
                                                              [2 * MOVING + 3] = 1,
                                                              [3 * MOVING + 2] = HALF,
                                                              HALF,
                                                              [4 * MOVING + 2] = HALF,
                                                              HALF};
static const ib_joint JOINTS[] = {
    {.position = 11, .rotation = 7, .scale = 14},
    {.position = 4, .rotation = 0, .scale = 14},
    {.parent = 1, .position = 17, .rotation = 7, .scale = 14},
};
static const ib_palette_entry PALETTE[] = {{2, IDENTITY}};
static const uint32_t SLOTS[] = {64 * 1 + 1, 64 * 3 + 1};
static const float TRAVEL[10] = {[5] = 2};
static const ib_timeline TIMELINES[] = {{SLOTS, 1, TRAVEL}, {SLOTS + 1, 1, NULL}};
static const ib_rig RIG = {JOINTS, PALETTE, NULL, 3,         1,         0, REST, 4,
                           MOVING, LOCALS,  3,    KEYFRAMES, TIMELINES, 5, 2};
static const double STEP[] = {0.5};
static const ib_clip CLIPS[] = {{1, STEP, 1, true}, {1, NULL, 0, true}};
static const ib_mask MASK = {ARM, {0, 4}, {4, 7}};
static const ib_masked_rig MASKED = {&RIG, &MASK, 1};
static const ib_figure FIGURE = {CLIPS, &MASKED, 2, 1, NULL, 0, 1, 1};
static const ib_figure *const FIGURES[] = {&FIGURE};
static const ib_crowd_options OPTIONS = {FIGURES, 1, false, {10, 13, 17, 21, 25, 29}};

static const uint32_t EVERYONE[] = {0, 1, 2};

static void test_playing(ib_buffer *units, ib_crowd *crowd, ib_poses *poses) {
  const ib_command blend = {.speed = 1, .blend_count = 2, .clips = {0, 1}, .weights = {1, 1}};
  OK(ib_crowd_play(crowd, 0, &blend));
  OK(ib_crowd_play(crowd, 1,
                   &(ib_command){.speed = 1, .clips = {1}, .then = IB_NO_CLIP, .mask = ARM}));
  const ib_event *events = NULL;
  uint32_t count = 0;
  OK(ib_crowd_advance(crowd, 0, 3, &events, &count));
  CHECK(count == 3 && events[2].time == 2.5 && ib_pack(units, NULL)[2] == 3);

  const float *worlds = NULL;
  const float *frame = NULL;
  OK(ib_crowd_pose(crowd, 0, 3, 0, &worlds, &frame));
  CHECK(fabsf(frame[3] - HALF) < 1e-3F && fabsf(frame[7] - HALF) < 1e-3F && worlds[31] == frame[7]);
  ib_records texels;
  OK(ib_poses_update(poses, crowd, &(ib_pose_view){3, {0, 0, 0, 1}, 0}, EVERYONE, 3, &count));
  OK(ib_poses_records(poses, &texels));
  const uint32_t *words = (const void *)texels.floats;
  CHECK(count >= 3 && words[0] && !words[2] && fabsf(texels.floats[4 * words[1] + 7] - 1) < 1e-3F);

  BAD(ib_crowd_play(crowd, 0, &(ib_command){.clips = {2}, .then = IB_NO_CLIP}));
  BAD(ib_crowd_play(crowd, 0, &(ib_command){.blend_count = 2, .clips = {0, 1}}));
  BAD(ib_crowd_advance(crowd, 1, 0, &events, &count));
  CHECK(ib_crowd_play(crowd, 3, &blend) == IB_BAD_INDEX);
  ib_rig broken = RIG;
  broken.local_floats--;
  BAD(ib_rig_pose(&broken, REST, (float[72]){0}, NULL));
}

static void use_crowd(ib_crowd *crowd, ib_poses *poses) {
  const double time = random_between(0, 5);
  const ib_event *events = NULL;
  const float *floats = NULL;
  uint32_t count = 0;
  const ib_pose_view view = {time, {0, 0, 0, 1}, random_below(2)};
  CHECK(ib_poses_update(poses, crowd, &view, EVERYONE, 3, &count) == IB_OK);
  /* A stored speed may be so great that its events do not fit. */
  ib_heap_fail_after(0, UINT32_MAX);
  CHECK(ib_crowd_advance(crowd, time, time + 0.1, &events, &count) <= IB_OUT_OF_MEMORY);
  ib_heap_fail_after(-1, 0);
  for (uint32_t index = 0; index < 3; index++) {
    const ib_command command = {time,   1,      1,          0, random_below(3),
                                {0, 1}, {1, 2}, IB_NO_CLIP, 0, false};
    CHECK(ib_crowd_playing(crowd, index, time, &(ib_playing){0}) == IB_OK);
    CHECK(ib_crowd_pose(crowd, index, time, 0, &floats, &floats) == IB_OK);
    CHECK(ib_crowd_play(crowd, index, &command) == IB_OK);
  }
}

static void test_any_stored_bits(ib_buffer *units, ib_crowd *crowd, ib_poses *poses) {
  static const uint32_t telling[] = {
      0, 1, 7, 9, 0x10001, 0x3f800000, 0x7f800000, 0x7ff80000, 0x7fc00000, 0xff7fffff, UINT32_MAX};
  const ib_attribute fields[] = {{"clip", 3, false}, {"b0", 4, false}, {"b1", 4, false},
                                 {"b2", 4, false},   {"b3", 4, false}, {"b4", 4, false}};
  for (int k = 0; k < 9; k++) use_crowd(crowd, poses);
  ib_bytes saved;
  OK(ib_set_clock(units, 4));
  OK(ib_serialize(units, fields, 6, &saved));
  static uint32_t copy[1024];
  CHECK(saved.count <= sizeof copy);
  uint32_t loaded = 0;
  for (int round = 0; round < 3000; round++) {
    memcpy(copy, saved.items, saved.count);
    for (int k = 0; k < 30; k++)
      copy[12 + random_below(saved.count / 4 - 12)] = telling[random_below(11)];
    reseal((uint8_t *)copy, saved.count);
    if (ib_restore(units, (uint8_t *)copy, saved.count) != IB_OK) continue;
    loaded++;
    use_crowd(crowd, poses);
  }
  OK(ib_restore(units, saved.items, saved.count));
  CHECK(loaded > 1000 && ib_clock(units) == 4);
  ib_release(saved.items);
}

void test_public_crowd(void) {
  ib_buffer *units = NULL;
  ib_crowd *crowd = NULL;
  ib_poses *poses = NULL;
  OK(ib_new(&(ib_options){.extra_floats = 23}, &units));
  OK(ib_resize(units, 3));
  OK(ib_crowd_new(units, &OPTIONS, &crowd));
  OK(ib_poses_new(&poses));
  test_playing(units, crowd, poses);
  test_any_stored_bits(units, crowd, poses);
  CHECK(refusals > 10);
  ib_poses_free(poses);
  ib_crowd_free(crowd);
  ib_free(units);
}
