/* The one sort: stable, by 32-bit keys, least significant digit first. */
#ifndef IB_SORT_H
#define IB_SORT_H

#include <stdint.h>

typedef struct sort_item {
  _Alignas(8) uint32_t key;
  uint32_t index;
} sort_item;

/* Sorts `items` in place. `scratch` has room for as many. */
void ib_sort(sort_item *items, sort_item *scratch, uint32_t count);

#endif
