/* What an instance is playing. The body has one track, and a masked clip another above it.
 *
 * A track changes only when it is told to: its layers at any time follow from that. These structs
 * are saved as they are, so their layout is a promise; see docs/formats.md. */
#ifndef IB_TRACK_H
#define IB_TRACK_H

#include "../base/geometry.h"
#include "../base/heap.h"
#include "../instancing/crowd.h"

/* A track mixes at most so many clips: two whole blends, and one more. */
enum { MOST_LAYERS = 7 };

/* Within this many seconds of its end, a clip counts as over, so that the shader's rounding cannot
 * undo a start. web/three/shading/playback.js has the same. */
#define CLIP_SLACK 2e-4
/* The same for events and for finishing, which only the core decides. */
#define EVENT_SLACK 1e-6

/* One clip in a mix. IB_NO_CLIP is the body's rest pose; above the body, it lets that show. */
typedef struct layer {
  double time; /* in the clip, and not wrapped */
  float speed, weight;
  uint32_t mask;
  int16_t clip;
  uint8_t once;    /* whether it stops at its end, even if the clip loops */
  uint8_t in_step; /* whether it keeps the phase of the track's blend */
} layer;

typedef struct track {
  double offset;     /* the clip is at the time, times `speed`, plus this */
  double started_at; /* no event comes before, and one at that very moment counts */
  double next_at;
  double fade_start;
  float speed, fade;
  uint32_t mask;
  int16_t clip, next; /* in a blend, `clip` is the heaviest */
  float blend_weights[IB_MOST_BLENDED];
  int16_t blend_clips[IB_MOST_BLENDED];
  uint8_t blend_count, has_next;
  uint32_t fading_count;
  uint32_t zeros[2];
  layer fading[MOST_LAYERS]; /* out, oldest first, as they were at `fade_start` */
} track;
_Static_assert(sizeof(layer) == 24 && sizeof(track) == 248, "the saved layout");

/* Null if the figure has no such clip. */
INLINE const ib_clip *clip_of(const ib_figure *figure, int32_t clip) {
  return (uint32_t)clip < figure->clip_count ? &figure->clips[clip] : NULL;
}

INLINE layer leading_layer(const track *self, double time) {
  return (layer){time * self->speed + self->offset,
                 self->speed,
                 1,
                 self->mask,
                 self->clip,
                 self->has_next,
                 self->blend_count > 0};
}

/* A time within a clip that loops. Any other clip's time runs on past its ends. */
double ib_layer_time(const layer *each, const ib_figure *figure);

/* Fills `layers`, oldest first, with weights that add up to 1. Returns how many there are. */
uint32_t ib_track_layers(const track *self, const ib_figure *figure, double time, layer *layers);
/* Goes on to the next clip. */
void ib_track_follow(track *self, const ib_figure *figure);
/* The same as often as is due by then. */
void ib_track_catch_up(track *self, const ib_figure *figure, double time);
/* The command has been checked. */
void ib_track_obey(track *self, const ib_figure *figure, const ib_command *command);
/* From when it is just one clip, or without a clip nothing at all. */
double ib_track_mixes_until(const track *self);

#endif
