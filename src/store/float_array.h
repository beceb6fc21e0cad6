/* A packed array of elements that keep their identity. An element is named by its id slot. */
#ifndef IB_FLOAT_ARRAY_H
#define IB_FLOAT_ARRAY_H

#include "store.h"

typedef struct float_array {
  record_store store; /* its count includes the holes */
  /* The slots of freed elements, each still linked to its record. There is room for every element,
   * so that freeing and packing never allocate. */
  vector holes;
} float_array;

/* Null when out of memory. */
float_array *ib_array_new(uint32_t stride, uint32_t capacity);
void ib_array_free(float_array *array);

/* The slot of a new, zeroed element, or NO_SLOT when out of memory. */
uint32_t ib_array_alloc_element(float_array *array);
/* These two take the slot of a live element. */
void ib_array_free_element(float_array *array, uint32_t slot);
uint32_t ib_array_offset(const float_array *array, uint32_t slot);

uint32_t ib_array_used(const float_array *array);
void ib_array_pack(float_array *array);
/* Packs, then sorts by the float at `offset`: stably, with NaN last and -0 equal to 0. */
bool ib_array_sort(float_array *array, uint32_t offset, bool ascending);

#endif
