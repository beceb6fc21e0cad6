/* Skeletons and their sampled clips, as plain arrays that the caller owns.
 *
 * A pose starts as _locals_: each joint's position, rotation and scale, and the morph weights. From
 * those come the _worlds_, each joint's matrix in the model. From those comes a _frame_, which is
 * what a shader reads: a matrix for each palette entry, and then the morph weights. Every matrix
 * here is its top three rows, twelve floats. */
#ifndef IB_PUBLIC_RIG_H
#define IB_PUBLIC_RIG_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Arrays of locals are read and written in groups, and so need this many floats after their end. */
enum { IB_SPARE_FLOATS = 16 };

typedef struct ib_joint {
  uint32_t parent;                    /* an earlier joint. Joint 0 is the model itself */
  uint32_t position, rotation, scale; /* where they are in the locals */
  /* 0 if the rotation is a quaternion, of any length. For three angles, the order of their axes,
   * two bits each from the lowest: XYZ is 0 | 1 << 2 | 2 << 4. */
  uint32_t angle_order;
  uint32_t is_offset; /* unless it is 0, the next two apply */
  float pivot[3];     /* it turns and scales about this */
  float lead[12];     /* the fixed nodes between the parent and it */
} ib_joint;

/* A joint's world, times `inverse`. */
typedef struct ib_palette_entry {
  uint32_t joint;
  float inverse[12];
} ib_palette_entry;

/* One mesh's weights. In a frame, that of the base shape comes first. */
typedef struct ib_morph {
  uint32_t first, count; /* in the locals */
  uint32_t texel;        /* in a frame, whose texels are four floats */
  uint32_t is_relative; /* if so, the base shape's weight is 1, and otherwise what the rest leave */
} ib_morph;

/* A clip's slots divide it evenly. Each is 64 times the keyframe that it follows, plus the number
 * of slots from that keyframe to the next: a power of two, of which the first slot is a multiple.
 */
typedef struct ib_timeline {
  const uint32_t *slots;
  uint32_t slot_count;
  /* Null, or for each keyframe of the rig, how far along x and z the clip has carried its root. */
  const float *travel;
} ib_timeline;

typedef struct ib_rig {
  const ib_joint *joints;
  const ib_palette_entry *palette;
  const ib_morph *morphs;
  uint32_t joint_count, palette_count, morph_count;
  /* The locals at rest: the quaternions that move, the other floats that move, and the constants.
   */
  const float *rest;
  uint32_t quaternion_floats, moving_floats, local_floats; /* where each of the three ends */
  uint32_t frame_texels;
  /* The locals that move, for each keyframe. The first is at rest. No quaternion points away from
   * the one before it. */
  const float *keyframes;
  const ib_timeline *timelines; /* for each clip */
  uint32_t keyframe_count, clip_count;
} ib_rig;

/* Needs no keyframes. `worlds` has room for three more joints than there are, and `frame` may be
 * null. */
ib_status ib_rig_pose(const ib_rig *rig, const float *locals, float *worlds, float *frame);

#ifdef __cplusplus
}
#endif

#endif
