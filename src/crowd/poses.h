/* The inside of an ib_poses. A _round_ lasts while the time, the buffer and the crowd stay the
 * same.
 */
#ifndef IB_POSES_H
#define IB_POSES_H

#include "crowd.h"

struct ib_poses {
  record_store texels; /* the words, and then the frames */
  uint32_t word_texels;
  vector worded;      /* uint32_t: the instances whose word is not 0 */
  vector mixes_until; /* double, for each block of records: from when none of them mixes */
  /* What the round is for. */
  double time, version;
  uint32_t crowd_serial;
  bool any_mixes;
};

/* False when out of memory. Those that it has posed by then stay posed. */
bool ib_poses_add(ib_poses *self, ib_crowd *crowd, const ib_pose_view *view,
                  const uint32_t *indices, uint32_t count);

#endif
