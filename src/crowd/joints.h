/* From a rig's locals to its worlds and its frame. */
#ifndef IB_JOINTS_H
#define IB_JOINTS_H

#include "../instancing/rig.h"

enum { MATRIX_FLOATS = 12 };

void ib_joints_place(const ib_rig *rig, const float *locals, float *worlds);
void ib_joints_write_frame(const ib_rig *rig, const float *locals, const float *worlds,
                           float *frame);

#endif
