/* Culls with no index, by testing every record in turn. */
#include "culler.h"

/* Records tested at a time: few enough to still be in cache for an early copy. */
enum { SCAN_SPAN = 256 };

/* Tests four records at a time until some are in doubt, and returns where it stopped. */
INLINE uint32_t scan_quads_of(culler *self, uint32_t first, uint32_t end, bool rotated,
                              bool by_distance) {
  /* Copied, so that they are not read again after every store. */
  const uint32_t stride = self->buffer->store.stride;
  const uint8_t *hidden = store_hidden_layers(&self->buffer->store);
  const quad_mesh mesh = self->mesh;
  const quad_planes planes = self->planes;
  const level_span span = by_distance ? all_levels(self) : (level_span){0, 0};
  const float *records = store_record(&self->buffer->store, first);
  i32x4 indices = (i32x4){0, 1, 2, 3} + (int32_t)first;
  for (; first + 4 <= end; first += 4, indices += 4, records += 4 * stride) {
    quad four;
    quad_load(&four, consecutive_rows(records, stride), rotated, &mesh);
    uint32_t bits = ALL_LANES;
    if (hidden) {
      const v128_t layers = wasm_v128_not(wasm_v128_load32_zero(hidden + first));
      bits &= bytes_sharing_bits(layers, self->rules->layer_mask);
    }
    if (test_frustum(&planes, &four, &bits)) break;
    if (keep_at_levels(self, span, &four, indices, bits, true)) break;
  }
  return first;
}

/* Compiled three times: one shared loop spills registers, and slows the simpler cases. */
static uint32_t scan_quads(culler *self, uint32_t first, uint32_t end) {
  if (self->buffer->rotated) return scan_quads_of(self, first, end, true, true);
  return self->rules->threshold_count ? scan_quads_of(self, first, end, false, true)
                                      : scan_quads_of(self, first, end, false, false);
}

/* For kinds, detail_rules and occluders, which are not worth more copies of that loop. */
static bool test_any(culler *self, uint32_t first, uint32_t end) {
  uint32_t indices[SCAN_SPAN + 4];
  uint32_t count = 0;
  for (uint32_t index = first; index < end; index++) {
    indices[count] = index;
    count += (store_layers(&self->buffer->store, index) & self->rules->layer_mask) != 0;
  }
  store_indices(indices + count, (i32x4){0});
  return ib_culler_test_records(self, indices, count, true);
}

static bool scan_span(culler *self, uint32_t first, uint32_t end) {
  const cull_rules *rules = self->rules;
  if (rules->meshes.by_kind || rules->detail.in_use || self->view->occluders)
    return test_any(self, first, end);
  if (!ib_culler_reserve(self, all_levels(self), end - first)) return false;
  while (first < end) {
    first = scan_quads(self, first, end);
    for (const uint32_t stop = least_of(first + 4, end); first < stop; first++) {
      ib_culler_test_exactly(self, first);
    }
  }
  return true;
}

bool ib_cull_scan(const ib_buffer *buffer, const cull_rules *rules, const camera *view,
                  vector *kept, packed_records *early) {
  culler self;
  ib_culler_init(&self, buffer, rules, view, kept);
  for (uint32_t level = 0; level < rules->level_count; level++) kept[level].count = 0;
  const record_store *store = &buffer->store;
  for (uint32_t first = 0; rules->layer_mask && first < store->count; first += SCAN_SPAN) {
    if (!scan_span(&self, first, least_of(first + SCAN_SPAN, store->count))) return false;
    if (early && !ib_packing_copy_early(early, store, kept)) return false;
  }
  return !self.out_of_memory;
}

bool ib_cull_marked(const ib_buffer *buffer, const cull_rules *rules, const camera *view,
                    vector *kept, const uint32_t *bits) {
  culler self;
  ib_culler_init(&self, buffer, rules, view, kept);
  uint32_t indices[SCAN_SPAN + 32 + 4] = {0};
  uint32_t count = 0;
  for (uint32_t word = 0, words = blocks_for(buffer->store.count); word < words; word++) {
    for (uint32_t left = bits[word]; left; left &= left - 1) {
      const uint32_t index = word * 32 + (uint32_t)__builtin_ctz(left);
      indices[count] = index;
      count += (store_layers(&buffer->store, index) & rules->layer_mask) &&
               mesh_exists(mesh_of(&rules->meshes, &buffer->store, index));
    }
    if (count < SCAN_SPAN && word + 1 < words) continue;
    store_indices(indices + count, (i32x4){0});
    store_warm_records(&buffer->store, indices, count);
    if (!ib_culler_test_records(&self, indices, count, false)) return false;
    count = 0;
  }
  return true;
}
