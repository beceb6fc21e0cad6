/* Reads and writes an instance's tracks. docs/formats.md describes the floats of its record. */
#include "crowd.h"

/* In seconds. With nowhere to keep what rounding takes, a loop's offset is kept below this. */
enum { LONGEST_OFFSET = 256 };

INLINE float *floats_of(const ib_crowd *self, uint32_t index, uint32_t which) {
  return store_record(&self->buffer->store, index) + self->options.offsets[which];
}

/* A hash of the clip, offset and speed, that a float holds. The shader works out the same. */
INLINE uint32_t seal_of(const float *clip) {
  uint32_t bits[3];
  memcpy(bits, clip, sizeof bits);
  return ((bits[0] >> 8) * 40503 + (bits[2] >> 8) * 9973 + bits[1]) * 2654435 >> 8;
}

/* The place for an instance's spilled playback, or null if it has none. */
INLINE playback *spill_of(const ib_buffer *buffer, uint32_t index) {
  const uint32_t slot = store_id_slots(&buffer->store) ? store_id_slots(&buffer->store)[index] : 0;
  const vector *places = &buffer->spill_places;
  const uint32_t place = slot && slot < places->count ? ((uint32_t *)places->items)[slot] : 0;
  return place ? (playback *)buffer->spilled.items + place - 1 : NULL;
}

static const playback *valid_spill(const ib_crowd *self, uint32_t index) {
  const playback *spill = spill_of(self->buffer, index);
  return spill && spill->seal == seal_of(floats_of(self, index, CLIP_FLOATS)) &&
                 spill->id == ib_buffer_id_at(self->buffer, index)
             ? spill
             : NULL;
}

static int16_t clip_number(float code) {
  return (int16_t)(code >= 0 && code < IB_MOST_CLIPS ? (int32_t)code : IB_NO_CLIP);
}

static void read_record(const ib_crowd *self, uint32_t index, track *body) {
  const float *clip = floats_of(self, index, CLIP_FLOATS);
  body->clip = clip_number(clip[0]);
  body->offset = clip[1];
  body->speed = clip[2];
  body->started_at = -INFINITY;
  const float *fade = floats_of(self, index, FADE_FLOATS);
  if (!can_mix(self) || fade[3] != (float)seal_of(clip)) return;

  const float *next = floats_of(self, index, NEXT_FLOATS);
  body->has_next = next[0] > 0;
  body->next = clip_number(next[0] - 1);
  body->next_at = -(double)next[1] - next[2];
  body->offset += next[3];
  body->started_at = body->fade_start = (double)fade[0] + fade[1];
  body->fade = fade[2];
  for (uint32_t k = 0; k < FADING_IN_RECORD; k++) {
    const float *each = floats_of(self, index, FADING_FLOATS + k);
    if (!(each[3] > 0)) break;
    body->fading[body->fading_count++] =
        (layer){each[1], each[2], each[3], 0, clip_number(fabsf(each[0]) - 1), each[0] < 0, false};
  }
}

/* In pieces, since a long memcpy is a call out of the module. */
static void copy_track(track *to, const track *from) {
  UNROLLED for (uint32_t at = 0; at < offsetof(track, fading); at += 16)
      memcpy((uint8_t *)to + at, (const uint8_t *)from + at, 16);
  to->blend_count = (uint8_t)least_of(to->blend_count, IB_MOST_BLENDED);
  to->fading_count = least_of(to->fading_count, MOST_LAYERS);
  for (uint32_t k = 0; k < to->fading_count; k++) to->fading[k] = from->fading[k];
}

void ib_playback_read(const ib_crowd *self, uint32_t index, playback *out) {
  static const playback blank = {.above = {.clip = IB_NO_CLIP}};
  const playback *spill = valid_spill(self, index);
  copy_track(&out->body, &(spill ? spill : &blank)->body);
  copy_track(&out->above, &(spill ? spill : &blank)->above);
  if (!spill) read_record(self, index, &out->body);
}

