/* An instance as its oriented mesh box, in double precision. */
#ifndef IB_INSTANCE_BOX_H
#define IB_INSTANCE_BOX_H

#include "record.h"

/* The points position + rotation * p, for each p in `scaled`. */
typedef struct instance_box {
  double position[3], rotation[3][3];
  box3 scaled;
  box3 around; /* along the world's axes */
} instance_box;

/* Of a valid record. */
instance_box ib_instance_box(const float *record, bool rotated, const box3 *mesh);

/* Both shapes are closed. The sides of `other` may be infinite. */
bool ib_box_touches_box(const instance_box *box, const box3 *other);
bool ib_box_touches_sphere(const instance_box *box, const double center[3], double radius);

#endif
