/* The inside of an ib_packer. */
#ifndef IB_PACKER_H
#define IB_PACKER_H

#include "../instancing/motion.h"
#include "../store/store.h"

struct ib_packer {
  const record_store *source;
  vector records;  /* of `stride` floats each */
  double version;  /* of the source, when it was last copied */
  uint32_t stride; /* in floats */
  uint32_t piece_count;
  ib_field pieces[]; /* the fields, cut to four words at most */
};

INLINE float *packer_record(const ib_packer *packer, uint32_t index) {
  return (float *)packer->records.items + (size_t)index * packer->stride;
}

/* Makes room for all of the source's records. */
bool ib_packer_reserve(ib_packer *packer);
/* Copies some records, for which there is room. */
void ib_packer_copy(ib_packer *packer, uint32_t first, uint32_t count);
/* Copies all that have changed. */
void ib_packer_catch_up(ib_packer *packer);

#endif
