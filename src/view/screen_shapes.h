/* Whether points and boxes show in a view, and under a polygon on its screen. */
#ifndef IB_SCREEN_SHAPES_H
#define IB_SCREEN_SHAPES_H

#include "../spatial/instance_box.h"

/* It may be concave or cross itself: the inside is by the even-odd rule, and includes the outline.
 */
typedef struct screen_polygon {
  const double *points; /* x and y for each corner, in normalised device coordinates */
  uint32_t corners;
} screen_polygon;

bool ib_polygon_contains(screen_polygon polygon, double x, double y);

/* Whether some point of the box is in the view and, if the polygon has corners, appears in it. */
bool ib_box_shows(const instance_box *box, const double view_projection[16],
                  screen_polygon polygon);

#endif
