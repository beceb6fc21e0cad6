#include "../base/random.h"
#include "../motion/integrate.h"
#include "../motion/packer.h"
#include "checks.h"

EXPORT ib_status ib_emit(ib_buffer *buffer, uint32_t count, const ib_value *values,
                         uint32_t value_count, uint32_t seed, uint32_t *first) {
  if (!buffer || !ib_values_are_valid(buffer, values, value_count)) return IB_BAD_ARGUMENT;
  const uint32_t start = buffer->store.count;
  if (count && !(ib_values_reserve(buffer, count, values, value_count) &&
                 ib_store_splice(&buffer->store, start, count)))
    return IB_OUT_OF_MEMORY;
  const uint32_t stream = scramble(seed + GOLDEN_STEP);
  for (uint32_t k = 0; k < count; k++)
    ib_values_draw(buffer, start + k, values, value_count, scramble(stream + scramble(k)));
  if (first) *first = start;
  return IB_OK;
}

EXPORT ib_status ib_packer_new(const ib_records *records, const ib_field *fields,
                               uint32_t field_count, ib_packer **out) {
  if (!records || !records->owner || !fields || !field_count || !out) return IB_BAD_ARGUMENT;
  uint32_t stride = 0;
  for (uint32_t k = 0; k < field_count; stride += fields[k++].size) {
    if (!field_fits(records->owner, fields[k], MAX_STRIDE - stride)) return IB_BAD_ARGUMENT;
  }
  ib_packer *packer = ib_heap_zeroed(sizeof *packer + stride * sizeof(ib_field));
  if (!packer) return IB_OUT_OF_MEMORY;
  packer->source = records->owner;
  packer->version = -1;
  packer->stride = stride;
  for (const ib_field *field = fields; field_count--; field++) {
    for (uint32_t done = 0; done < field->size; done += 4) {
      packer->pieces[packer->piece_count++] =
          (ib_field){field->offset + done, least_of(field->size - done, 4)};
    }
  }
  *out = packer;
  return IB_OK;
}

EXPORT void ib_packer_free(ib_packer *packer) {
  if (packer) ib_vector_release(&packer->records);
  ib_heap_free(packer);
}

EXPORT ib_status ib_pack_fields(ib_packer *packer, const float **floats) {
  if (!packer || !floats) return IB_BAD_ARGUMENT;
  if (!ib_packer_reserve(packer)) return IB_OUT_OF_MEMORY;
  ib_packer_catch_up(packer);
  *floats = packer->records.items;
  return IB_OK;
}

static bool rate_is_valid(const ib_buffer *buffer, const ib_rate *rate, float seconds) {
  const ib_field field = rate->field;
  if (!field_fits(&buffer->store, field, 4)) return false;
  const bool turns = overlaps_rotation(buffer, field);
  if (turns && (field.offset != ROTATION || field.size != 4)) return false;
  const uint32_t size = turns ? 3 : field.size;
  if (rate->of.size &&
      !(field_fits(&buffer->store, rate->of, 4) && (rate->of.size == 1 || rate->of.size == size)))
    return false;
  const i32x4 finite =
      is_finite(load4(rate->times) * seconds) & is_finite(load4(rate->plus) * seconds);
  return !(~lanes(finite) & first_lanes(size));
}

EXPORT ib_status ib_integrate(ib_buffer *buffer, const ib_step *step, uint32_t *removed) {
  if (!buffer || !step || !isfinite(step->seconds) ||
      (step->remove_at_zero.size && !field_fits(&buffer->store, step->remove_at_zero, 1)) ||
      (step->packer && step->packer->source != &buffer->store))
    return IB_BAD_ARGUMENT;
  for (uint32_t k = 0; k < step->rate_count; k++) {
    if (!step->rates || !rate_is_valid(buffer, &step->rates[k], step->seconds))
      return IB_BAD_ARGUMENT;
  }
  const uint32_t gone = ib_buffer_integrate(buffer, step);
  if (removed) *removed = gone;
  return IB_OK;
}
