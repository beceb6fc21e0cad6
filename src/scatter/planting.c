/* Brings one tile's instances up to date. Only its due cells are looked at. */
#include "../base/quaternion.h"
#include "ground.h"
#include "holes.h"

/* The numbers of a site's key that choose its species and its turn. The one before is for density.
 */
enum { SPECIES_RANDOM = FIRST_SPARE_RANDOM + 1 };

/* Steeper ground counts as this steep, so that squares stay finite. */
static const float STEEPEST_RISE = 1e9F;

static const tile_cells *chosen_in(ib_scatter *self, plane_index tile) {
  const plane_index at = {floor_divide(tile.x, SHEET_TILES), floor_divide(tile.z, SHEET_TILES)};
  scatter_sheet *sheet = &self->sheets[window_slot(at, self->sheet_side)];
  if (!sheet->known || !same_place(sheet->at, at))
    ib_pattern_choose(&self->pattern, at, sheet->chosen);
  sheet->at = at;
  sheet->known = true;
  return &sheet->chosen[(tile.z - at.z * SHEET_TILES) * SHEET_TILES + tile.x - at.x * SHEET_TILES];
}

void ib_planting_begin(ib_scatter *self, scatter_tile *tile) {
  planting *work = &self->planting;
  work->tile = tile;
  work->site_count = 0;
  const tile_cells *chosen = ib_ground_reaches(self, tile->at) ? chosen_in(self, tile->at) : NULL;
  for (int32_t z = 0; chosen && z < TILE_CELLS; z++) {
    for (uint32_t bits = chosen->rows[z] & tile->due.rows[z]; bits; bits &= bits - 1) {
      const int32_t x = __builtin_ctz(bits);
      const plane_index cell = {tile->at.x * TILE_CELLS + x, tile->at.z * TILE_CELLS + z};
      ASSERT(work->site_count < MOST_IN_TILE);
      site *each = &work->sites[work->site_count++];
      each->point = candidate_in(&self->pattern, cell);
      each->cell = (uint8_t)(z * TILE_CELLS + x);
    }
  }
  ib_ground_ask(self, IB_NEEDS_DENSITY);
}

bool ib_note_removals(ib_scatter *self, const scatter_tile *tile) {
  tile_removals found = {.at = tile->at};
  for (uint32_t k = 0; k < tile->count; k++) {
    if (ib_buffer_index_of(self->buffer, tile->plants[k].id) < 0)
      add_cell(&found.cells, tile->plants[k].cell);
  }
  return ib_removals_add(&self->removed, &found);
}

tile_cells ib_uproot(ib_scatter *self, scatter_tile *tile, const tile_cells *cells) {
  tile_cells gone = {0};
  uint32_t indices[MOST_IN_TILE];
  uint32_t doomed = 0;
  uint16_t kept = 0;
  for (uint32_t k = 0; k < tile->count; k++) {
    const plant each = tile->plants[k];
    const int32_t index = ib_buffer_index_of(self->buffer, each.id);
    if (index < 0) add_cell(&gone, each.cell);
    else if (!cells || has_cell(cells, each.cell)) indices[doomed++] = (uint32_t)index;
    else tile->plants[kept++] = each;
  }
  tile->count = kept;
  if (doomed) ib_remove_merging_holes(&self->buffer->store, indices, doomed);
  return gone;
}

INLINE f32x4 rise_of(const site *each) {
  return max4(min4(splat(STEEPEST_RISE), load_some(each->rise, 2)), splat(-STEEPEST_RISE));
}

INLINE float weight_at(const ib_species *species, float height, float steepness) {
  const bool suits = (height >= species->altitude[0]) & (height <= species->altitude[1]) &
                     (steepness >= species->slope[0]) & (steepness <= species->slope[1]);
  return (float)suits * species->weight;
}

/* False if none suits the site. */
INLINE bool choose_species(const ib_scatter *self, site *each) {
  const ib_species *species = self->options.species;
  const uint32_t count = self->options.species_count;
  const float steepness = sqrt4(dot_of_four(rise_of(each), rise_of(each)))[0];
  double total = 0;
  for (uint32_t k = 0; k < count; k++) total += weight_at(&species[k], each->height, steepness);
  const double drawn = total * 0x1p-32 * scramble(each->point.key + SPECIES_RANDOM * GOLDEN_STEP);
  double passed = 0;
  each->species = 0;
  for (uint32_t k = 0; k + 1 < count; k++) {
    passed += weight_at(&species[k], each->height, steepness);
    each->species += passed <= drawn;
  }
  return total > 0;
}

