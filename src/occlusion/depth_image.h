/* A small picture of how near the occluders are, with a pyramid of coarser ones over it.
 *
 * It holds _nearness_, which is 0 where there is nothing and is linear across the screen: 1 / w
 * under perspective, whatever the near plane, and otherwise 1 minus the depth. Triangles are
 * sampled at the corners of the pixels, so those that share an edge leave no crack, and a pixel is
 * only as near as the furthest of its four. */
#ifndef IB_DEPTH_IMAGE_H
#define IB_DEPTH_IMAGE_H

#include "../base/geometry.h"
#include "../base/simd.h"

/* The rasteriser's integers allow no more. */
enum { LARGEST_IMAGE_SIDE = 2048, MOST_IMAGE_LEVELS = 12 };

/* Each texel of level k covers 2^k pixels a side. Rows may be read three texels past their ends. */
typedef struct image_level {
  float *furthest, *nearest;
  uint32_t width, height;
} image_level;

typedef struct depth_image {
  double view_projection[16];
  bool perspective;
  uint32_t width, height;
  uint32_t sample_stride; /* there is one more sample than pixels each way */
  float *samples;
  uint32_t level_count;
  image_level levels[MOST_IMAGE_LEVELS];
} depth_image;

/* Null when out of memory. The caller gives it back with ib_heap_free. */
depth_image *ib_image_new(uint32_t width, uint32_t height);
/* Clears it. Draw the occluders, and then finish it. */
void ib_image_begin(depth_image *image, const double view_projection[16]);
void ib_image_finish(depth_image *image);
/* Writes each pixel's depth as GL would have it, bottom row first. */
void ib_image_depths(const depth_image *image, float *out);

/* In pixels, with both ends included. */
typedef struct pixel_rectangle {
  uint32_t left, bottom, right, top;
} pixel_rectangle;

/* Whether every pixel is surely nearer than this; or with `every` false, whether any may be. */
bool ib_image_is_nearer(const depth_image *image, pixel_rectangle area, float nearness, bool every);

#endif
