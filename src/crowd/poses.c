#include "poses.h"

#include "mix.h"

/* The parts of a word that names one clip. */
#define ONE_CLIP (1U << 31)
enum { SHARE_BITS = 19, MOST_NAMED_CLIPS = (1 << (31 - SHARE_BITS)) - 1 };

INLINE uint32_t *words_of(const ib_poses *self) { return (uint32_t *)self->texels.records; }

static void set_word(ib_poses *self, uint32_t index, uint32_t word) {
  words_of(self)[index] = word;
  changes_mark_one(&self->texels.changes, index / 4);
}

/* Only a record that has changed can have begun to mix. */
static bool follow_records(ib_poses *self, const ib_crowd *crowd) {
  const record_store *store = &crowd->buffer->store;
  const uint32_t blocks = blocks_for(store->count);
  if (!vector_reserve(&self->mixes_until, blocks, sizeof(double))) return false;
  double *until = self->mixes_until.items;
  const double seen = crowd->serial == self->crowd_serial ? self->version : -1;
  self->any_mixes = false;
  for (uint32_t block = 0; block < blocks; block++) {
    const uint32_t first = block * BLOCK_SIZE;
    if (changed_since(&store->changes, first, seen)) {
      until[block] = -INFINITY;
      for (uint32_t index = first; index < block_end(first, store->count); index++)
        until[block] = greater(until[block], ib_playback_mixes_until(crowd, index));
    }
    self->any_mixes |= self->time < until[block];
  }
  self->version = store->changes.version;
  self->crowd_serial = crowd->serial;
  return true;
}

static bool start_round(ib_poses *self, const ib_crowd *crowd, double time) {
  for (uint32_t k = 0; k < self->worded.count; k++)
    set_word(self, ((uint32_t *)self->worded.items)[k], 0);
  self->worded.count = 0;
  ib_store_truncate(&self->texels, self->word_texels);
  self->time = time;
  const uint32_t needed = (crowd->buffer->store.count + 3) / 4;
  if (!follow_records(self, crowd)) return false;
  if (!self->any_mixes || needed <= self->word_texels) return true;

  const uint32_t more = needed + needed / 8 - self->word_texels;
  if (!ib_store_splice(&self->texels, self->word_texels, more)) return false;
  memset(store_record(&self->texels, self->word_texels), 0, (size_t)more * sizeof(f32x4));
  self->word_texels += more;
  return true;
}

static const float *probes_at(const ib_figure *figure, const layer *each) {
  const key_moment at =
      ib_locate(figure->rigs[0].rig, each->clip, share_of(figure, each->clip, each->time));
  return figure->probes + (size_t)(at.keyframe + (at.blend > 0.5F)) * 12 * figure->probe_groups;
}

/* How far the surface goes between two layers' poses. */
static float distance_between(const ib_figure *figure, const layer *one, const layer *other) {
  if (!figure->probe_groups) return figure->unseen;
  const float *a = probes_at(figure, one);
  const float *b = probes_at(figure, other);
  f32x4 most = splat(0);
  for (uint32_t group = 0; group < figure->probe_groups; group++, a += 12, b += 12) {
    const f32x4 x = load4(a) - load4(b);
    const f32x4 y = load4(a + 4) - load4(b + 4);
    const f32x4 z = load4(a + 8) - load4(b + 8);
    most = max4(most, x * x + y * y + z * z);
  }
  most = max4(most, SHUFFLE(most, most, 2, 3, 0, 1));
  const double chord = sqrt(greater(most[0], most[1]));
  /* A limb swings along an arc, which for the widest swing is pi / 2 times its chord. */
  return (float)greater(figure->unseen, chord * (1 + 0.57 * lesser(1, chord / figure->size)));
}

/* In the figure's own units. */
static double tolerance_at(const float *record, const ib_figure *figure, const ib_pose_view *view) {
  const double scale =
      greater(greater(fabsf(record[SCALE]), fabsf(record[SCALE + 1])), fabsf(record[SCALE + 2]));
  const double position[3] = {record[POSITION], record[POSITION + 1], record[POSITION + 2]};
  const double nearest = fabs(dot3(view->depth, position) + view->depth[3]) -
                         sqrt(dot3(view->depth, view->depth)) * figure->size * scale;
  return nearest * view->tolerance / scale;
}

