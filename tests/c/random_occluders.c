/* Wild triangles and odd image sizes, for the sanitizers; and the pyramid against its own pixels.
 */
#include "../../src/occlusion/raster.h"
#include "check.h"

static void draw_at_random(depth_image *image) {
  occluder_mesh *mesh = ib_occluder_new(6, 6);
  const float reach = ldexpf(1, (int)random_below(random_below(4) ? 6 : 127));
  for (uint32_t k = 0; k < 18; k++) mesh->positions[k] = random_between(-1, 1) * reach;
  for (uint32_t k = 0; k < 6; k++) mesh->indices[k] = random_below(4) ? k : 0;
  ib_occluder_draw(image, mesh, (double[16]){1, [5] = 1, [10] = 1, [14] = -4, [15] = 1});
  ib_heap_free(mesh);
}

/* Returns whether the pyramid found the area hidden. */
static bool check_pyramid(const depth_image *image) {
  pixel_rectangle area = {random_below(image->width), random_below(image->height), 0, 0};
  area.right = area.left + random_below(image->width - area.left);
  area.top = area.bottom + random_below(image->height - area.bottom);
  const float nearness = random_between(0, 0.3F);
  const bool every = ib_image_is_nearer(image, area, nearness, true);
  const bool any = ib_image_is_nearer(image, area, nearness, false);
  for (uint32_t y = area.bottom; y <= area.top; y++) {
    for (uint32_t x = area.left; x <= area.right; x++) {
      const float pixel = image->levels[0].furthest[y * image->width + x];
      CHECK(pixel >= 0 && (pixel > nearness ? any : !every));
    }
  }
  return every;
}

void test_occluders(uint32_t steps) {
  ib_heap_fail_after(-1, 0);
  uint32_t hidden = 0;
  for (uint32_t step = 0; step < steps; step++) {
    const uint32_t sides[2] = {1 + random_below(step % 20 ? 70 : LARGEST_IMAGE_SIDE),
                               1 + random_below(40)};
    depth_image *image = ib_image_new(sides[step % 3 == 0], sides[step % 3 != 0]);
    const bool flat = !random_below(4);
    ib_image_begin(image, flat ? (double[16]){0.2, [5] = 0.2, [10] = -0.1, [15] = 1}
                               : (double[16]){1, [5] = 1, [10] = -1, [11] = -1, [14] = -0.2});
    for (int k = 0; k < 4; k++) draw_at_random(image);
    ib_image_finish(image);
    for (int k = 0; k < 8; k++) hidden += check_pyramid(image);
    ib_heap_free(image);
  }
  CHECK(hidden > steps / 2 && hidden < 7 * steps);
}
