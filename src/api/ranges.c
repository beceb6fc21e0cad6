#include "../view/range_table.h"
#include "list.h"

enum { MOST_BATCHES = 1 << 24 };

_Static_assert(sizeof(ib_draw_range) == sizeof(draw_range), "ranges are handed out as they are");

/* Its parts follow it in the same block, and then the first part of each kind. */
struct ib_ranges {
  range_table *table;
  part_list parts;
};

ib_status ib_ranges_new(const ib_part *parts, uint32_t count, ib_ranges **out) {
  if (!out || (count && !parts)) return IB_BAD_ARGUMENT;
  uint32_t kinds = 1;
  uint32_t batches = 0;
  for (uint32_t k = 0; k < count; k++) {
    if (parts[k].kind > LAST_KIND || parts[k].level >= MOST_LEVELS ||
        parts[k].batch >= MOST_BATCHES)
      return IB_BAD_ARGUMENT;
    if (parts[k].kind >= kinds) kinds = parts[k].kind + 1;
    if (parts[k].batch >= batches) batches = parts[k].batch + 1;
  }
  ib_ranges *ranges = ib_heap_zeroed(sizeof *ranges + (uint64_t)count * sizeof(model_part) +
                                     kinds * sizeof(uint32_t));
  if (ranges) ranges->table = ib_range_table_new();
  if (!ranges || !ranges->table) {
    ib_heap_free(ranges);
    return IB_OUT_OF_MEMORY;
  }
  model_part *own = (model_part *)(ranges + 1);
  uint32_t *first_parts = (uint32_t *)(own + count);
  for (uint32_t k = count; k--;) {
    own[k] = (model_part){first_parts[parts[k].kind], parts[k].level, parts[k].batch, parts[k].tag};
    first_parts[parts[k].kind] = k + 1;
  }
  ranges->parts = (part_list){first_parts, own, kinds, batches};
  *out = ranges;
  return IB_OK;
}

void ib_ranges_free(ib_ranges *ranges) {
  if (ranges) ib_range_table_free(ranges->table);
  ib_heap_free(ranges);
}

ib_status ib_ranges_update(ib_ranges *ranges, const ib_list *list) {
  if (!ranges || !list || list->placement_version != list->buffer->store.changes.placement_version)
    return IB_BAD_ARGUMENT;
  return status_of(ib_range_table_build(ranges->table, list->core, list->buffer, &ranges->parts));
}

const ib_draw_range *ib_ranges_of_batch(const ib_ranges *ranges, uint32_t batch, bool fading,
                                        uint32_t *count) {
  if (count) *count = 0;
  if (!ranges || batch >= ranges->parts.batch_count) return NULL;
  const uint32_t span = 2 * batch + fading;
  const uint32_t first = span ? ib_range_table_end(ranges->table, span - 1) : 0;
  const uint32_t length = ib_range_table_end(ranges->table, span) - first;
  if (count) *count = length;
  return length ? (const ib_draw_range *)ranges->table->ranges.records + first : NULL;
}
