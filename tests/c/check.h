/* What the C tests share. They run under AddressSanitizer and UndefinedBehaviorSanitizer. */
#ifndef IB_TEST_CHECK_H
#define IB_TEST_CHECK_H

#include <stdbool.h>
#include <stdint.h>

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
void check(bool holds, const char *condition, const char *file, int line);

/* Seeded. */
uint32_t random_below(uint32_t count);
float random_between(float min, float max);

/* Now and then arranges for one or two of the next few allocations to fail. */
void maybe_fail_soon(void);

/* Gives saved bytes that have been changed a right checksum again. */
void reseal(uint8_t *bytes, uint32_t length);

void test_public_api(void);
void test_public_scenes(void);
void test_public_levels(void);
void test_public_loops(void);
void test_public_crowd(void);
void test_id_exhaustion(void);
void test_buffers_and_lists(uint32_t steps);
void test_trees(uint32_t steps);
void test_tree_quality(void);
void test_saving(uint32_t steps);
void test_float_arrays(uint32_t steps);
void test_occluders(uint32_t steps);
void test_grids(uint32_t steps);
void test_saved_grids(uint32_t steps);

#endif
