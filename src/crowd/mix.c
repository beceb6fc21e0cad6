#include "mix.h"

#include "../base/invariant.h"
#include "../base/quaternion.h"
#include "joints.h"

key_moment ib_locate(const ib_rig *rig, int32_t clip, double share) {
  if ((uint32_t)clip >= rig->clip_count) return (key_moment){0};
  const ib_timeline *timeline = &rig->timelines[clip];
  const double progress = share * timeline->slot_count;
  const uint32_t slot = least_of((uint32_t)progress, timeline->slot_count - 1);
  const uint32_t gap = timeline->slots[slot] % 64;
  return (key_moment){timeline->slots[slot] / 64, (float)((progress - (slot & -gap)) / gap)};
}

void ib_mix_at(clip_mix *mix, playback *state, const ib_figure *figure, double time) {
  ib_track_catch_up(&state->body, figure, time);
  mix->count = mix->body_count = ib_track_layers(&state->body, figure, time, mix->layers);
  /* Stored bits may give no layer any weight. */
  if (!mix->count) mix->layers[mix->body_count++] = leading_layer(&state->body, time);
  mix->count = mix->body_count;
  if (state->above.mask) {
    layer above[MOST_LAYERS];
    ib_track_catch_up(&state->above, figure, time);
    const uint32_t count = ib_track_layers(&state->above, figure, time, above);
    for (uint32_t k = 0; k < count; k++) {
      if (clip_of(figure, above[k].clip)) mix->layers[mix->count++] = above[k];
    }
  }
  for (uint32_t k = 0; k < mix->count; k++)
    mix->layers[k].time = ib_layer_time(&mix->layers[k], figure);
}

/* A layer, as one rig plays it. */
typedef struct sampler {
  const float *before, *after;
  const ib_mask *mask; /* null for the body's */
  float blend, weight;
} sampler;

typedef struct samplers {
  sampler of[2 * MOST_LAYERS];
  uint32_t body_count, count;
} samplers;

static void find_samplers(samplers *out, const clip_mix *mix, const ib_figure *figure,
                          const ib_masked_rig *masked) {
  const ib_rig *rig = masked->rig;
  out->body_count = mix->body_count;
  out->count = 0;
  for (uint32_t k = 0; k < mix->count; k++) {
    const layer *each = &mix->layers[k];
    const ib_mask *mask = NULL;
    for (uint32_t m = 0; k >= mix->body_count && !mask && m < masked->mask_count; m++) {
      if (masked->masks[m].name == each->mask) mask = &masked->masks[m];
    }
    if (k >= mix->body_count && !mask) continue;
    const key_moment at = ib_locate(rig, each->clip, share_of(figure, each->clip, each->time));
    const float *before = rig->keyframes + (size_t)at.keyframe * rig->moving_floats;
    out->of[out->count++] = (sampler){before, at.blend > 0 ? before + rig->moving_floats : before,
                                      mask, at.blend, each->weight};
  }
}

INLINE f32x4 sample_four(const sampler *each, uint32_t at) {
  const f32x4 before = load4(each->before + at);
  return before + (load4(each->after + at) - before) * each->blend;
}

/* A masked layer's weight for each of four places in the locals. */
INLINE f32x4 weight_within(const sampler *each, i32x4 places, bool of_quaternions) {
  const uint32_t *range = of_quaternions ? each->mask->quaternions : each->mask->others;
  const i32x4 inside = (places >= (int32_t)range[0]) & (places < (int32_t)range[1]);
  return (f32x4)(inside & (i32x4)splat(each->weight));
}

/* What the masked layers leave to the body. */
INLINE f32x4 body_share(const samplers *all, i32x4 places, bool of_quaternions) {
  f32x4 left = splat(1);
  for (uint32_t k = all->body_count; k < all->count; k++)
    left -= weight_within(&all->of[k], places, of_quaternions);
  return max4(left, splat(0));
}

