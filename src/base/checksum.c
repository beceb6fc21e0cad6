#include "checksum.h"

#include "invariant.h"
#include "linkage.h"

#define PRIME_1 2654435761U
#define PRIME_2 2246822519U
#define PRIME_3 3266489917U

EXPORT void ib_checksum_start(checksum *sum) {
  *sum = (checksum){{PRIME_1 + PRIME_2, PRIME_2, 0, 0 - PRIME_1}, 0};
}

EXPORT void ib_checksum_add(checksum *sum, const uint32_t *words, uint32_t bytes) {
  ASSERT(bytes % 16 == 0);
  checksum next = *sum;
  for (const uint32_t *end = words + bytes / sizeof *words; words != end; words += 4) {
    UNROLLED for (int k = 0; k < 4; k++) {
      next.lanes[k] = __builtin_rotateleft32(next.lanes[k] + words[k] * PRIME_2, 13) * PRIME_1;
    }
  }
  next.length += bytes;
  *sum = next;
}

EXPORT uint32_t ib_checksum_finish(const checksum *sum) {
  static const uint8_t turns[4] = {1, 7, 12, 18};
  uint32_t hash = sum->length;
  for (int k = 0; k < 4; k++) hash += __builtin_rotateleft32(sum->lanes[k], turns[k]);
  hash = (hash ^ hash >> 15) * PRIME_2;
  hash = (hash ^ hash >> 13) * PRIME_3;
  return hash ^ hash >> 16;
}
