/* Makes a call with allocations failing at every point, until it gets through. */
#ifndef IB_TEST_RETRYING_H
#define IB_TEST_RETRYING_H

#include "base/heap.h"
#include "check.h"
#include "instancing.h"

static uint32_t refusals;

static int32_t start_failing(void) {
  ib_heap_fail_after(0, UINT32_MAX);
  return 0;
}

static bool must_retry(ib_status status, int32_t *successes) {
  const bool failed = ib_heap_fail_after(-1, 0);
  if (status == IB_OK) return false;
  CHECK(status == IB_OUT_OF_MEMORY && failed);
  refusals++;
  ib_heap_fail_after(++*successes, UINT32_MAX);
  return true;
}

#define OK(call) for (int32_t successes = start_failing(); must_retry(call, &successes);)
#define BAD(call) CHECK((call) == IB_BAD_ARGUMENT)

#endif
