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

/* Where three planes meet, by Cramer's rule. False if they are too nearly parallel to tell. */
static bool planes_meet(double planes[3][4], double point[3]) {
  double crosses[3][3];
  double size = 1;
  for (int k = 0; k < 3; k++) {
    const double *a = planes[(k + 1) % 3];
    const double *b = planes[(k + 2) % 3];
    for (int i = 0; i < 3; i++)
      crosses[k][i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    size *= dot3(planes[k], planes[k]);
  }
  const double determinant = dot3(planes[0], crosses[0]);
  for (int i = 0; i < 3; i++) {
    point[i] = -(planes[0][3] * crosses[0][i] + planes[1][3] * crosses[1][i] +
                 planes[2][3] * crosses[2][i]) /
               determinant;
  }
  return determinant * determinant > 1e-12 * size && dot3(point, point) < INFINITY;
}

box3 ib_view_bounds(const double matrix[16]) {
  box3 box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  for (int corner = 0; corner < 8; corner++) {
    double planes[3][4];
    for (int k = 0; k < 12; k++) {
      planes[k / 4][k % 4] =
          matrix[k % 4 * 4 + 3] + (corner >> k / 4 & 1 ? -1 : 1) * matrix[k % 4 * 4 + k / 4];
    }
    double p[3];
    /* A corner behind the eye means that the far side is open, as it may be in a mirror. */
    if (!planes_meet(planes, p) ||
        !(matrix[3] * p[0] + matrix[7] * p[1] + matrix[11] * p[2] + matrix[15] > 0)) {
      return (box3){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
    }
    const double slack = 1e-8 * sqrt(dot3(p, p));
    for (int axis = 0; axis < 3; axis++) {
      box.min[axis] = lesser(box.min[axis], p[axis] - slack);
      box.max[axis] = greater(box.max[axis], p[axis] + slack);
    }
  }
  return box;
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
