/* Mixes an instance's clips joint by joint, as three.js's AnimationMixer does. Blending their
 * frames instead would shrink limbs. */
#ifndef IB_MIX_H
#define IB_MIX_H

#include "crowd.h"

/* The body's layers, and then the masked ones. Their times are wrapped. */
typedef struct clip_mix {
  layer layers[2 * MOST_LAYERS];
  uint32_t body_count, count;
} clip_mix;

/* A moment of a clip: between a keyframe and the next. */
typedef struct key_moment {
  uint32_t keyframe;
  float blend;
} key_moment;

/* From 0 to 1. */
INLINE double share_of(const ib_figure *figure, int32_t clip, double time) {
  return clip_of(figure, clip) ? lesser(greater(0, time / figure->clips[clip].duration), 1) : 0;
}

/* Finds it as the shader does. Without a clip it is the rest pose. */
key_moment ib_locate(const ib_rig *rig, int32_t clip, double share);

/* Lets both tracks catch up with the time, and lists their layers. */
void ib_mix_at(clip_mix *mix, playback *state, const ib_figure *figure, double time);
/* Leaves the locals and the worlds in the crowd's scratch, and writes the frame. */
void ib_mix_pose(ib_crowd *crowd, const clip_mix *mix, const ib_figure *figure, uint32_t rig,
                 float *frame);

#endif
