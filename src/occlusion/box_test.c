/* A box is hidden if the image is nearer than its nearest corner, all over its rectangle. */
#include "box_test.h"

/* The square corner of a window may reach this far between two samples. */
#define PIXEL_MARGIN 0.5F
/* How much nearer an occluder must be, so that nothing is hidden by its own surface, nor by one
 * that it lies on: as a share of the distance under perspective, and otherwise of the whole depth.
 */
#define PERSPECTIVE_BIAS 1e-3
#define ORTHOGRAPHIC_BIAS 1e-5

void ib_box_test_init(box_test *test, const depth_image *image, const double view_projection[16]) {
  test->image = image;
  for (int k = 0; k < 4; k++) {
    const double *column = view_projection + 4 * k;
    const double w = column[3];
    const double nearness = image->perspective ? (k == 3) * (1 + PERSPECTIVE_BIAS)
                                               : (w - column[2]) / 2 + w * ORTHOGRAPHIC_BIAS;
    test->rows[0][k] = splat((column[0] + w) / 2 * image->width);
    test->rows[1][k] = splat((column[1] + w) / 2 * image->height);
    test->rows[2][k] = splat(nearness);
    test->rows[3][k] = splat(w);
  }
}

INLINE i32x4 to_pixel(f32x4 place, uint32_t side) {
  /* Adding 2^23 leaves a whole number in the low bits: quicker than a checked conversion. */
  const f32x4 whole = (f32x4)wasm_f32x4_floor((v128_t)min4(max4(splat(0), place), splat(side - 1)));
  return (i32x4)(whole + 0x1p23F) & 0xffff;
}

uint32_t ib_points_behind(const box_test *test, f32x4 x, f32x4 y, f32x4 z) {
  f32x4 clip[4];
  UNROLLED for (int row = 0; row < 4; row++) {
    const f32x4 *m = test->rows[row];
    clip[row] = m[0] * x + m[1] * y + m[2] * z + m[3];
  }
  const depth_image *image = test->image;
  const f32x4 shrink = 1 / clip[3];
  const i32x4 at = to_pixel(clip[1] * shrink, image->height) * (int32_t)image->width +
                   to_pixel(clip[0] * shrink, image->width);
  const float *pixels = image->levels[0].furthest;
  return lanes((f32x4){pixels[at[0]], pixels[at[1]], pixels[at[2]], pixels[at[3]]} >
               clip[2] * shrink);
}

uint32_t ib_boxes_hidden(const box_test *test, const oriented_boxes *boxes, uint32_t bits,
                         uint32_t *in_front) {
  /* One corner through each row, and what each of the three edges adds to that. */
  f32x4 corner[4];
  f32x4 edges[3][4];
  for (int row = 0; row < 4; row++) {
    const f32x4 *m = test->rows[row];
    const f32x4(*turn)[3] = boxes->rotation;
    f32x4 sum = m[0] * boxes->center[0] + m[1] * boxes->center[1] + m[2] * boxes->center[2] + m[3];
    UNROLLED for (int axis = 0; axis < 3; axis++) {
      const f32x4 along =
          turn ? m[0] * turn[0][axis] + m[1] * turn[1][axis] + m[2] * turn[2][axis] : m[axis];
      sum -= along * boxes->half[axis];
      edges[axis][row] = along * boxes->half[axis] * 2;
    }
    corner[row] = sum;
  }

  /* Walks all eight corners, along one edge at a time. */
  f32x4 least[3] = {splat(INFINITY), splat(INFINITY), splat(INFINITY)};
  f32x4 most[3] = {-least[0], -least[0], -least[0]};
  i32x4 ahead = ~(i32x4){0};
  for (uint32_t step = 1;; step++) {
    const f32x4 shrink = 1 / corner[3];
    UNROLLED for (int row = 0; row < 3; row++) {
      least[row] = min4(least[row], corner[row] * shrink);
      most[row] = max4(most[row], corner[row] * shrink);
    }
    ahead &= (shrink > 0) & is_finite((corner[0] + corner[1] + corner[2]) * shrink);
    if (step == 8) break;
    f32x4 *edge = edges[__builtin_ctz(step)];
    UNROLLED for (int row = 0; row < 4; row++) {
      corner[row] += edge[row];
      edge[row] = -edge[row];
    }
  }

  const depth_image *image = test->image;
  uint32_t sides[4][4];
  store_indices(sides[0], to_pixel(least[0] - PIXEL_MARGIN, image->width));
  store_indices(sides[1], to_pixel(least[1] - PIXEL_MARGIN, image->height));
  store_indices(sides[2], to_pixel(most[0] + PIXEL_MARGIN, image->width));
  store_indices(sides[3], to_pixel(most[1] + PIXEL_MARGIN, image->height));
  float nearness[2][4];
  store4(nearness[0], max4(splat(0), least[2]));
  store4(nearness[1], max4(splat(0), most[2]));
  uint32_t hidden = 0;
  for (bits &= lanes(ahead); bits; bits &= bits - 1) {
    const int lane = __builtin_ctz(bits);
    const pixel_rectangle area = {sides[0][lane], sides[1][lane], sides[2][lane], sides[3][lane]};
    if (ib_image_is_nearer(image, area, nearness[1][lane], true)) hidden |= 1U << lane;
    else if (in_front && !ib_image_is_nearer(image, area, nearness[0][lane], false))
      *in_front |= 1U << lane;
  }
  return hidden;
}
