#include "ground.h"

/* The number of a site's key that decides whether it is dense enough. */
enum { DENSITY_RANDOM = FIRST_SPARE_RANDOM };

/* The slope of a height that is asked for is measured over this many steps of the lattice. */
static const double SLOPE_STEPS = 0.5;

bool ib_ground_reaches(const ib_scatter *self, plane_index tile) {
  const double width = tile_width(self);
  for (int k = 0; k < 2; k++) {
    const ib_map *map = k ? &self->options.height : &self->options.density;
    /* Rounding may move a position a little way out of its tile. */
    if (has_samples(map) &&
        ((tile.x - 0.1) * width > map->max[0] || (tile.x + 1.1) * width < map->min[0] ||
         (tile.z - 0.1) * width > map->max[1] || (tile.z + 1.1) * width < map->min[1]))
      return false;
  }
  return true;
}

/* The four samples around a place, by z and then x. */
INLINE f32x4 corners_at(const ib_map *map, size_t first) {
  if (map->type == IB_FLOAT_MAP) {
    const float *samples = (const float *)map->samples + first;
    return (f32x4)wasm_v128_load64_lane(samples + map->width, wasm_v128_load64_zero(samples), 1);
  }
  const uint8_t *samples = (const uint8_t *)map->samples + first;
  const i32x4 bytes = {samples[0], samples[1], samples[map->width], samples[map->width + 1]};
  return (f32x4)wasm_f32x4_convert_i32x4((v128_t)bytes) / 255.0F;
}

/* Writes each site's answer, and its rise. Outside the map the answer is NaN. */
static void read_samples(const ib_map *map, planting *work) {
  const double last[2] = {map->width - 1.0, map->rows - 1.0};
  const double scale[2] = {last[0] / (map->max[0] - map->min[0]),
                           last[1] / (map->max[1] - map->min[1])};
  for (uint32_t k = 0; k < work->site_count; k++) {
    site *each = &work->sites[k];
    const double x = each->point.x;
    const double z = each->point.z;
    work->places[k][2] = NAN;
    if (x < map->min[0] || x > map->max[0] || z < map->min[1] || z > map->max[1]) continue;
    const double across = (x - map->min[0]) * scale[0];
    const double along = (z - map->min[1]) * scale[1];
    const int32_t column = (int32_t)lesser(across, last[0] - 1);
    const int32_t row = (int32_t)lesser(along, last[1] - 1);
    const f32x4 corners = corners_at(map, (size_t)row * map->width + (size_t)column);
    /* Blended along z for the two sides of x, and along x for the two sides of z. */
    const f32x4 from = SHUFFLE(corners, corners, 0, 1, 0, 2);
    const float shares[2] = {(float)(across - column), (float)(along - row)};
    const f32x4 sides = from + (SHUFFLE(corners, corners, 2, 3, 1, 3) - from) *
                                   (f32x4){shares[1], shares[1], shares[0], shares[0]};
    work->places[k][2] = sides[0] + (sides[1] - sides[0]) * shares[0];
    each->rise[0] = (sides[1] - sides[0]) * (float)scale[0];
    each->rise[1] = (sides[3] - sides[2]) * (float)scale[1];
  }
}

static bool asks_for_slope(const ib_scatter *self) {
  return self->needs_slope && self->options.height.type == IB_ASKED_MAP;
}

void ib_ground_ask(ib_scatter *self, ib_scatter_need need) {
  planting *work = &self->planting;
  const ib_map *map = need == IB_NEEDS_HEIGHT ? &self->options.height : &self->options.density;
  const uint32_t probes = need == IB_NEEDS_HEIGHT && asks_for_slope(self) ? 3 : 1;
  work->asking = need;
  work->place_count = probes * work->site_count;
  work->answered = map->type == IB_ASKED_MAP ? 0 : work->place_count;
  if (has_samples(map)) {
    read_samples(map, work);
    return;
  }
  const double reach = SLOPE_STEPS * self->pattern.step;
  double(*place)[3] = work->places;
  for (site *each = work->sites; each < work->sites + work->site_count; each++) {
    each->rise[0] = each->rise[1] = 0;
    for (uint32_t probe = 0; probe < probes; probe++, place++) {
      (*place)[0] = each->point.x + (probe == 1 ? reach : 0);
      (*place)[1] = each->point.z + (probe == 2 ? reach : 0);
      (*place)[2] = map->constant;
    }
  }
}

void ib_ground_take_density(ib_scatter *self) {
  planting *work = &self->planting;
  uint32_t kept = 0;
  for (uint32_t k = 0; k < work->site_count; k++) {
    const uint32_t bits = scramble(work->sites[k].point.key + DENSITY_RANDOM * GOLDEN_STEP);
    work->sites[kept] = work->sites[k];
    kept += bits * 0x1p-32 < work->places[k][2];
  }
  work->site_count = kept;
}

void ib_ground_take_height(ib_scatter *self) {
  planting *work = &self->planting;
  const uint32_t probes = asks_for_slope(self) ? 3 : 1;
  const double reach = SLOPE_STEPS * self->pattern.step;
  uint32_t kept = 0;
  for (uint32_t k = 0; k < work->site_count; k++) {
    site each = work->sites[k];
    const double height = work->places[probes * k][2];
    each.height = (float)height;
    for (uint32_t probe = 1; probe < probes; probe++)
      each.rise[probe - 1] = (float)((work->places[probes * k + probe][2] - height) / reach);
    work->sites[kept] = each;
    kept += isfinite(each.height);
  }
  work->site_count = kept;
}
