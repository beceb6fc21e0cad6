#include "integrate.h"

#include "../base/quaternion.h"
#include "../base/random.h"
#include "packer.h"

/* Some consecutive records, few enough to stay in the first-level cache. */
typedef struct record_block {
  float *first;
  uint32_t index, count, stride;
} record_block;

#define FOR_EACH_RECORD                                                                            \
  for (uint32_t k = 0; k < block.count; k++, to += block.stride, of += block.stride)

INLINE f32x4 growth(const ib_rate *rate, const float *of, f32x4 times, f32x4 plus) {
  if (!rate->of.size) return plus;
  return (rate->of.size == 1 ? splat(*of) : load_some(of, rate->of.size)) * times + plus;
}

INLINE void grow_field(record_block block, const ib_rate *rate, float seconds) {
  const f32x4 times = load4(rate->times) * seconds;
  const f32x4 plus = load4(rate->plus) * seconds;
  const uint32_t size = rate->field.size;
  const float *of = block.first + rate->of.offset;
  float *to = block.first + rate->field.offset;
  /* The usual cases have loops of their own, with no branch inside. */
  if (size == 1 && !rate->of.size) {
    UNROLLED_BY_4 FOR_EACH_RECORD *to += plus[0];
  } else if (size == 3 && rate->of.size == 3) {
    FOR_EACH_RECORD store_some(to, load_some(to, 3) + (load_some(of, 3) * times + plus), 3);
  } else {
    FOR_EACH_RECORD store_some(to, load_some(to, size) + growth(rate, of, times, plus), size);
  }
}

/* Whether two rates are as a velocity's, with gravity or drag, and then a position's. */
static bool accelerates(const ib_rate *first, const ib_rate *second) {
  const uint32_t velocity = first->field.offset;
  return first->field.size == 3 && second->field.size == 3 && second->of.size == 3 &&
         second->of.offset == velocity && second->field.offset + 3 < velocity &&
         (!first->of.size || (first->of.size == 3 && first->of.offset == velocity));
}

/* Whether a step is the usual one of particles: those two rates, and then a steady one for the
 * float after the velocity, such as a life. That and the position are packed, and some float
 * removes. */
static bool is_ballistic(const ib_step *step) {
  const ib_packer *packer = step->packer;
  const ib_rate *rates = step->rates;
  if (step->rate_count != 3 || !packer || !accelerates(rates, rates + 1)) return false;
  const ib_field packed[2] = {rates[1].field, {rates[0].field.offset + 3, 1}};
  return step->remove_at_zero.size && !rates[2].of.size &&
         !memcmp(&rates[2].field, &packed[1], sizeof *packed) && packer->piece_count == 2 &&
         !memcmp(packer->pieces, packed, sizeof packed);
}

/* The two rates in one loop, in which the velocity stays in a register. The position has a word
 * after it, which is written back as it was, since one whole store is quicker than two parts.
 *
 * With `ballistic`, the loop does all of such a step, and returns the bits of the expired. It is a
 * third quicker than a loop for each part. The life is in the velocity's fourth lane. */
INLINE uint32_t accelerate(record_block block, const ib_step *step, const ib_rate *rates,
                           bool ballistic) {
  const uint32_t size = ballistic ? 4 : 3;
  const f32x4 drag = rates[0].of.size ? load_some(rates[0].times, 3) * step->seconds : splat(0);
  const f32x4 gravity = load_some(rates[0].plus, 3) * step->seconds;
  const f32x4 ageing = splat(ballistic ? rates[2].plus[0] : 0) * step->seconds;
  const f32x4 times = load_some(rates[1].times, 3) * step->seconds;
  const f32x4 plus = load_some(rates[1].plus, 3) * step->seconds;
  const int32_t to_expiring = (int32_t)step->remove_at_zero.offset - (int32_t)rates[1].field.offset;
  float *of = block.first + rates[0].field.offset;
  float *to = block.first + rates[1].field.offset;
  float *packed = ballistic ? packer_record(step->packer, block.index) : NULL;
  uint32_t expired = 0;
  UNROLLED_BY_4 FOR_EACH_RECORD {
    f32x4 velocity = load_some(of, size);
    const f32x4 change = velocity * drag + gravity;
    velocity += ballistic ? SHUFFLE(change, ageing, 0, 1, 2, 7) : change;
    store_some(of, velocity, size);
    const f32x4 position = load4(to);
    const f32x4 moved = position + (velocity * times + plus);
    store4(to, SHUFFLE(moved, position, 0, 1, 2, 7));
    if (!ballistic) continue;
    store4(packed + 4 * k, SHUFFLE(moved, velocity, 0, 1, 2, 7));
    expired |= (uint32_t)(to[to_expiring] <= 0) << k;
  }
  return expired;
}

