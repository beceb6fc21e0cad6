/* The loops of a particle system: emitting, moving and expiring, and packing what a shader reads.
 */
#ifndef IB_PUBLIC_MOTION_H
#define IB_PUBLIC_MOTION_H

#include "buffer.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Consecutive 32-bit words of a record: {0, 3} is the position, and {9, 1} the alpha. */
typedef struct ib_field {
  uint32_t offset, size;
} ib_field;

/* The offsets by which an ib_value names what is not in the record. Each is one whole number. */
enum { IB_LAYERS_OFFSET = 64, IB_KIND_OFFSET = 65 };

typedef enum ib_spread {
  IB_APART,         /* each float is drawn by itself */
  IB_TOGETHER,      /* one draw serves all, which gives a point on the line from min to max */
  IB_WHOLE_NUMBERS, /* each integer is drawn by itself, and may be min or max */
  IB_ANY_ROTATION,  /* for the quaternion: even over all turns, whatever min and max are */
} ib_spread;

typedef union ib_words {
  float floats[4];
  uint32_t integers[4];
} ib_words;

/* A field of one to four words, drawn evenly from a range. For one value, make min and max equal. A
 * quaternion is normalised afterwards. */
typedef struct ib_value {
  ib_field field;
  ib_spread spread;
  ib_words min, max;
} ib_value;

/* Appends `count` instances, which are as ib_resize makes them but for the values. The same seed
 * gives the same instances on every machine. `first` may be null. */
ib_status ib_emit(ib_buffer *buffer, uint32_t count, const ib_value *values, uint32_t value_count,
                  uint32_t seed, uint32_t *first);

/* Keeps a copy of some fields of each record, side by side. */
typedef struct ib_packer ib_packer;

/* The fields add up to 63 words at most. Free the packer before the owner of the records. */
ib_status ib_packer_new(const ib_records *records, const ib_field *fields, uint32_t field_count,
                        ib_packer **out);
/* Does nothing with null. */
void ib_packer_free(ib_packer *packer);
/* Copies what has changed since the last call. The packer owns `*floats`, which lasts until it is
 * next used, and may be null when there are no records. */
ib_status ib_pack_fields(ib_packer *packer, const float **floats);

/* In each second, a field of one to four floats grows by `of` * `times` + `plus`. For the
 * quaternion, that is an angular velocity: three floats, in radians about the buffer's axes. */
typedef struct ib_rate {
  ib_field field;
  ib_field of; /* as many floats as the rate has; or one for all; or none */
  float times[4], plus[4];
} ib_rate;

typedef struct ib_step {
  const ib_rate *rates; /* each sees the results of those before it */
  uint32_t rate_count;
  float seconds;
  /* One float, or none. Instances go if it is then 0 or less: the last first, as by ib_swap_remove.
   */
  ib_field remove_at_zero;
  /* Null, or a packer of the buffer to refresh in the same pass, which spares it a pass of its own.
   */
  ib_packer *packer;
} ib_step;

/* `removed` may be null. */
ib_status ib_integrate(ib_buffer *buffer, const ib_step *step, uint32_t *removed);

#ifdef __cplusplus
}
#endif

#endif
