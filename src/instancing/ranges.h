/* The ranges of a few multi-draws, for a scene whose kinds are models of many parts. Parts that are
 * drawn together, such as those of one material, form a batch. */
#ifndef IB_PUBLIC_RANGES_H
#define IB_PUBLIC_RANGES_H

#include "list.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ib_ranges ib_ranges;

/* It is drawn at each instance of one kind and level. */
typedef struct ib_part {
  uint32_t kind, level;
  uint32_t batch; /* below 1 << 24 */
  uint32_t tag;   /* any number, which its ranges get */
} ib_part;

/* One sub-draw: a part, at up to 4096 neighbours in the list. */
typedef struct ib_draw_range {
  uint32_t first, count; /* in the list */
  uint32_t part, tag;    /* its place among the parts that were given, and its tag */
} ib_draw_range;

/* Ranges of one batch that are drawn before another batch's turn. */
typedef struct ib_turn {
  uint32_t batch, fading; /* as ib_ranges_of_batch takes them */
  uint32_t first, count;  /* among the ranges that it gives */
} ib_turn;

/* It copies the parts. */
ib_status ib_ranges_new(const ib_part *parts, uint32_t count, ib_ranges **out);
/* Parts that come and go, and that the ranges of several views share. */
typedef struct ib_parts ib_parts;
/* Without `by_kind`, the parts of kind 0 are drawn at instances of every kind. */
ib_status ib_parts_new(bool by_kind, ib_parts **out);
/* Does nothing with null. */
void ib_parts_free(ib_parts *parts);
/* Adds a part after the others of its kind. Its ranges will have `number` as their `part`. */
ib_status ib_parts_add(ib_parts *parts, const ib_part *part, uint32_t *number);
/* Where a part's middle is, in the space of an instance. At first it is the origin. */
ib_status ib_parts_set_center(ib_parts *parts, uint32_t number, float x, float y, float z);
/* Removes all parts of a kind, in constant time. Their numbers will be used again. */
ib_status ib_parts_remove(ib_parts *parts, uint32_t kind);
/* It reads the parts at each update, so they must outlive its updates. */
ib_status ib_ranges_new_over(const ib_parts *parts, ib_ranges **out);

/* Does nothing with null. */
void ib_ranges_free(ib_ranges *ranges);
/* Lists what is in view. The list must have been updated since its buffer's instances last came,
 * went, moved or changed kind. Out of memory, it leaves no ranges. */
ib_status ib_ranges_update(ib_ranges *ranges, const ib_list *list);
/* A batch's ranges in order: those of its fading instances, or those of the others. The
 * pointer lasts until the next update. */
const ib_draw_range *ib_ranges_of_batch(const ib_ranges *ranges, uint32_t batch, bool fading,
                                        uint32_t *count);
/* From the next update on, the parts of these batches are ordered from far to near by their own
 * middles, across levels and batches, as what blends must be. It copies the numbers. Ranges are
 * longest if the list is in IB_BACK_TO_FRONT order. */
ib_status ib_ranges_set_blended(ib_ranges *ranges, const uint32_t *batches, uint32_t count);
/* The blended batches, in the order in which they take turns. The pointer lasts until the next
 * update. */
const ib_turn *ib_ranges_turns(const ib_ranges *ranges, uint32_t *count);
/* The ranges of all batches, side by side, as records that are each an ib_draw_range. */
ib_status ib_ranges_records(const ib_ranges *ranges, ib_records *out);

#ifdef __cplusplus
}
#endif

#endif
