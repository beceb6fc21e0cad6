#include "instance_box.h"

/* Some fifty roundings of a double, for each unit of magnitude, so that touching counts. */
#define TOUCH_SLACK 1e-14

typedef struct extent_along {
  double low, high;
} extent_along;

/* The least and the greatest of direction . p, over a box. */
static extent_along project_box(const box3 *box, const double direction[3]) {
  extent_along extent = {0, 0};
  for (int k = 0; k < 3; k++) {
    extent.low += lesser(direction[k] * box->min[k], direction[k] * box->max[k]);
    extent.high += greater(direction[k] * box->min[k], direction[k] * box->max[k]);
  }
  return extent;
}

/* A vector of the world, along the box's own axes. */
static void unrotate(const instance_box *box, const double world[3], double local[3]) {
  for (int k = 0; k < 3; k++) {
    local[k] = box->rotation[0][k] * world[0] + box->rotation[1][k] * world[1] +
               box->rotation[2][k] * world[2];
  }
}

instance_box ib_instance_box(const float *record, bool rotated, const box3 *mesh) {
  instance_box box;
  box.scaled = ib_record_scaled_box(record, mesh);
  ib_record_rotation(record, rotated, box.rotation);
  for (int axis = 0; axis < 3; axis++) {
    const extent_along extent = project_box(&box.scaled, box.rotation[axis]);
    box.position[axis] = record[POSITION + axis];
    box.around.min[axis] = box.position[axis] + extent.low;
    box.around.max[axis] = box.position[axis] + extent.high;
  }
  return box;
}

/* By the separating axis theorem. */
bool ib_box_touches_box(const instance_box *box, const box3 *other) {
  /* The world's axes. They also cut the other box down to a finite one, relative to the instance.
   */
  box3 shared;
  double slack = 0;
  for (int axis = 0; axis < 3; axis++) {
    const double low = greater(other->min[axis], box->around.min[axis]);
    const double high = lesser(other->max[axis], box->around.max[axis]);
    if (low > high) return false;
    shared.min[axis] = low - box->position[axis];
    shared.max[axis] = high - box->position[axis];
    slack += (fabs(box->around.min[axis]) + fabs(box->around.max[axis])) * TOUCH_SLACK;
  }
  /* Each of the instance's axes, crossed with each of the world's, and then as it is. */
  for (int k = 0; k < 12; k++) {
    const int world = k % 4;
    double axis[3] = {box->rotation[0][k / 4], box->rotation[1][k / 4], box->rotation[2][k / 4]};
    if (world < 3) {
      const double next = axis[(world + 1) % 3];
      axis[world] = 0;
      axis[(world + 1) % 3] = -axis[(world + 2) % 3];
      axis[(world + 2) % 3] = next;
    }
    double local[3];
    unrotate(box, axis, local);
    const extent_along own = project_box(&box->scaled, local);
    const extent_along theirs = project_box(&shared, axis);
    if (own.low > theirs.high + slack || theirs.low > own.high + slack) return false;
  }
  return true;
}

bool ib_box_touches_sphere(const instance_box *box, const double center[3], double radius) {
  double offset[3];
  double gaps[3];
  for (int k = 0; k < 3; k++) offset[k] = center[k] - box->position[k];
  unrotate(box, offset, gaps);
  for (int k = 0; k < 3; k++) {
    gaps[k] = greater(0, greater(box->scaled.min[k] - gaps[k], gaps[k] - box->scaled.max[k]));
    if (gaps[k] > radius) return false; /* even if its square would vanish */
  }
  return sqrt(dot3(gaps, gaps)) <= radius;
}
