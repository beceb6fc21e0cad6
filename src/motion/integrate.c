#include "integrate.h"

#include "../base/quaternion.h"
#include "../base/random.h"
#include "packer.h"

/* Some consecutive records, few enough to stay in the first-level cache. The whole pass runs from
 * the last record to the first, so that whatever takes a removed instance's place is done with. */
typedef struct record_block {
  float *last;
  uint32_t count, stride;
} record_block;

#define FOR_EACH_RECORD                                                                            \
  for (uint32_t k = 0; k < block.count; k++, to -= block.stride, of -= block.stride)

INLINE f32x4 growth(const ib_rate *rate, const float *of, f32x4 times, f32x4 plus) {
  if (!rate->of.size) return plus;
  return (rate->of.size == 1 ? splat(*of) : load_some(of, rate->of.size)) * times + plus;
}

INLINE void grow_field(record_block block, const ib_rate *rate, float seconds) {
  const f32x4 times = load4(rate->times) * seconds;
  const f32x4 plus = load4(rate->plus) * seconds;
  const uint32_t size = rate->field.size;
  const float *of = block.last + rate->of.offset;
  float *to = block.last + rate->field.offset;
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

/* Both in one loop, in which the velocity stays in a register. The position has a word after it,
 * which is written back as it was, since one whole store is quicker than two parts. */
INLINE void accelerate(record_block block, const ib_rate rates[2], float seconds) {
  const f32x4 drag = rates[0].of.size ? load_some(rates[0].times, 3) * seconds : splat(0);
  const f32x4 gravity = load_some(rates[0].plus, 3) * seconds;
  const f32x4 times = load_some(rates[1].times, 3) * seconds;
  const f32x4 plus = load_some(rates[1].plus, 3) * seconds;
  float *of = block.last + rates[0].field.offset;
  float *to = block.last + rates[1].field.offset;
  UNROLLED_BY_4 FOR_EACH_RECORD {
    f32x4 velocity = load_some(of, 3);
    velocity += velocity * drag + gravity;
    store_some(of, velocity, 3);
    const f32x4 position = load4(to);
    store4(to, SHUFFLE(position + (velocity * times + plus), position, 0, 1, 2, 7));
  }
}

/* Turns each about the axis of its angular velocity, which is exact for a step of any length. */
static void turn_records(record_block block, const ib_rate *rate, float seconds) {
  const f32x4 times = load_some(rate->times, 3) * seconds;
  const f32x4 plus = load_some(rate->plus, 3) * seconds;
  const float *of = block.last + rate->of.offset;
  float *to = block.last + ROTATION;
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
  const float *value = block.last + offset;
  UNROLLED_BY_4 for (uint32_t k = 0; k < block.count; k++, value -= block.stride) bits =
      bits * 2 + (*value <= 0);
  return bits;
}

uint32_t ib_buffer_integrate(ib_buffer *buffer, const ib_step *step) {
  record_store *store = &buffer->store;
  const uint32_t count = store->count;
  const uint32_t rate_count = step->seconds != 0 ? step->rate_count : 0;
  ib_packer *packer =
      rate_count && step->packer && ib_packer_reserve(step->packer) ? step->packer : NULL;

  bool moves = false;
  for (uint32_t number = blocks_for(count); number--;) {
    const uint32_t first = number * BLOCK_SIZE;
    const uint32_t end = block_end(first, count);
    const record_block block = {store_record(store, end - 1), end - first, store->stride};
    for (uint32_t k = 0; k < rate_count; k++) {
      const ib_rate *rate = &step->rates[k];
      const bool turns = overlaps_rotation(buffer, rate->field);
      if (turns) turn_records(block, rate, step->seconds);
      else if (k + 1 < rate_count && accelerates(rate, rate + 1))
        accelerate(block, &step->rates[k++], step->seconds);
      else grow_field(block, rate, step->seconds);
      moves |= turns || step->rates[k].field.offset < COLOR;
    }
    const ib_field life = step->remove_at_zero;
    for (uint32_t bits = life.size ? find_expired(block, life.offset) : 0; bits;) {
      const uint32_t place = 31 - (uint32_t)__builtin_clz(bits);
      ib_store_swap_remove(store, first + place);
      bits ^= 1U << place;
    }
    if (packer) ib_packer_copy(packer, first, least_of(end, store->count) - first);
  }

  if (count && rate_count) ib_changes_mark(&store->changes, 0, store->count, moves);
  if (packer) packer->version = store->changes.version;
  return count - store->count;
}
