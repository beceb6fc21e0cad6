#include "track.h"

/* A clock never reaches this, and a float holds it. */
#define NEVER 1e30
/* A layer this light cannot be seen. Otherwise a fade that starts anew in each frame would never
 * end. */
#define FAINTEST 1e-4F
/* A fade is over this many seconds early, since its duration was rounded. */
#define FADE_ROUNDING 1e-6

double ib_layer_time(const layer *each, const ib_figure *figure) {
  const ib_clip *clip = clip_of(figure, each->clip);
  if (!clip) return 0;
  if (!clip->loops || each->once) return each->time;
  const double slack = CLIP_SLACK * greater(1, fabsf(each->speed));
  return greater(each->time - floor((each->time + slack) / clip->duration) * clip->duration, 0);
}

static double duration_of(const ib_figure *figure, int32_t clip) {
  return clip_of(figure, clip) ? figure->clips[clip].duration : 1;
}

/* `leader`, as another clip at the same phase. */
static layer in_step_with(layer leader, const ib_figure *figure, int16_t clip) {
  const double ratio = duration_of(figure, clip) / duration_of(figure, leader.clip);
  leader.time *= ratio;
  leader.speed = (float)(leader.speed * ratio);
  leader.clip = clip;
  return leader;
}

/* Layers of one clip that are in step are one and the same. */
static uint32_t add_layer(layer *layers, uint32_t count, layer added, double weight) {
  added.weight = (float)weight;
  if (!(added.weight > 0)) return count;
  for (uint32_t k = 0; added.in_step && k < count; k++) {
    if (!layers[k].in_step || layers[k].clip != added.clip) continue;
    added.weight += layers[k].weight;
    for (count--; k < count; k++) layers[k] = layers[k + 1];
  }
  layers[count] = added;
  return count + 1;
}

/* When there would be too many layers, the lightest fade out first, and only then does the new clip
 * start to count. So no interruption jumps. Returns a bit for each, and their weight in `delay`. */
static uint32_t first_to_go(const track *self, double *delay) {
  uint32_t bits = 0;
  for (uint32_t all = self->fading_count + (self->blend_count ? self->blend_count : 1);
       all > MOST_LAYERS; all--) {
    uint32_t lightest = (uint32_t)__builtin_ctz(~bits);
    for (uint32_t k = lightest; k < self->fading_count; k++) {
      if (!(bits >> k & 1) && self->fading[k].weight < self->fading[lightest].weight) lightest = k;
    }
    bits |= 1U << lightest;
    *delay += self->fading[lightest].weight;
  }
  *delay = lesser(0.5, *delay);
  return bits;
}

uint32_t ib_track_layers(const track *self, const ib_figure *figure, double time, layer *layers) {
  const double elapsed = time - self->fade_start;
  uint32_t count = 0;
  double weight = 1;
  if (self->fading_count && self->fade > 0 && elapsed < self->fade - FADE_ROUNDING) {
    const double progress = greater(elapsed / self->fade, 0);
    double delay = 0;
    const uint32_t early = first_to_go(self, &delay);
    const double left = greater(delay - progress, 0);
    weight = greater(progress - delay, 0) / (1 - delay);
    for (uint32_t k = 0; k < self->fading_count; k++) {
      layer each = self->fading[k];
      each.time += elapsed * each.speed;
      const double share = early >> k & 1 ? left / delay : (1 - left - weight) / (1 - delay);
      count = add_layer(layers, count, each, each.weight * share);
    }
  }
  const layer leader = leading_layer(self, time);
  if (!self->blend_count && count < MOST_LAYERS) return add_layer(layers, count, leader, weight);
  for (uint32_t k = 0; k < self->blend_count && count < MOST_LAYERS; k++) {
    count = add_layer(layers, count, in_step_with(leader, figure, self->blend_clips[k]),
                      weight * self->blend_weights[k]);
  }
  return count;
}

/* Makes all that it plays at that time fade out. */
static void start_fade(track *self, const ib_figure *figure, double time, float fade,
                       bool keeps_step) {
  layer layers[MOST_LAYERS];
  /* A single clip that a blend goes on from counts as a blend of one. */
  if (keeps_step && !self->blend_count) {
    self->blend_clips[0] = self->clip;
    self->blend_weights[self->blend_count++] = 1;
  }
  const uint32_t count = fade > 0 ? ib_track_layers(self, figure, time, layers) : 0;
  self->fading_count = 0;
  for (uint32_t k = 0; k < count; k++) {
    layers[k].time = ib_layer_time(&layers[k], figure);
    layers[k].in_step &= keeps_step;
    if (layers[k].weight >= FAINTEST) self->fading[self->fading_count++] = layers[k];
  }
  self->fade_start = time;
  self->fade = fade;
}