INLINE f32x4 dot_of_columns(const f32x4 a[4], const f32x4 b[4]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* Four at a time. Kapoulkine's fit, in "Approximating slerp", gives the share at which a straight
 * line has the rotation that slerp would: to a twentieth of a degree, and with no trigonometry. */
INLINE void turn_towards(f32x4 a[4], const f32x4 b[4], f32x4 share) {
  const f32x4 to_unit_a = 1 / sqrt4(max4(dot_of_columns(a, a), splat(1e-30)));
  const f32x4 to_unit_b = 1 / sqrt4(max4(dot_of_columns(b, b), splat(1e-30)));
  const f32x4 dot = dot_of_columns(a, b) * to_unit_a * to_unit_b;
  const f32x4 d = abs4(dot);
  const f32x4 centered = share - 0.5F;
  const f32x4 steep = 1.0904F + d * (-3.2452F + d * (3.55645F - d * 1.43519F));
  const f32x4 bend = steep * centered * centered + 0.848013F + d * (-1.06021F + d * 0.215638F);
  const f32x4 along = share + share * centered * (share - 1) * bend;
  const f32x4 of_a = (1 - along) * to_unit_a;
  const f32x4 of_b = (f32x4)((i32x4)(along * to_unit_b) ^ ((i32x4)dot & INT32_MIN));
  UNROLLED for (int k = 0; k < 4; k++) a[k] = a[k] * of_a + b[k] * of_b;
}

INLINE void sample_quaternions(f32x4 columns[4], const sampler *each, uint32_t at) {
  transpose(columns, sample_four(each, at), sample_four(each, at + 4), sample_four(each, at + 8),
            sample_four(each, at + 12));
}

static void mix_quaternions(float *locals, const samplers *all, uint32_t end) {
  for (uint32_t at = 0; at < end; at += 16) {
    const i32x4 places = (i32x4){0, 4, 8, 12} + (int32_t)at;
    const f32x4 left = body_share(all, places, true);
    f32x4 total = left * all->of[0].weight;
    f32x4 mixed[4];
    sample_quaternions(mixed, &all->of[0], at);
    for (const sampler *each = all->of + 1; each < all->of + all->count; each++) {
      const f32x4 weight = each->mask ? weight_within(each, places, true) : left * each->weight;
      if (!lanes(weight > 0)) continue;
      f32x4 other[4];
      sample_quaternions(other, each, at);
      total += weight;
      turn_towards(mixed, other, weight / max4(total, splat(1e-30)));
    }
    f32x4 rows[4];
    transpose(rows, mixed[0], mixed[1], mixed[2], mixed[3]);
    UNROLLED for (uint32_t k = 0; k < 4; k++) store4(locals + at + 4 * k, rows[k]);
  }
}

static void mix_others(float *locals, const samplers *all, uint32_t at, uint32_t end) {
  for (; at < end; at += 4) {
    const i32x4 places = (i32x4){0, 1, 2, 3} + (int32_t)at;
    const f32x4 left = body_share(all, places, false);
    const f32x4 first = sample_four(&all->of[0], at);
    f32x4 mixed = first;
    for (const sampler *each = all->of + 1; each < all->of + all->count; each++) {
      const f32x4 weight = each->mask ? weight_within(each, places, false) : left * each->weight;
      mixed += (sample_four(each, at) - first) * weight;
    }
    store4(locals + at, mixed);
  }
}

void ib_mix_pose(ib_crowd *crowd, const clip_mix *mix, const ib_figure *figure, uint32_t rig,
                 float *frame) {
  samplers all;
  find_samplers(&all, mix, figure, &figure->rigs[rig]);
  ASSERT(all.count > 0);
  const ib_rig *own = figure->rigs[rig].rig;
  float *locals = crowd->locals;
  if (crowd->rig_in_locals != own) memcpy(locals, own->rest, own->local_floats * sizeof *locals);
  crowd->rig_in_locals = own;

  /* Each step writes past its end, and the next mends that. */
  mix_quaternions(locals, &all, own->quaternion_floats);
  mix_others(locals, &all, own->quaternion_floats, own->moving_floats);
  UNROLLED for (uint32_t k = 0; k < IB_SPARE_FLOATS; k += 4)
      store4(locals + own->moving_floats + k, load4(own->rest + own->moving_floats + k));
  ib_joints_place(own, locals, crowd->worlds);
  ib_joints_write_frame(own, locals, crowd->worlds, frame);
}
