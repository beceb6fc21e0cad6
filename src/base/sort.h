/* The one sort: stable, by 32-bit keys, least significant digit first. */
#ifndef IB_SORT_H
#define IB_SORT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct sort_item {
  _Alignas(8) uint32_t key;
  uint32_t index;
} sort_item;

/* Sorts `items` in place. `scratch` has room for as many. */
void ib_sort(sort_item *items, sort_item *scratch, uint32_t count);

/* Spreads the keys of these items over the range that they span, and may use `scratch` to do so.
 * Returns false if nothing tells them apart. */
typedef bool sort_keys_fn(const void *context, sort_item *items, void *scratch, uint32_t count);

/* Sorts by something finer than 32 bits: each run of more than `tolerated` equal keys is keyed
 * afresh and sorted again. So one far outlier does not cost the rest their order. */
void ib_sort_refining(sort_item *items, sort_item *scratch, uint32_t count, sort_keys_fn *make_keys,
                      const void *context, uint32_t tolerated);

#endif