static void play_clip(track *self, const ib_figure *figure, const ib_command *command) {
  start_fade(self, figure, command->time, (float)command->fade, false);
  /* The shader multiplies by the rounded speed, and so must the offset. */
  self->speed = (float)command->speed + 0.0F;
  self->offset = command->start_at - command->time * self->speed;
  self->started_at = command->time;
  self->clip = (int16_t)command->clips[0];
  self->mask = command->mask;
  self->blend_count = 0;

  const ib_clip *clip = clip_of(figure, self->clip);
  self->next = (int16_t)command->then;
  self->has_next = clip && (command->then != IB_NO_CLIP || (command->mask && !clip->loops));
  const double ahead = (self->speed > 0 && clip ? clip->duration : 0) - command->start_at;
  const double remaining = self->speed != 0 ? greater(ahead / self->speed, 0) : NEVER;
  self->next_at = self->has_next ? lesser(command->time + remaining, NEVER) : 0;
}

void ib_track_follow(track *self, const ib_figure *figure) {
  const int32_t next = clip_of(figure, self->next) ? self->next : IB_NO_CLIP;
  play_clip(self, figure,
            &(ib_command){.time = self->next_at,
                          .fade = self->fade,
                          .speed = 1,
                          .clips = {next},
                          .then = IB_NO_CLIP,
                          .mask = self->mask});
}

void ib_track_catch_up(track *self, const ib_figure *figure, double time) {
  while (self->has_next && time >= self->next_at - CLIP_SLACK) ib_track_follow(self, figure);
}

/* The blend's clips and weights, with the heaviest as the track's own clip. */
static void choose_blend(track *self, const ib_figure *figure, const ib_command *command) {
  double total = 0;
  double period = 0;
  uint32_t heaviest = 0;
  for (uint32_t k = 0; k < command->blend_count; k++) {
    total += command->weights[k];
    period += command->weights[k] * figure->clips[command->clips[k]].duration;
    if (command->weights[k] > command->weights[heaviest]) heaviest = k;
  }
  for (uint32_t k = 0; k < IB_MOST_BLENDED; k++) {
    self->blend_clips[k] = (int16_t)(k < command->blend_count ? command->clips[k] : 0);
    self->blend_weights[k] = k < command->blend_count ? (float)(command->weights[k] / total) : 0;
  }
  self->blend_count = (uint8_t)command->blend_count;
  self->clip = (int16_t)command->clips[heaviest];
  self->speed =
      (float)(command->speed * figure->clips[self->clip].duration * total / period) + 0.0F;
  self->has_next = false;
}

/* The same command again must not start its fade anew. */
static bool is_same_blend(const track *self, const ib_figure *figure, const ib_command *command) {
  track wanted;
  choose_blend(&wanted, figure, command);
  bool same = wanted.blend_count == self->blend_count && wanted.speed == self->speed;
  for (uint32_t k = 0; same && k < self->blend_count; k++) {
    same = wanted.blend_clips[k] == self->blend_clips[k] &&
           wanted.blend_weights[k] == self->blend_weights[k];
  }
  return same;
}

static void play_blend(track *self, const ib_figure *figure, const ib_command *command) {
  const layer old = leading_layer(self, command->time);
  bool goes_on = self->blend_count;
  for (uint32_t k = 0; k < command->blend_count; k++)
    goes_on |= command->clips[k] == self->clip && !self->has_next;
  /* Any loop hands on its phase, so that a crowd that was out of step stays so. */
  const bool has_phase = goes_on || ((uint32_t)old.clip < figure->clip_count &&
                                     figure->clips[old.clip].loops && !old.once);

  if (goes_on && command->fade > 0 && is_same_blend(self, figure, command)) return;
  if (!goes_on || command->fade > 0)
    start_fade(self, figure, command->time, (float)command->fade, goes_on);
  if (!goes_on) self->started_at = command->time;
  choose_blend(self, figure, command);

  const double cycles = has_phase ? old.time / duration_of(figure, old.clip) : 0;
  const double phase = isfinite(cycles) ? cycles - floor(cycles) : 0;
  self->offset = phase * figure->clips[self->clip].duration - command->time * self->speed;
  for (layer *each = self->fading; each < self->fading + self->fading_count; each++) {
    if (!each->in_step) continue;
    const layer stepped = in_step_with(leading_layer(self, self->fade_start), figure, each->clip);
    each->time = stepped.time;
    each->speed = stepped.speed;
  }
}

void ib_track_obey(track *self, const ib_figure *figure, const ib_command *command) {
  ib_track_catch_up(self, figure, command->time);
  if (command->blend_count) play_blend(self, figure, command);
  else play_clip(self, figure, command);
}

double ib_track_mixes_until(const track *self) {
  if (self->blend_count > 1 || (self->mask && self->clip != IB_NO_CLIP)) return INFINITY;
  if (!(self->fade > 0)) return -INFINITY;
  return (self->has_next ? self->next_at : self->fade_start) + self->fade;
}