double ib_playback_mixes_until(const ib_crowd *self, uint32_t index) {
  const playback *spill = valid_spill(self, index);
  if (spill)
    return greater(ib_track_mixes_until(&spill->body), ib_track_mixes_until(&spill->above));
  const float *fade = floats_of(self, index, FADE_FLOATS);
  const float *next = floats_of(self, index, NEXT_FLOATS);
  if (!(fade[2] > 0)) return -INFINITY;
  return (next[0] > 0 ? -(double)next[1] - next[2] : (double)fade[0] + fade[1]) + fade[2];
}

static float lost_by_rounding(double value) { return (float)(value - (float)value); }

static void write_record(const ib_crowd *self, uint32_t index, const track *body) {
  float *clip = floats_of(self, index, CLIP_FLOATS);
  store_some(clip, (f32x4){body->clip, (float)body->offset + 0.0F, body->speed}, 3);
  if (!can_mix(self)) return;
  const double next_offset = body->has_next ? -body->next_at : 0;
  store4(floats_of(self, index, NEXT_FLOATS),
         (f32x4){body->has_next ? (float)body->next + 1 : 0, (float)next_offset,
                 lost_by_rounding(next_offset), lost_by_rounding(body->offset)});
  store4(floats_of(self, index, FADE_FLOATS),
         (f32x4){(float)body->fade_start, lost_by_rounding(body->fade_start), body->fade,
                 (float)seal_of(clip)});
  for (uint32_t k = 0; k < FADING_IN_RECORD; k++) {
    const layer *each = &body->fading[k];
    const float code = (float)(each->once ? -1 - each->clip : 1 + each->clip);
    store4(floats_of(self, index, FADING_FLOATS + k),
           k < body->fading_count ? (f32x4){code, (float)each->time, each->speed, each->weight}
                                  : splat(0));
  }
}

static bool fits_in_record(const ib_crowd *self, const playback *state, const ib_clip *clip) {
  if (!can_mix(self)) return !clip || !clip->event_count;
  return !state->body.blend_count && state->body.fading_count <= FADING_IN_RECORD &&
         state->above.clip == IB_NO_CLIP && !state->above.fading_count;
}

static playback *make_spill(ib_buffer *buffer, uint32_t index) {
  playback *spill = spill_of(buffer, index);
  if (spill || ib_buffer_id_at(buffer, index) == 0) return spill;
  const uint32_t slot = store_id_slots(&buffer->store)[index];
  vector *places = &buffer->spill_places;
  if (!vector_reserve(places, slot + 1, sizeof slot) ||
      !vector_reserve(&buffer->spilled, buffer->spilled.count + 1, sizeof *spill))
    return NULL;
  while (places->count <= slot) vector_push_index(places, 0);
  spill = (playback *)buffer->spilled.items + buffer->spilled.count++;
  *spill = (playback){.slot = slot};
  ((uint32_t *)places->items)[slot] = buffer->spilled.count;
  return spill;
}

bool ib_playback_write(ib_crowd *self, uint32_t index, playback *state, bool only_prepares) {
  track *body = &state->body;
  const ib_clip *clip = clip_of(figure_at(self, index), body->clip);
  const bool fits = fits_in_record(self, state, clip);
  playback *spill = fits ? spill_of(self->buffer, index) : make_spill(self->buffer, index);
  if (only_prepares || !(fits || spill)) return fits || spill;

  if (!can_mix(self) && clip && clip->loops && fabs(body->offset) > LONGEST_OFFSET)
    body->offset -= trunc(body->offset / clip->duration) * clip->duration;
  write_record(self, index, body);
  changes_mark_one(&self->buffer->store.changes, index);
  if (spill) spill->id = 0;
  if (fits) return true;
  spill->id = ib_buffer_id_at(self->buffer, index);
  spill->seal = seal_of(floats_of(self, index, CLIP_FLOATS));
  copy_track(&spill->body, body);
  copy_track(&spill->above, &state->above);
  return true;
}
