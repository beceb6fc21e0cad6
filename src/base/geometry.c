#include "geometry.h"

frustum ib_frustum_from_matrix(const double matrix[16], const double *insets) {
  frustum view;
  for (int index = 0; index < FRUSTUM_PLANES; index++) {
    /* Halves, so that the sum of two finite numbers is finite. */
    const double half = index % 2 ? -0.5 : 0.5;
    const double edge = insets && index < FRUSTUM_SIDES ? (1 - insets[index]) / 2 : 0.5;
    double plane[4];
    for (int k = 0; k < 4; k++)
      plane[k] = matrix[k * 4 + 3] * edge + matrix[k * 4 + index / 2] * half;

    double *normal = view.planes[index].normal;
    const double largest = greater(fabs(plane[0]), greater(fabs(plane[1]), fabs(plane[2])));
    if (largest == 0) {
      /* A plane at infinity has everything on one side. */
      normal[0] = normal[1] = normal[2] = 0;
      view.planes[index].offset = plane[3] < 0 ? -INFINITY : INFINITY;
      continue;
    }
    for (int k = 0; k < 4; k++) plane[k] /= largest;
    const double length = sqrt(dot3(plane, plane));
    for (int k = 0; k < 3; k++) normal[k] = plane[k] / length;
    view.planes[index].offset = plane[3] / length;
  }
  return view;
}

depth_range ib_frustum_depth(const frustum *view, const box3 *box) {
  double center[3];
  double half[3];
  double magnitude = 0;
  for (int axis = 0; axis < 3; axis++) {
    center[axis] = (box->min[axis] + box->max[axis]) / 2;
    half[axis] = (box->max[axis] - box->min[axis]) / 2;
    magnitude += fabs(center[axis]) + half[axis];
  }
  depth_range range = {INFINITY, INFINITY};
  for (int index = 0; index < FRUSTUM_PLANES; index++) {
    const double *normal = view->planes[index].normal;
    const double depth = dot3(normal, center) + view->planes[index].offset;
    const double spread = fabs(normal[0]) * half[0] + fabs(normal[1]) * half[1] +
                          fabs(normal[2]) * half[2] + magnitude * DOUBLE_SLACK;
    range.least = lesser(range.least, depth - spread);
    range.most = lesser(range.most, depth + spread);
  }
  return range;
}

double ib_ray_enters(const ray3 *ray, const box3 *box) {
  double enters = 0;
  double leaves = INFINITY;
  for (int axis = 0; axis < 3; axis++) {
    const double to_min = box->min[axis] - ray->origin[axis];
    const double to_max = box->max[axis] - ray->origin[axis];
    const double speed = ray->direction[axis];
    if (speed == 0) {
      if (to_min > 0 || to_max < 0) return INFINITY;
      continue;
    }
    enters = greater(enters, (speed > 0 ? to_min : to_max) / speed);
    leaves = lesser(leaves, (speed > 0 ? to_max : to_min) / speed);
  }
  return enters <= leaves ? enters : INFINITY;
}
