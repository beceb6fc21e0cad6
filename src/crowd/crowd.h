/* The inside of an ib_crowd, and where its instances keep their tracks. */
#ifndef IB_CROWD_H
#define IB_CROWD_H

#include "../store/buffer.h"
#include "track.h"

/* The places in `offsets`. */
enum { CLIP_FLOATS, NEXT_FLOATS, FADE_FLOATS, FADING_FLOATS, FADING_IN_RECORD = 3 };

struct ib_crowd {
  ib_buffer *buffer;
  ib_crowd_options options;
  uint32_t serial; /* no two crowds have the same */
  bool travels;    /* whether any clip has root motion */
  /* Scratch, in one block, with room for the largest rig. */
  float *locals, *worlds, *frame;
  const ib_rig *rig_in_locals; /* whose constants they hold */
  vector events;
};

/* A record has room for one clip, the next, and three that fade out. Whatever does not fit is kept
 * whole beside the buffer, under the slot of the instance's id, and the record gets what a shader
 * needs.
 */
typedef struct playback {
  uint32_t slot;
  uint32_t seal; /* of the record's clip. Writing that directly breaks it */
  double id;
  track body, above;
} playback;
_Static_assert(sizeof(playback) == SPILLED_PLAYBACK_BYTES, "the saved layout");

INLINE bool can_mix(const ib_crowd *self) { return self->options.offsets[FADE_FLOATS]; }

/* Null if its kind has no clips. */
INLINE const ib_figure *figure_at(const ib_crowd *self, uint32_t index) {
  const uint32_t kind = self->options.by_kind ? store_kind(&self->buffer->store, index) : 0;
  return kind < self->options.figure_count ? self->options.figures[kind] : NULL;
}

/* Whatever bits are stored, the counts are in range. Layers past those counts are left unset. */
void ib_playback_read(const ib_crowd *self, uint32_t index, playback *out);
/* False, with nothing changed, when out of memory. With `only_prepares`, it only makes room. */
bool ib_playback_write(ib_crowd *self, uint32_t index, playback *state, bool only_prepares);
/* Quicker than reading it: from when an instance surely plays just one clip. */
double ib_playback_mixes_until(const ib_crowd *self, uint32_t index);

/* False, with nothing moved, when out of memory. */
bool ib_crowd_step(ib_crowd *self, double from, double to);

#endif
