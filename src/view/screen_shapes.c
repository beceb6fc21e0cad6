/* A box shows if one of its faces does, or the cut that the near plane makes through it. Each is
 * clipped to the view in clip space, which works for any projection, with or without a far plane.
 */
#include "screen_shapes.h"

#include <string.h>

/* A cut adds one corner to a convex face. Rounding may add half as many again, six times over. */
enum { MOST_FACE_CORNERS = 42, NEAR_PLANE = 4 };

typedef struct clip_point {
  double at[4];
} clip_point;

/* Positive if the point is to the left of the line. */
INLINE double side_of(const double *from, const double *to, double x, double y) {
  return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

bool ib_polygon_contains(screen_polygon polygon, double x, double y) {
  bool inside = false;
  const double *from = polygon.points + 2 * (polygon.corners - 1);
  for (const double *to = polygon.points; polygon.corners--; from = to, to += 2) {
    if ((from[1] < y && to[1] < y) || (from[1] > y && to[1] > y)) continue;
    const double side = side_of(from, to, x, y);
    if (side == 0 && lesser(from[0], to[0]) <= x && x <= greater(from[0], to[0])) return true;
    if ((from[1] > y) != (to[1] > y) && (side > 0) == (to[1] > from[1])) inside = !inside;
  }
  return inside;
}

/* Whether a corner of `one` is in `other`, or two of their edges cross. */
static bool reaches_into(screen_polygon one, screen_polygon other) {
  const double *a = one.points + 2 * (one.corners - 1);
  for (const double *b = one.points; one.corners--; a = b, b += 2) {
    if (ib_polygon_contains(other, b[0], b[1])) return true;
    const double *c = other.points + 2 * (other.corners - 1);
    for (const double *d = other.points; d < other.points + 2 * other.corners; c = d, d += 2) {
      if (side_of(a, b, c[0], c[1]) * side_of(a, b, d[0], d[1]) < 0 &&
          side_of(c, d, a[0], a[1]) * side_of(c, d, b[0], b[1]) < 0)
        return true;
    }
  }
  return false;
}

INLINE double depth_inside(const clip_point *point, int plane) {
  return point->at[3] + (plane % 2 ? -point->at[plane / 2] : point->at[plane / 2]);
}

/* Cuts off what is outside a plane, and returns how many corners are left. If it cuts, `cut` gets
 * where the outline leaves and where it enters. */
static uint32_t cut_face(clip_point *face, uint32_t count, int plane, clip_point cut[2]) {
  clip_point old[MOST_FACE_CORNERS];
  memcpy(old, face, count * sizeof *face);
  uint32_t kept = 0;
  for (uint32_t k = 0; k < count; k++) {
    const clip_point *from = &old[k ? k - 1 : count - 1];
    const double before = depth_inside(from, plane);
    const double after = depth_inside(&old[k], plane);
    if ((before >= 0) != (after >= 0)) {
      for (int row = 0; row < 4; row++) {
        face[kept].at[row] = (old[k].at[row] * before - from->at[row] * after) / (before - after);
      }
      cut[after >= 0] = face[kept++];
    }
    if (after >= 0) face[kept++] = old[k];
  }
  return kept;
}

/* For a face that the near plane has cut already. */
static bool face_shows(clip_point *face, uint32_t count, screen_polygon polygon) {
  clip_point cut[2];
  for (int plane = 0; plane < FRUSTUM_PLANES; plane++) {
    if (plane != NEAR_PLANE) count = cut_face(face, count, plane, cut);
  }
  if (!count || !polygon.corners) return count;
  double points[2 * MOST_FACE_CORNERS];
  for (uint32_t k = 0; k < 2 * count; k++) points[k] = face[k / 2].at[k % 2] / face[k / 2].at[3];
  const screen_polygon outline = {points, count};
  return reaches_into(outline, polygon) || reaches_into(polygon, outline);
}

/* Bit k of `corner` picks the upper side of axis k. */
static clip_point project_corner(const instance_box *box, const double m[16], int corner) {
  double local[3];
  for (int k = 0; k < 3; k++) local[k] = corner >> k & 1 ? box->scaled.max[k] : box->scaled.min[k];
  clip_point point = {{m[12], m[13], m[14], m[15]}};
  for (int axis = 0; axis < 3; axis++) {
    const double world = box->position[axis] + dot3(box->rotation[axis], local);
    for (int row = 0; row < 4; row++) point.at[row] += m[4 * axis + row] * world;
  }
  return point;
}

static bool some_face_shows(const clip_point corners[8], screen_polygon polygon) {
  /* The near plane's cut is a fan of triangles, from any point of its outline to each edge. */
  static const uint8_t faces[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                      {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
  clip_point hub = {{NAN}};
  for (int side = 0; side < 6; side++) {
    clip_point face[MOST_FACE_CORNERS];
    clip_point triangle[MOST_FACE_CORNERS];
    for (int k = 0; k < 4; k++) face[k] = corners[faces[side][k]];
    triangle[0].at[0] = NAN;
    if (face_shows(face, cut_face(face, 4, NEAR_PLANE, triangle), polygon)) return true;
    if (isnan(triangle[0].at[0])) continue;
    if (isnan(hub.at[0])) hub = triangle[0];
    triangle[2] = hub;
    if (face_shows(triangle, 3, polygon)) return true;
  }
  return false;
}

bool ib_box_shows(const instance_box *box, const double view_projection[16],
                  screen_polygon polygon) {
  /* Most boxes are settled by their corners. */
  clip_point corners[8];
  uint32_t all_outside = UINT32_MAX;
  for (int corner = 0; corner < 8; corner++) {
    corners[corner] = project_corner(box, view_projection, corner);
    const double *at = corners[corner].at;
    uint32_t outside = 0;
    for (int plane = 0; plane < FRUSTUM_PLANES; plane++)
      outside |= (uint32_t)(depth_inside(&corners[corner], plane) < 0) << plane;
    if (!outside &&
        (!polygon.corners || ib_polygon_contains(polygon, at[0] / at[3], at[1] / at[3])))
      return true;
    all_outside &= outside;
  }
  return !all_outside && some_face_shows(corners, polygon);
}
