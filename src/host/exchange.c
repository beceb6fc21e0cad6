#include "exchange.h"

#include "../base/heap.h"
#include "../base/linkage.h"

/* Room for the largest arguments and result of any one call. Using it never grows the heap. */
EXPORT double *ib_exchange(void) {
  static double numbers[EXCHANGE_BYTES / sizeof(double)];
  return numbers;
}

EXPORT double *ib_transfer_area(void) {
  static double area[TRANSFER_BYTES / sizeof(double)];
  return area;
}

/* For bulk arguments. The caller gives it back with ib_heap_free. */
EXPORT void *ib_exchange_block(double bytes) {
  return bytes <= UINT32_MAX ? ib_heap_resize(NULL, (uint32_t)bytes) : NULL;
}
