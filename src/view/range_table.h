/* Turns a draw list into the ranges of a few multi-draws. Each kind of instance is a model with
 * parts; the parts that are drawn together form a batch; and a batch gets a range for each run of
 * the list's instances that has one of its parts. Batch b has span 2 b of the table, and the ranges
 * of its fading instances are span 2 b + 1. Only what is in view is listed. */
#ifndef IB_RANGE_TABLE_H
#define IB_RANGE_TABLE_H

#include "../instancing/ranges.h"
#include "draw_list.h"

/* Longer runs are split, so that a range's number and an instance's both fit in one 32-bit word. */
enum { MOST_IN_RANGE = 4096, RANGE_WORDS = sizeof(ib_draw_range) / sizeof(uint32_t) };

/* Parts are chained by links. A link is 1 + the number of a part, or 0 for none. */
typedef struct model_part {
  uint32_t next;
  uint32_t level, batch;
  uint32_t tag; /* the caller's, which its ranges get */
  float center[3];
} model_part;

typedef struct part_chain {
  uint32_t first, last;
} part_chain;

struct ib_parts {
  vector parts;  /* model_part */
  vector chains; /* a part_chain for each kind */
  uint32_t first_unused;
  uint32_t batch_count;
  bool by_kind;
};

typedef struct range_table {
  record_store ranges;            /* of ib_draw_range: span after span, each in the list's order */
  vector span_ends;               /* uint32_t */
  vector is_blended;              /* a byte for each of the first batches */
  vector turns;                   /* ib_turn */
  vector runs, panes, pane_order; /* scratch */
} range_table;

void ib_range_table_release(range_table *table);

/* `buffer` and `view` are as they were at the list's last update. When out of memory it returns
 * false. */
bool ib_range_table_build(range_table *table, const draw_list *list, const ib_buffer *buffer,
                          const ib_parts *parts, const camera *view);

#endif