INLINE f32x4 rotation_at(const site *each, float align) {
  const float turns = random_shares(each->point.key, SPECIES_RANDOM + 1)[0] / 2;
  const f32x4 heading = sine_of_turns(turns + (f32x4){0, 0, 0, 0.25F}) * (f32x4){0, 1, 0, 1};
  if (align == 0) return heading;
  const f32x4 rise = rise_of(each);
  const f32x4 lean =
      normalized((f32x4){-rise[1], 0, rise[0], 1 + sqrt4(1 + dot_of_four(rise, rise))[0]});
  return normalized(quaternion_product(NO_TURN + (lean - NO_TURN) * align, heading));
}

/* Returns whether that changed the record. */
INLINE bool stand_on_ground(const ib_scatter *self, uint32_t index, const site *each) {
  float *record = store_record(&self->buffer->store, index);
  bool changed = record[POSITION + 1] != each->height;
  record[POSITION + 1] = each->height;
  if (!self->buffer->rotated) return changed;
  const f32x4 rotation = rotation_at(each, self->options.species[each->species].align);
  changed |= lanes(rotation != load4(record + ROTATION)) != 0;
  store4(record + ROTATION, rotation);
  return changed;
}

/* Keeps the sites that get an instance, and does all that can fail. */
static bool prepare_sites(ib_scatter *self, planting *work) {
  scatter_tile *tile = work->tile;
  if (!ib_note_removals(self, tile)) return false;
  const tile_cells removed = ib_removals_in(&self->removed, tile->at);
  uint32_t count = 0;
  for (uint32_t k = 0; k < work->site_count; k++) {
    work->sites[count] = work->sites[k];
    count += choose_species(self, &work->sites[count]) && !has_cell(&removed, work->sites[k].cell);
  }
  work->site_count = count;
  if (!count) return true;

  /* The species' values are end to end. */
  const ib_species *first = self->options.species;
  const ib_species *last = first + self->options.species_count - 1;
  const uint32_t value_count = (uint32_t)(last->values - first->values) + last->value_count;
  const uint32_t room = least_of(tile->count + count, MOST_IN_TILE);
  plant *plants = ib_heap_resize(tile->plants, room * sizeof *plants);
  if (plants) tile->plants = plants;
  return plants && ib_values_reserve(self->buffer, count, first->values, value_count) &&
         ib_store_reserve_ids(&self->buffer->store, count);
}

/* Instances that would grow again as they are stay, and their sites are dropped. Others go. */
static void reconcile_plants(ib_scatter *self, planting *work) {
  scatter_tile *tile = work->tile;
  tile_cells doomed = tile->due;
  uint32_t fresh = 0;
  for (uint32_t k = 0; k < work->site_count; k++) {
    const site *each = &work->sites[k];
    plant *old = tile->plants;
    while (old < tile->plants + tile->count && old->cell != each->cell) old++;
    if (old == tile->plants + tile->count || !(old->any_species || old->species == each->species)) {
      work->sites[fresh++] = *each;
      continue;
    }
    *old = (plant){.id = old->id, .species = each->species, .cell = each->cell};
    doomed.rows[each->cell / TILE_CELLS] ^= (uint16_t)(1U << each->cell % TILE_CELLS);
    const uint32_t index = (uint32_t)ib_buffer_index_of(self->buffer, old->id);
    if (stand_on_ground(self, index, each)) changes_mark_moved(&self->buffer->store.changes, index);
  }
  work->site_count = fresh;
  ib_uproot(self, tile, &doomed);
}

static void plant_sites(ib_scatter *self, const planting *work) {
  scatter_tile *tile = work->tile;
  record_store *store = &self->buffer->store;
  uint32_t index = store->count;
  ib_store_splice(store, index, work->site_count);
  for (const site *each = work->sites; each < work->sites + work->site_count; each++, index++) {
    const ib_species *species = &self->options.species[each->species];
    ib_values_draw(self->buffer, index, species->values, species->value_count, each->point.key);
    store_record(store, index)[POSITION] = each->point.x;
    store_record(store, index)[POSITION + 2] = each->point.z;
    stand_on_ground(self, index, each);
    const uint32_t slot = ib_ids_acquire(&store->ids, store_id_slots(store), index);
    ids_slot(&store->ids, slot)->generation |= mark_of(self);
    tile->plants[tile->count++] = (plant){
        .id = ib_ids_encode(&store->ids, slot), .species = each->species, .cell = each->cell};
  }
}

bool ib_planting_resume(ib_scatter *self) {
  planting *work = &self->planting;
  if (work->asking == IB_NEEDS_DENSITY && work->answered == work->place_count) {
    ib_ground_take_density(self);
    ib_ground_ask(self, IB_NEEDS_HEIGHT);
  }
  if (work->answered < work->place_count) return true;

  ib_ground_take_height(self);
  const bool ready = prepare_sites(self, work);
  if (ready) {
    if (work->tile->count) reconcile_plants(self, work);
    plant_sites(self, work);
    work->tile->due = (tile_cells){0};
  }
  work->tile = NULL;
  return ready;
}
