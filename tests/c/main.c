#define _XOPEN_SOURCE 700 /* NOLINT: asks for drand48 */

#include "base/heap.h"
#include "check.h"

#include <stdio.h>
#include <stdlib.h>

void check(bool holds, const char *condition, const char *file, int line) {
  if (holds) return;
  printf("%s:%d: failed: %s\n", file, line, condition);
  abort();
}

uint32_t random_below(uint32_t count) { return (uint32_t)lrand48() % count; }
float random_between(float min, float max) { return min + (float)drand48() * (max - min); }

void maybe_fail_soon(void) {
  ib_heap_fail_after(random_below(6) ? -1 : (int32_t)random_below(4), 1 + random_below(2));
}

static int passed;

static void finish(const char *name) {
  ib_heap_fail_after(-1, 0);
  CHECK(ib_heap_used() == 0);
  printf("ok    %s\n", name);
  passed++;
}

/* The argument says how many times longer than usual to run. */
int main(int argc, char **argv) {
  const uint32_t steps = 1500 * (argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1);
  srand48(1);
  test_public_api();
  finish("the public API");
  test_public_scenes();
  finish("its queries, lists, grids and saving, under failed allocations");
  test_id_exhaustion();
  finish("an id slot that runs out of generations");
  test_buffers_and_lists(steps);
  finish("buffers, lists and rays under random calls");
  test_trees(steps);
  finish("the index's tree under heavy churn");
  test_tree_quality();
  finish("a tree that has been churned is nearly as tight as a new one");
  test_saving(steps);
  finish("saved bytes under random mutation");
  test_float_arrays(steps);
  finish("float arrays under random calls");
  test_grids(steps);
  finish("grids and groupings under random calls");
  test_saved_grids(steps);
  finish("saved grids under random mutation");
  test_occluders(steps);
  finish("occluders and their pyramid");
  printf("%d passed, 0 failed\n", passed);
  return 0;
}
