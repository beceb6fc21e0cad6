#include "../scatter/scatter.h"
#include "checks.h"

/* Where the density is not known ahead, room is made for at most this many instances. */
enum { MOST_GUESSED = 1 << 18 };

static bool map_is_valid(const ib_map *map) {
  if (!has_samples(map))
    return map->type == IB_ASKED_MAP ||
           (map->type == IB_CONSTANT_MAP && ib_all_fit_floats(&map->constant, 1));
  return map->samples && map->width > 1 && map->rows > 1 &&
         (uint64_t)map->width * map->rows <= INT32_MAX && ib_all_fit_floats(map->min, 2) &&
         ib_all_fit_floats(map->max, 2) && map->max[0] - map->min[0] > 1e-30 &&
         map->max[1] - map->min[1] > 1e-30;
}

static bool species_is_valid(const ib_buffer *buffer, const ib_species *species) {
  return ib_values_are_valid(buffer, species->values, species->value_count) &&
         species->weight >= 0 && isfinite(species->weight) && species->slope[0] >= 0 &&
         species->slope[0] <= species->slope[1] && species->altitude[0] <= species->altitude[1] &&
         species->align >= 0 && species->align <= (buffer->rotated ? 1.0F : 0.0F);
}

static bool scatter_options_are_valid(const ib_buffer *buffer, const ib_scatter_options *options) {
  if (!(options->spacing >= 1e-6 && options->spacing <= 1e30 && options->radius >= 0 &&
        options->radius <= options->spacing * IB_LARGEST_SCATTER_RADIUS &&
        map_is_valid(&options->height) && map_is_valid(&options->density) && options->species &&
        options->species_count - 1 <= UINT16_MAX))
    return false;
  for (uint32_t k = 0; k < options->species_count; k++) {
    if (!species_is_valid(buffer, &options->species[k])) return false;
  }
  return true;
}

/* Not tanf, whose last bit may differ between C libraries. */
static float tangent_of(float angle) {
  const f32x4 sines = sine_of_turns(angle / 6.2831853F + (f32x4){0, 0.25F});
  return angle < 1.5707F ? sines[0] / sines[1] : INFINITY;
}

/* One block holds the species, and after them all their values. */
static bool copy_species(ib_scatter *scatter, const ib_species *given, uint32_t count) {
  uint64_t bytes = (uint64_t)count * sizeof *given;
  for (uint32_t k = 0; k < count; k++) bytes += (uint64_t)given[k].value_count * sizeof(ib_value);
  ib_species *own = ib_heap_resize(NULL, bytes);
  scatter->options.species = own;
  if (!own) return false;
  for (ib_value *values = (ib_value *)(own + count); count--; given++, own++) {
    *own = *given;
    own->values = values;
    for (uint32_t k = 0; k < own->value_count; k++) *values++ = given->values[k];
    for (int end = 0; end < 2; end++) own->slope[end] = tangent_of(given->slope[end]);
    scatter->needs_slope |= own->align > 0 || own->slope[0] > 0 || own->slope[1] < INFINITY;
  }
  return true;
}

/* Growing a buffer copies it, which no frame has time for. If this fails, it grows when it must. */
static void make_room_ahead(ib_scatter *scatter) {
  const ib_scatter_options *options = &scatter->options;
  const double reach = options->radius + 2 * scatter->slack + tile_width(scatter);
  double area = 3.1416 * reach * reach;
  for (int k = 0; k < 2; k++) {
    const ib_map *map = k ? &options->height : &options->density;
    if (has_samples(map))
      area = lesser(area, (map->max[0] - map->min[0]) * (map->max[1] - map->min[1]));
  }
  const double most = 0.55 * area / (options->spacing * options->spacing);
  const double expected = options->density.type == IB_CONSTANT_MAP
                              ? most * lesser(greater(options->density.constant, 0), 1)
                              : lesser(most, MOST_GUESSED);
  ib_buffer *buffer = scatter->buffer;
  const uint32_t promised = (uint32_t)expected + 1;
  if (!ib_store_reserve(&buffer->store, buffer->store.count + buffer->promised + promised)) return;
  buffer->promised += scatter->promised = promised;
  ib_store_reserve_ids(&buffer->store, buffer->promised);
}

