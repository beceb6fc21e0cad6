/* Plays, fades, blends and masks clips on a buffer's instances, and poses those that mix several.
 *
 * An instance's pose follows from what it was last told and the time alone. Its record says which
 * one clip a shader is to play; see docs/formats.md. Times are in seconds. */
#ifndef IB_PUBLIC_CROWD_H
#define IB_PUBLIC_CROWD_H

#include "buffer.h"
#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ib_crowd ib_crowd;

enum { IB_NO_CLIP = -1, IB_MOST_CLIPS = 32767, IB_MOST_BLENDED = 3 };

typedef struct ib_clip {
  double duration;      /* above 0 */
  const double *events; /* their times, from 0 to the duration */
  uint32_t event_count;
  uint32_t loops;
} ib_clip;

/* A node and all under it. */
typedef struct ib_mask {
  uint32_t name;                      /* any number but 0. It is saved, so keep it the same */
  uint32_t quaternions[2], others[2]; /* where its moving floats start and end, in the locals */
} ib_mask;

typedef struct ib_masked_rig {
  const ib_rig *rig;
  const ib_mask *masks;
  uint32_t mask_count;
} ib_masked_rig;

/* One kind's model. */
typedef struct ib_figure {
  const ib_clip *clips;
  const ib_masked_rig *rigs; /* its levels may have several. The first one's travel counts */
  uint32_t clip_count, rig_count;
  /* Points of its surface, which tell how much two poses differ. For each keyframe of the first
   * rig: four x, four y and four z, `probe_groups` times. */
  const float *probes;
  uint32_t probe_groups;
  float size;   /* how far across it is */
  float unseen; /* how far its surface may move while no probe does; may be infinite */
} ib_figure;

/* Nothing is copied: all that it points to must outlive the crowd, unchanged. */
typedef struct ib_crowd_options {
  const ib_figure *const *figures; /* by kind; some may be null */
  uint32_t figure_count;
  uint32_t by_kind; /* if 0, the first serves every kind */
  /* Where a record's playback is, in floats: the clip, the next, the fade, and three that fade out.
   * The first takes three floats, and the rest four. Without the rest, which are then 0, nothing
   * fades, blends or follows. */
  uint32_t offsets[6];
} ib_crowd_options;

/* Free the crowd before its buffer. */
ib_status ib_crowd_new(ib_buffer *buffer, const ib_crowd_options *options, ib_crowd **out);
/* Does nothing with null. */
void ib_crowd_free(ib_crowd *crowd);

typedef struct ib_command {
  double time;
  double fade; /* how long it takes to take over, and how long what follows it does */
  double speed;
  double start_at; /* in the clip */
  /* 0 to play one clip. Otherwise they all loop, and keep in step by phase. The phase goes on from
   * a blend, or from any clip that is looping. */
  uint32_t blend_count;
  int32_t clips[IB_MOST_BLENDED];
  float weights[IB_MOST_BLENDED];
  int32_t then;  /* the clip that follows a single one, or IB_NO_CLIP */
  uint32_t mask; /* 0, or the name of the node to play a single clip on. IB_NO_CLIP ends that */
  /* If not 0, it only makes sure that the same command cannot then run out of memory. */
  uint32_t only_prepares;
} ib_command;

ib_status ib_crowd_play(ib_crowd *crowd, uint32_t index, const ib_command *command);

/* The clip that the body is fading in, or the heaviest of its blend. */
typedef struct ib_playing {
  double time; /* in the clip */
  int32_t clip;
  uint32_t finished;
} ib_playing;

ib_status ib_crowd_playing(ib_crowd *crowd, uint32_t index, double time, ib_playing *out);

/* The crowd owns both arrays, which last until its next call. */
ib_status ib_crowd_pose(ib_crowd *crowd, uint32_t index, double time, uint32_t rig,
                        const float **worlds, const float **frame);

enum { IB_FINISHED = -1 };

typedef struct ib_event {
  double time;
  uint32_t index, clip;
  int32_t event; /* among the clip's, or IB_FINISHED */
} ib_event;

/* Moves instances by their clips' travel from one time to a later one, and lists the events
 * between, the earliest first. Only the clips that ib_crowd_playing names, and masked ones, give
 * events. The crowd owns the list, which lasts until its next call. */
ib_status ib_crowd_advance(ib_crowd *crowd, double from, double to, const ib_event **events,
                           uint32_t *event_count);

/* Texels for a shader, with the poses of the instances that mix clips. They start with a word for
 * each instance: 0 to play what its record says; or the texel of its frames, rig after rig; or,
 * with the top bit set, one clip to play instead: 1 more than its number in the next 12 bits, and
 * how far through it in the low 19. */
typedef struct ib_poses ib_poses;

ib_status ib_poses_new(ib_poses **out);
/* Does nothing with null. */
void ib_poses_free(ib_poses *poses);
ib_status ib_poses_records(const ib_poses *poses, ib_records *out);

typedef struct ib_pose_view {
  double time;
  double depth[4]; /* the last row of the view-projection matrix */
  /* The most that may be off, in units at a depth of 1. A mix that is nearer than that to its
   * heaviest clip is not posed. */
  double tolerance;
} ib_pose_view;

/* Adds the poses that some instances need, to those that other views have needed since the time or
 * the buffer changed. `word_count` is how many instances have a word: 0 if none needs one. */
ib_status ib_poses_update(ib_poses *poses, ib_crowd *crowd, const ib_pose_view *view,
                          const uint32_t *indices, uint32_t count, uint32_t *word_count);

#ifdef __cplusplus
}
#endif

#endif
