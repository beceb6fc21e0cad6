#include "crowd_checks.h"

#include "../crowd/track.h"

/* Times and speeds must multiply to something that a float holds. */
#define LARGEST_TIME 1e15

static bool in_locals(const ib_rig *rig, uint32_t first, uint32_t count) {
  return (uint64_t)first + count <= rig->local_floats;
}

static bool joint_is_valid(const ib_rig *rig, uint32_t number) {
  const ib_joint *joint = &rig->joints[number];
  const uint32_t order = joint->angle_order;
  return (!number || joint->parent < number) && in_locals(rig, joint->position, 3) &&
         in_locals(rig, joint->scale, 3) && in_locals(rig, joint->rotation, order ? 3 : 4) &&
         !(order & order >> 1 & 0x15);
}

bool ib_rig_is_valid(const ib_rig *rig) {
  bool valid = rig && rig->joints && rig->joint_count - 1 < 1 << 20 && rig->rest &&
               (rig->palette || !rig->palette_count) && (rig->morphs || !rig->morph_count) &&
               rig->quaternion_floats <= rig->moving_floats &&
               rig->moving_floats <= rig->local_floats && rig->local_floats < 1 << 24 &&
               rig->frame_texels < 1 << 24 && rig->palette_count <= rig->frame_texels / 3;
  for (uint32_t k = 0; valid && k < rig->joint_count; k++) valid = joint_is_valid(rig, k);
  for (uint32_t k = 0; valid && k < rig->palette_count; k++)
    valid = rig->palette[k].joint < rig->joint_count;
  for (uint32_t k = 0; valid && k < rig->morph_count; k++) {
    const ib_morph *morph = &rig->morphs[k];
    valid = in_locals(rig, morph->first, morph->count) &&
            (uint64_t)morph->texel + morph->count / 4 < rig->frame_texels;
  }
  return valid;
}

static bool timelines_are_valid(const ib_rig *rig) {
  bool valid = rig->keyframes && rig->keyframe_count && rig->timelines;
  for (uint32_t clip = 0; valid && clip < rig->clip_count; clip++) {
    const ib_timeline *timeline = &rig->timelines[clip];
    valid = timeline->slots && timeline->slot_count;
    for (uint32_t k = 0; valid && k < timeline->slot_count; k++)
      valid = timeline->slots[k] % 64 && timeline->slots[k] / 64 + 1 < rig->keyframe_count;
  }
  return valid;
}

bool ib_figure_is_valid(const ib_figure *figure) {
  bool valid = figure->clips && figure->clip_count - 1 < IB_MOST_CLIPS && figure->rigs &&
               figure->rig_count && (figure->probes || !figure->probe_groups);
  for (uint32_t k = 0; valid && k < figure->clip_count; k++) {
    const ib_clip *clip = &figure->clips[k];
    valid = clip->duration > 0 && isfinite(clip->duration) && (clip->events || !clip->event_count);
  }
  for (uint32_t k = 0; valid && k < figure->rig_count; k++) {
    const ib_masked_rig *each = &figure->rigs[k];
    valid = ib_rig_is_valid(each->rig) && each->rig->clip_count == figure->clip_count &&
            timelines_are_valid(each->rig) && (each->masks || !each->mask_count);
  }
  return valid;
}

static bool blend_is_valid(const ib_command *command, const ib_figure *figure) {
  if (command->blend_count > IB_MOST_BLENDED || command->mask) return false;
  double total = 0;
  for (uint32_t k = 0; k < command->blend_count; k++) {
    const ib_clip *clip = clip_of(figure, command->clips[k]);
    if (!clip || !clip->loops || !(command->weights[k] >= 0)) return false;
    total += command->weights[k];
  }
  return total > 0 && isfinite(total);
}

bool ib_command_is_valid(const ib_command *command, const ib_figure *figure, bool can_mix) {
  if (!command || !figure) return false;
  const double times[] = {command->time, command->fade, command->speed, command->start_at};
  for (int k = 0; k < 4; k++) {
    if (!(fabs(times[k]) <= LARGEST_TIME)) return false;
  }
  if (command->fade < 0) return false;
  if (command->blend_count) return can_mix && blend_is_valid(command, figure);
  const bool has_next = command->then != IB_NO_CLIP;
  return (can_mix || !(command->fade > 0 || has_next || command->mask)) &&
         (clip_of(figure, command->clips[0]) ||
          (command->mask && command->clips[0] == IB_NO_CLIP)) &&
         (!has_next || clip_of(figure, command->then));
}