EXPORT ib_status ib_scatter_new(ib_buffer *buffer, const ib_scatter_options *options,
                                ib_scatter **out) {
  if (!buffer || !options || !out || !scatter_options_are_valid(buffer, options))
    return IB_BAD_ARGUMENT;
  ib_scatter *scatter = ib_heap_zeroed(sizeof *scatter);
  if (!scatter) return IB_OUT_OF_MEMORY;
  scatter->buffer = buffer;
  scatter->options = *options;
  scatter->pattern = ib_pattern_of(options->seed, options->spacing);
  if (!copy_species(scatter, options->species, options->species_count) ||
      !ib_streaming_start(scatter)) {
    ib_scatter_free(scatter, false);
    return IB_OUT_OF_MEMORY;
  }
  ib_adopt_plants(scatter);
  make_room_ahead(scatter);
  *out = scatter;
  return IB_OK;
}

EXPORT void ib_scatter_free(ib_scatter *scatter, bool remove_instances) {
  if (!scatter) return;
  for (uint32_t slot = 0; scatter->tiles && slot < slot_count(scatter); slot++) {
    if (remove_instances) ib_uproot(scatter, &scatter->tiles[slot], NULL);
    ib_heap_free(scatter->tiles[slot].plants);
  }
  scatter->buffer->promised -= scatter->promised;
  ib_heap_free(scatter->tiles);
  ib_heap_free(scatter->sheets);
  ib_heap_free(scatter->order);
  ib_heap_free(scatter->stale.items);
  ib_heap_free(scatter->removed.slots);
  ib_heap_free((void *)scatter->options.species);
  ib_heap_free(scatter);
}

EXPORT ib_status ib_scatter_note_removals(ib_scatter *scatter) {
  if (!scatter) return IB_BAD_ARGUMENT;
  for (uint32_t slot = 0; slot < slot_count(scatter); slot++) {
    if (!ib_note_removals(scatter, &scatter->tiles[slot])) return IB_OUT_OF_MEMORY;
  }
  return IB_OK;
}

EXPORT ib_status ib_scatter_adopt(ib_scatter *scatter) {
  if (!scatter) return IB_BAD_ARGUMENT;
  ib_adopt_plants(scatter);
  return IB_OK;
}

EXPORT ib_status ib_scatter_move(ib_scatter *scatter, double x, double z) {
  const double farthest = scatter ? scatter->options.spacing * IB_FARTHEST_SCATTER_POINT : -1;
  if (!(fabs(x) <= farthest && fabs(z) <= farthest)) return IB_BAD_ARGUMENT;
  ib_streaming_move(scatter, x, z);
  return IB_OK;
}

EXPORT ib_status ib_scatter_refresh(ib_scatter *scatter, const double min[2], const double max[2]) {
  if (!scatter || !min || !max || !(min[0] <= max[0] && min[1] <= max[1])) return IB_BAD_ARGUMENT;
  return status_of(ib_streaming_refresh(scatter, min, max));
}

EXPORT ib_status ib_scatter_step(ib_scatter *scatter, uint32_t answered, ib_scatter_work *out) {
  if (!scatter || !out) return IB_BAD_ARGUMENT;
  planting *work = &scatter->planting;
  if (answered > (work->tile ? work->place_count - work->answered : 0)) return IB_BAD_ARGUMENT;
  work->answered += answered;
  ib_scatter_need need = IB_NEEDS_NOTHING;
  if (!ib_streaming_step(scatter, &need)) return IB_OUT_OF_MEMORY;
  *out = work->tile ? (ib_scatter_work){need, work->places[work->answered],
                                        work->place_count - work->answered}
                    : (ib_scatter_work){.need = need};
  return IB_OK;
}
