#include "../crowd/joints.h"
#include "../crowd/mix.h"
#include "../crowd/poses.h"
#include "checks.h"
#include "crowd_checks.h"

EXPORT ib_status ib_rig_pose(const ib_rig *rig, const float *locals, float *worlds, float *frame) {
  if (!ib_rig_is_valid(rig) || !locals || !worlds) return IB_BAD_ARGUMENT;
  ib_joints_place(rig, locals, worlds);
  if (frame) ib_joints_write_frame(rig, locals, worlds, frame);
  return IB_OK;
}

static bool offsets_are_valid(const ib_buffer *buffer, const uint32_t offsets[6]) {
  for (uint32_t k = 0; k < (offsets[FADE_FLOATS] ? 6 : 1); k++) {
    if (offsets[k] < builtin_floats(buffer->rotated) ||
        offsets[k] > buffer->store.stride - (k ? 4 : 3))
      return false;
  }
  return true;
}

static uint32_t most_of(uint32_t a, uint32_t b) { return b > a ? b : a; }

EXPORT ib_status ib_crowd_new(ib_buffer *buffer, const ib_crowd_options *options, ib_crowd **out) {
  if (!buffer || !options || !out || !offsets_are_valid(buffer, options->offsets) ||
      (options->figure_count && !options->figures))
    return IB_BAD_ARGUMENT;
  ib_rig largest = {0};
  bool travels = false;
  for (uint32_t kind = 0; kind < options->figure_count; kind++) {
    const ib_figure *figure = options->figures[kind];
    if (!figure) continue;
    if (!ib_figure_is_valid(figure)) return IB_BAD_ARGUMENT;
    for (uint32_t k = 0; k < figure->rig_count; k++) {
      const ib_rig *rig = figure->rigs[k].rig;
      largest.local_floats = most_of(largest.local_floats, rig->local_floats);
      largest.joint_count = most_of(largest.joint_count, rig->joint_count);
      largest.frame_texels = most_of(largest.frame_texels, rig->frame_texels);
    }
    for (uint32_t k = 0; k < figure->clip_count; k++)
      travels |= figure->rigs[0].rig->timelines[k].travel != NULL;
  }

  const uint32_t locals = largest.local_floats + IB_SPARE_FLOATS;
  const uint32_t worlds = MATRIX_FLOATS * (largest.joint_count + 3);
  ib_crowd *crowd = ib_heap_zeroed(
      sizeof *crowd + (uint64_t)(locals + worlds + 4 * largest.frame_texels) * sizeof(float));
  if (!crowd) return IB_OUT_OF_MEMORY;
  static uint32_t last_serial;
  float *scratch = (float *)(crowd + 1);
  *crowd = (ib_crowd){.buffer = buffer,
                      .options = *options,
                      .serial = ++last_serial,
                      .travels = travels,
                      .locals = scratch,
                      .worlds = scratch + locals,
                      .frame = scratch + locals + worlds};
  *out = crowd;
  return IB_OK;
}

EXPORT void ib_crowd_free(ib_crowd *crowd) {
  if (crowd) ib_vector_release(&crowd->events);
  ib_heap_free(crowd);
}

static ib_status check_member(const ib_crowd *crowd, uint32_t index) {
  return crowd ? check_index(crowd->buffer, index) : IB_BAD_ARGUMENT;
}

EXPORT ib_status ib_crowd_play(ib_crowd *crowd, uint32_t index, const ib_command *command) {
  const ib_status status = check_member(crowd, index);
  if (status != IB_OK) return status;
  const ib_figure *figure = figure_at(crowd, index);
  if (!ib_command_is_valid(command, figure, can_mix(crowd))) return IB_BAD_ARGUMENT;
  playback state;
  ib_playback_read(crowd, index, &state);
  ib_track_obey(command->mask ? &state.above : &state.body, figure, command);
  return status_of(ib_playback_write(crowd, index, &state, command->only_prepares));
}

EXPORT ib_status ib_crowd_playing(ib_crowd *crowd, uint32_t index, double time, ib_playing *out) {
  const ib_status status = out && isfinite(time) ? check_member(crowd, index) : IB_BAD_ARGUMENT;
  if (status != IB_OK) return status;
  *out = (ib_playing){.clip = IB_NO_CLIP};
  const ib_figure *figure = figure_at(crowd, index);
  if (!figure) return IB_OK;
  playback state;
  ib_playback_read(crowd, index, &state);
  ib_track_catch_up(&state.body, figure, time);
  const layer leader = leading_layer(&state.body, time);
  const ib_clip *clip = clip_of(figure, leader.clip);
  if (!clip) return IB_OK;
  const double at = ib_layer_time(&leader, figure);
  const bool at_end = leader.speed < 0 ? at <= EVENT_SLACK : at >= clip->duration - EVENT_SLACK;
  *out = (ib_playing){lesser(greater(0, at), clip->duration), leader.clip, !clip->loops && at_end};
  return IB_OK;
}

EXPORT ib_status ib_crowd_pose(ib_crowd *crowd, uint32_t index, double time, uint32_t rig,
                               const float **worlds, const float **frame) {
  const ib_status status = check_member(crowd, index);
  if (status != IB_OK) return status;
  const ib_figure *figure = figure_at(crowd, index);
  if (!figure || rig >= figure->rig_count || !isfinite(time) || !worlds || !frame)
    return IB_BAD_ARGUMENT;
  playback state;
  clip_mix mix;
  ib_playback_read(crowd, index, &state);
  ib_mix_at(&mix, &state, figure, time);
  ib_mix_pose(crowd, &mix, figure, rig, crowd->frame);
  *worlds = crowd->worlds;
  *frame = crowd->frame;
  return IB_OK;
}

EXPORT ib_status ib_crowd_advance(ib_crowd *crowd, double from, double to, const ib_event **events,
                                  uint32_t *event_count) {
  if (!crowd || !events || !event_count || !(from <= to && isfinite(to - from)))
    return IB_BAD_ARGUMENT;
  if (!ib_crowd_step(crowd, from, to)) return IB_OUT_OF_MEMORY;
  *events = crowd->events.items;
  *event_count = crowd->events.count;
  return IB_OK;
}

EXPORT ib_status ib_poses_new(ib_poses **out) {
  if (!out) return IB_BAD_ARGUMENT;
  ib_poses *poses = ib_heap_zeroed(sizeof *poses);
  if (!poses) return IB_OUT_OF_MEMORY;
  poses->texels.stride = 4;
  *out = poses;
  return IB_OK;
}

EXPORT void ib_poses_free(ib_poses *poses) {
  if (!poses) return;
  ib_store_release(&poses->texels);
  ib_vector_release(&poses->worded);
  ib_vector_release(&poses->mixes_until);
  ib_heap_free(poses);
}

EXPORT ib_status ib_poses_records(const ib_poses *poses, ib_records *out) {
  if (!poses || !out) return IB_BAD_ARGUMENT;
  *out = ib_records_of(&poses->texels);
  return IB_OK;
}

EXPORT ib_status ib_poses_update(ib_poses *poses, ib_crowd *crowd, const ib_pose_view *view,
                                 const uint32_t *indices, uint32_t count, uint32_t *word_count) {
  if (!poses || !crowd || !can_mix(crowd) || !view || !isfinite(view->time) ||
      (count && !indices) || !word_count)
    return IB_BAD_ARGUMENT;
  if (!ib_poses_add(poses, crowd, view, indices, count)) return IB_OUT_OF_MEMORY;
  *word_count = poses->worded.count ? 4 * poses->word_texels : 0;
  return IB_OK;
}
