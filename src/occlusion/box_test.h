/* Tests four boxes at a time against a depth image. */
#ifndef IB_BOX_TEST_H
#define IB_BOX_TEST_H

#include "depth_image.h"

typedef struct box_test {
  const depth_image *image;
  /* Over w, these rows give x and y in pixels, and nearness; the last gives w. */
  f32x4 rows[4][4];
} box_test;

typedef struct oriented_boxes {
  f32x4 center[3];
  f32x4 half[3]; /* with room for the rounding of floats */
  /* `[row][column]`: each column is the direction of one of a box's axes. Null if none is turned.
   */
  const f32x4 (*rotation)[3];
} oriented_boxes;

/* `view_projection` is the image's view, from the space that the boxes are in. */
void ib_box_test_init(box_test *test, const depth_image *image, const double view_projection[16]);

/* Returns the points that may be behind an occluder. It is only a hint of which boxes to test. */
uint32_t ib_points_behind(const box_test *test, f32x4 x, f32x4 y, f32x4 z);

/* Returns the boxes among `bits` that are surely hidden. Unless `in_front` is null, it gets those
 * of which nothing is. */
uint32_t ib_boxes_hidden(const box_test *test, const oriented_boxes *boxes, uint32_t bits,
                         uint32_t *in_front);

#endif
