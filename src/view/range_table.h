/* Turns a draw list into the ranges of a few multi-draws. Each kind of instance is a model with
 * parts; the parts that are drawn together form a batch; and a batch gets a range for each run of
 * the list's instances that has one of its parts. Batch b has span 2 b of the table, and the ranges
 * of its fading instances are span 2 b + 1. Only what is in view is listed. */
#ifndef IB_RANGE_TABLE_H
#define IB_RANGE_TABLE_H

#include "draw_list.h"

/* Longer runs are split, so that a range's number and an instance's both fit in one 32-bit word. */
enum { MOST_IN_RANGE = 4096, RANGE_WORDS = 4 };

typedef struct model_part {
  uint32_t next; /* 1 + the index of its kind's next part, or 0 */
  uint32_t level, batch;
  uint32_t tag; /* the caller's, which its ranges get */
} model_part;

typedef struct part_list {
  const uint32_t *first_parts; /* for each kind, as `next` is */
  const model_part *parts;
  uint32_t kind_count; /* 0 if the first entry serves instances of any kind */
  uint32_t batch_count;
} part_list;

typedef struct draw_range {
  uint32_t first, count; /* in the list */
  uint32_t part, tag;
} draw_range;

typedef struct range_table {
  record_store ranges; /* of draw_range: span after span, each in the list's order */
  vector span_ends;    /* uint32_t */
  vector runs;         /* scratch */
} range_table;

/* Null when out of memory. */
range_table *ib_range_table_new(void);
void ib_range_table_free(range_table *table);

/* `buffer` is as it was at the list's last update. When out of memory it returns false. */
bool ib_range_table_build(range_table *table, const draw_list *list, const ib_buffer *buffer,
                          const part_list *parts);

/* Where a span ends, and so where the next starts. */
uint32_t ib_range_table_end(const range_table *table, uint32_t span);

#endif
