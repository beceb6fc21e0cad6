#include "depth_image.h"

#include <string.h>

depth_image *ib_image_new(uint32_t width, uint32_t height) {
  const uint32_t stride = width + 4;
  const uint32_t sample_count = stride * (height + 1) + 4;
  /* Twice the pixels hold the whole pyramid, even of a single row. */
  const uint32_t pyramid = 2 * (width * height + 4 * MOST_IMAGE_LEVELS);
  depth_image *image = ib_heap_zeroed(sizeof *image + (sample_count + 2 * pyramid) * sizeof(float));
  if (!image) return NULL;
  *image = (depth_image){
      .width = width, .height = height, .sample_stride = stride, .samples = (float *)(image + 1)};
  float *texels = image->samples + sample_count;
  for (;; width = (width + 1) / 2, height = (height + 1) / 2) {
    float *nearest = image->level_count ? texels + pyramid : texels;
    image->levels[image->level_count++] = (image_level){texels, nearest, width, height};
    texels += width * height + 4;
    if (width * height == 1) return image;
  }
}

void ib_image_begin(depth_image *image, const double view_projection[16]) {
  const double *m = memcpy(image->view_projection, view_projection, sizeof image->view_projection);
  image->perspective = m[3] != 0 || m[7] != 0 || m[11] != 0;
  memset(image->samples, 0, image->sample_stride * (image->height + 1) * sizeof(float));
}

/* The last of an odd row or column stands for its missing neighbour too. */
static void halve_level(const image_level *from, const image_level *to) {
  for (uint32_t y = 0; y < to->height; y++) {
    const uint32_t low = 2 * y * from->width;
    const uint32_t high = least_of(2 * y + 1, from->height - 1) * from->width;
    for (uint32_t x = 0; x < to->width; x += 2) {
      const i32x4 past_end = (i32x4){0, 1, 2, 3} >= (int32_t)(from->width - 2 * x);
      const float *furthest = from->furthest + 2 * x;
      const float *nearest = from->nearest + 2 * x;
      const f32x4 least =
          choose(past_end, splat(INFINITY), min4(load4(furthest + low), load4(furthest + high)));
      const f32x4 most =
          choose(past_end, splat(0), max4(load4(nearest + low), load4(nearest + high)));
      const f32x4 even = SHUFFLE(least, most, 0, 2, 4, 6);
      const f32x4 odd = SHUFFLE(least, most, 1, 3, 5, 7);
      wasm_v128_store64_lane(to->furthest + y * to->width + x, (v128_t)min4(even, odd), 0);
      wasm_v128_store64_lane(to->nearest + y * to->width + x, (v128_t)max4(even, odd), 1);
    }
  }
}

void ib_image_finish(depth_image *image) {
  for (uint32_t y = 0; y < image->height; y++) {
    const float *low = image->samples + y * image->sample_stride;
    const float *high = low + image->sample_stride;
    for (uint32_t x = 0; x < image->width; x += 4) {
      store4(image->levels[0].furthest + y * image->width + x,
             min4(min4(load4(low + x), load4(low + x + 1)),
                  min4(load4(high + x), load4(high + x + 1))));
    }
  }
  for (uint32_t k = 1; k < image->level_count; k++)
    halve_level(&image->levels[k - 1], &image->levels[k]);
}

/* Of three rows of a column-major matrix, without their last entries. */
static double determinant_of_rows(const double m[16], int a, int b, int c) {
  double sum = 0;
  for (int k = 0; k < 3; k++) {
    const int next = 4 * ((k + 1) % 3);
    const int last = 4 * ((k + 2) % 3);
    sum += m[4 * k + a] * (m[next + b] * m[last + c] - m[last + b] * m[next + c]);
  }
  return sum;
}

void ib_image_depths(const depth_image *image, float *out) {
  /* Under perspective, the z row is a sum of the other three rows and a constant, by Cramer's rule.
   * The x and y rows count only if the near plane is oblique. */
  const double *m = image->view_projection;
  const double whole = determinant_of_rows(m, 0, 1, 3);
  const double per_x = determinant_of_rows(m, 2, 1, 3) / whole;
  const double per_y = determinant_of_rows(m, 0, 2, 3) / whole;
  const double per_w = determinant_of_rows(m, 0, 1, 2) / whole;
  const double constant = m[14] - per_x * m[12] - per_y * m[13] - per_w * m[15];

  const float *nearness = image->levels[0].furthest;
  for (uint32_t y = 0; y < image->height; y++) {
    for (uint32_t x = 0; x < image->width; x++, nearness++) {
      const double clip_z = per_x * ((2.0 * x + 1) / image->width - 1) +
                            per_y * ((2.0 * y + 1) / image->height - 1) + per_w +
                            constant * *nearness;
      const bool linear = *nearness == 0 || !image->perspective;
      *out++ = linear ? 1 - *nearness : (float)lesser(greater(clip_z / 2 + 0.5, 0), 1);
    }
  }
}

bool ib_image_is_nearer(const depth_image *image, pixel_rectangle area, float nearness,
                        bool every) {
  /* The level at which the shorter side is about four texels, and the longer at most 32. Much of a
   * scene lies along the horizon, where a square texel would take in the sky. */
  const uint32_t across = area.right - area.left;
  const uint32_t up = area.top - area.bottom;
  const uint32_t span = least_of(across, up) / 4 | (across | up) / 32;
  const uint32_t shift = span ? 32 - (uint32_t)__builtin_clz(span) : 0;
  const image_level *level = &image->levels[shift];
  const float *texels = every ? level->furthest : level->nearest;
  const uint32_t end = (area.right >> shift) + 1;
  const uint32_t flip = every ? ALL_LANES : 0;
  /* From the top, which is where most things show. */
  for (uint32_t y = (area.top >> shift) + 1; y-- > area.bottom >> shift;) {
    for (uint32_t x = area.left >> shift; x < end; x += 4) {
      const uint32_t nearer = lanes(load4(texels + y * level->width + x) > nearness);
      if ((nearer ^ flip) & first_lanes(end - x)) return !every;
    }
  }
  return every;
}