/* Turns each about the axis of its angular velocity, which is exact for a step of any length. */
static void turn_records(record_block block, const ib_rate *rate, float seconds) {
  const f32x4 times = load_some(rate->times, 3) * seconds;
  const f32x4 plus = load_some(rate->plus, 3) * seconds;
  const float *of = block.first + rate->of.offset;
  float *to = block.first + ROTATION;
  FOR_EACH_RECORD {
    const f32x4 angles = SHUFFLE(growth(rate, of, times, plus), NO_TURN, 0, 1, 2, 4);
    const f32x4 angle = sqrt4(dot_of_four(angles, angles));
    if (angle[0] == 0) continue;
    const f32x4 sines = sine_of_turns(angle * (1 / 12.566371F) + (f32x4){0, 0, 0, 0.25F});
    const f32x4 turn = sines * SHUFFLE(angles / angle, NO_TURN, 0, 1, 2, 7);
    store4(to, normalized(quaternion_product(turn, load4(to))));
  }
}

/* A bit for each record whose float is 0 or less, with the first record's lowest. */
INLINE uint32_t find_expired(record_block block, uint32_t offset) {
  uint32_t bits = 0;
  const float *value = block.first + offset;
  UNROLLED_BY_4 for (uint32_t k = 0; k < block.count; k++, value += block.stride) bits |=
      (uint32_t)(*value <= 0) << k;
  return bits;
}

/* Steps and packs a block, and returns the bits of its expired records. */
static uint32_t step_block(ib_buffer *buffer, const ib_step *step, bool ballistic, uint32_t first) {
  record_store *store = &buffer->store;
  const record_block block = {store_record(store, first), first,
                              block_end(first, store->count) - first, store->stride};
  if (ballistic) return accelerate(block, step, step->rates, true);
  for (uint32_t k = 0; k < step->rate_count; k++) {
    const ib_rate *rate = &step->rates[k];
    if (overlaps_rotation(buffer, rate->field)) turn_records(block, rate, step->seconds);
    else if (k + 1 < step->rate_count && accelerates(rate, rate + 1))
      accelerate(block, step, &step->rates[k++], false);
    else grow_field(block, rate, step->seconds);
  }
  if (step->packer) ib_packer_copy(step->packer, first, block.count);
  return step->remove_at_zero.size ? find_expired(block, step->remove_at_zero.offset) : 0;
}

INLINE void remove_expired(record_store *store, ib_packer *packer, uint32_t first, uint32_t bits) {
  while (bits) {
    const uint32_t place = 31 - (uint32_t)__builtin_clz(bits);
    ib_store_swap_remove(store, first + place);
    if (packer)
      copy_record(packer_record(packer, first + place), packer_record(packer, store->count),
                  packer->stride);
    bits ^= 1U << place;
  }
}

/* Memory is read quickest forwards, but removal goes backwards, so that whatever takes a removed
 * instance's place is done with. So stretches of this many blocks are taken from the last to the
 * first, and each is stepped forwards and then thinned backwards. */
enum { STRETCH_BLOCKS = 64 };

uint32_t ib_buffer_integrate(ib_buffer *buffer, const ib_step *given) {
  record_store *store = &buffer->store;
  const uint32_t count = store->count;
  ib_step step = *given;
  if (step.seconds == 0) step.rate_count = 0;
  if (!(step.rate_count && step.packer && ib_packer_reserve(step.packer))) step.packer = NULL;

  const bool ballistic = is_ballistic(&step);
  uint32_t expired[STRETCH_BLOCKS];
  for (uint32_t end = blocks_for(count), many = 0; end; end -= many) {
    many = least_of(end, STRETCH_BLOCKS);
    const uint32_t first = (end - many) * BLOCK_SIZE;
    for (uint32_t k = 0; k < many; k++)
      expired[k] = step_block(buffer, &step, ballistic, first + k * BLOCK_SIZE);
    for (uint32_t k = many; k--;)
      remove_expired(store, step.packer, first + k * BLOCK_SIZE, expired[k]);
  }

  bool moves = false;
  for (uint32_t k = 0; k < step.rate_count; k++)
    moves |= step.rates[k].field.offset < COLOR || overlaps_rotation(buffer, step.rates[k].field);
  if (count && step.rate_count) ib_changes_mark(&store->changes, 0, store->count, moves);
  if (step.packer) step.packer->version = store->changes.version;
  return count - store->count;
}
