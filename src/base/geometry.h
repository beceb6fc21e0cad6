/* Boxes, rays and view frustums, in double precision. */
#ifndef IB_GEOMETRY_H
#define IB_GEOMETRY_H

#include "linkage.h"

#include <math.h>
#include <stdbool.h>

typedef struct box3 {
  double min[3], max[3];
} box3;

typedef struct ray3 {
  double origin[3], direction[3];
} ray3;

/* Left, right, bottom and top are the sides; then come near and far. */
enum { FRUSTUM_PLANES = 6, FRUSTUM_SIDES = 4 };

/* A point's distance inside each plane is normal . point + offset. */
typedef struct frustum {
  struct {
    double normal[3], offset;
  } planes[FRUSTUM_PLANES];
} frustum;

/* How much a shortcut must allow for the rounding of doubles, for each unit of magnitude. */
#define DOUBLE_SLACK 1e-12

INLINE double lesser(double a, double b) { return b < a ? b : a; }
INLINE double greater(double a, double b) { return b > a ? b : a; }

INLINE double dot3(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Fills `m[row][column]` from a quaternion, given k = 2 / its squared length. A macro, so that
 * doubles and SIMD vectors share it. */
#define ROTATION_MATRIX(m, x, y, z, w, k)                                                          \
  do {                                                                                             \
    (m)[0][0] = 1 - (k) * ((y) * (y) + (z) * (z));                                                 \
    (m)[0][1] = (k) * ((x) * (y) - (z) * (w));                                                     \
    (m)[0][2] = (k) * ((x) * (z) + (y) * (w));                                                     \
    (m)[1][0] = (k) * ((x) * (y) + (z) * (w));                                                     \
    (m)[1][1] = 1 - (k) * ((x) * (x) + (z) * (z));                                                 \
    (m)[1][2] = (k) * ((y) * (z) - (x) * (w));                                                     \
    (m)[2][0] = (k) * ((x) * (z) - (y) * (w));                                                     \
    (m)[2][1] = (k) * ((y) * (z) + (x) * (w));                                                     \
    (m)[2][2] = 1 - (k) * ((x) * (x) + (y) * (y));                                                 \
  } while (0)

/* From a finite, column-major matrix into WebGL's clip space. Unless `insets` is null, each side is
 * moved in by that much of the screen, which is 2 across. */
frustum ib_frustum_from_matrix(const double matrix[16], const double *insets);

/* A box around all that a matrix takes in: infinite, unless that is surely bounded. */
box3 ib_view_bounds(const double matrix[16]);

/* The least and the most that a point of `box` can lie inside the frustum, a little widened. The
 * box is wholly outside a plane if `most` is negative, and inside all if `least` is not. */
typedef struct depth_range {
  double least, most;
} depth_range;
depth_range ib_frustum_depth(const frustum *view, const box3 *box);

/* The ray's parameter where it enters the closed box: 0 from inside, INFINITY if it misses. */
double ib_ray_enters(const ray3 *ray, const box3 *box);

#endif