/* The body's heaviest layer, if the whole mix looks like it. */
static const layer *stand_in_for(const clip_mix *mix, const ib_figure *figure, double tolerance) {
  const layer *heaviest = mix->layers;
  for (const layer *each = mix->layers; each < mix->layers + mix->body_count; each++) {
    if (each->weight >= heaviest->weight) heaviest = each;
  }
  if (heaviest->clip >= MOST_NAMED_CLIPS) return NULL;
  if (mix->count == 1) return heaviest;
  double error = 0;
  for (const layer *each = mix->layers; each < mix->layers + mix->count; each++) {
    if (each == heaviest) continue;
    /* What is near is not worth measuring. */
    if (!(error + each->weight * figure->unseen < tolerance)) return NULL;
    error += each->weight * distance_between(figure, each, heaviest);
  }
  return error < tolerance ? heaviest : NULL;
}

static uint32_t word_naming(const layer *each, const ib_figure *figure) {
  const double share = share_of(figure, each->clip, each->time);
  const uint32_t code = clip_of(figure, each->clip) ? (uint32_t)each->clip + 1 : 0;
  return ONE_CLIP | code << SHARE_BITS | (uint32_t)(share * ((1 << SHARE_BITS) - 1) + 0.5);
}

/* Returns the texel of its frames, or 0 when out of memory. */
static uint32_t append_frames(ib_poses *self, ib_crowd *crowd, const clip_mix *mix,
                              const ib_figure *figure) {
  const uint32_t first = self->texels.count;
  for (uint32_t rig = 0; rig < figure->rig_count; rig++) {
    const uint32_t texel = self->texels.count;
    if (!ib_store_splice(&self->texels, texel, figure->rigs[rig].rig->frame_texels)) return 0;
    ib_mix_pose(crowd, mix, figure, rig, store_record(&self->texels, texel));
  }
  return first;
}

static bool pose_instance(ib_poses *self, ib_crowd *crowd, const ib_pose_view *view,
                          uint32_t index) {
  const ib_figure *figure = figure_at(crowd, index);
  const uint32_t old = words_of(self)[index];
  /* One that another view found too small may be larger in this one. */
  if (!figure || (old && !(old & ONE_CLIP)) || view->time >= ib_playback_mixes_until(crowd, index))
    return true;
  playback state;
  clip_mix mix;
  ib_playback_read(crowd, index, &state);
  ib_mix_at(&mix, &state, figure, view->time);
  /* The shader may go on to the next clip a moment early. */
  const bool ends_soon = state.body.has_next && view->time > state.body.next_at - 2 * CLIP_SLACK;
  if (mix.count == 1 && !ends_soon && view->time >= state.body.fade_start + state.body.fade)
    return true;

  const float *record = store_record(&crowd->buffer->store, index);
  const layer *stand_in = stand_in_for(&mix, figure, tolerance_at(record, figure, view));
  const uint32_t word =
      stand_in ? word_naming(stand_in, figure) : append_frames(self, crowd, &mix, figure);
  if (!word || (!old && !vector_push_index(&self->worded, index))) return false;
  if (word != old) set_word(self, index, word);
  return true;
}

bool ib_poses_add(ib_poses *self, ib_crowd *crowd, const ib_pose_view *view,
                  const uint32_t *indices, uint32_t count) {
  const bool is_same_round = view->time == self->time && crowd->serial == self->crowd_serial &&
                             crowd->buffer->store.changes.version == self->version;
  if (!is_same_round && !start_round(self, crowd, view->time)) {
    self->time = NAN;
    return false;
  }
  const double *until = self->mixes_until.items;
  for (uint32_t k = 0; self->any_mixes && k < count; k++) {
    const uint32_t index = indices[k];
    if (index < crowd->buffer->store.count && view->time < until[index / BLOCK_SIZE] &&
        !pose_instance(self, crowd, view, index))
      return false;
  }
  return true;
}
