#define _XOPEN_SOURCE 700 /* NOLINT: asks for drand48 */

#include "base/heap.h"
#include "check.h"

#include <stdio.h>
#include <stdlib.h>

/* Noting who allocated each block takes most of the tests' time. Remove this to see that in a
 * report. */
/* NOLINTNEXTLINE: the sanitizer's own name */
const char *__asan_default_options(void) { return "malloc_context_size=0"; }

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

/* Each is either a fixed run of calls, or so many random steps. */
static const struct {
  const char *name;
  void (*fixed)(void);
  void (*random)(uint32_t steps);
} GROUPS[] = {
    {"the public API", test_public_api, NULL},
    {"its queries, lists, grids and saving, under failed allocations", test_public_scenes, NULL},
    {"its levels, fades and ranges, likewise", test_public_levels, NULL},
    {"its particles and scatters, likewise", test_public_loops, NULL},
    {"its crowds, likewise and with any bits stored", test_public_crowd, NULL},
    {"an id slot that runs out of generations", test_id_exhaustion, NULL},
    {"buffers, lists and rays under random calls", NULL, test_buffers_and_lists},
    {"the index's tree under heavy churn", NULL, test_trees},
    {"a tree that has been churned is nearly as tight as a new one", test_tree_quality, NULL},
    {"saved bytes under random mutation", NULL, test_saving},
    {"float arrays under random calls", NULL, test_float_arrays},
    {"grids and groupings under random calls", NULL, test_grids},
    {"saved grids under random mutation", NULL, test_saved_grids},
    {"occluders and their pyramid", NULL, test_occluders},
};
enum { GROUP_COUNT = sizeof GROUPS / sizeof *GROUPS, USUAL_STEPS = 1500 };

/* With no argument it lists the groups' numbers. Otherwise it takes how many times longer than
 * usual to run, and one of those. Each group needs its own process: the sanitizer keeps freed
 * memory for blocks of the same size, and over several long groups that fills the heap. */
int main(int argc, char **argv) {
  if (argc == 1) {
    for (uint32_t group = 0; group < GROUP_COUNT; group++) printf("%u\n", group);
    return 0;
  }
  CHECK(argc == 3);
  const uint32_t steps = USUAL_STEPS * (uint32_t)strtoul(argv[1], NULL, 10);
  const uint32_t group = (uint32_t)strtoul(argv[2], NULL, 10);
  CHECK(steps > 0 && group < GROUP_COUNT);
  srand48(1);
  if (GROUPS[group].fixed) GROUPS[group].fixed();
  else GROUPS[group].random(steps);
  ib_heap_fail_after(-1, 0);
  CHECK(ib_heap_used() == 0);
  printf("ok    %s\n", GROUPS[group].name);
  return 0;
}
