#include "../view/range_table.h"
#include "list.h"

enum { MOST_BATCHES = 1 << 24 };

struct ib_ranges {
  range_table table;
  const ib_parts *parts;
  ib_parts *own_parts; /* null if they are the caller's */
};

EXPORT ib_status ib_parts_new(bool by_kind, ib_parts **out) {
  if (!out) return IB_BAD_ARGUMENT;
  ib_parts *parts = ib_heap_zeroed(sizeof *parts);
  if (!parts) return IB_OUT_OF_MEMORY;
  parts->by_kind = by_kind;
  *out = parts;
  return IB_OK;
}

EXPORT void ib_parts_free(ib_parts *parts) {
  if (!parts) return;
  ib_vector_release(&parts->parts);
  ib_vector_release(&parts->chains);
  ib_heap_free(parts);
}

EXPORT ib_status ib_parts_add(ib_parts *parts, const ib_part *part, uint32_t *number) {
  if (!parts || !part || !number || part->kind > LAST_KIND || part->level >= MOST_LEVELS ||
      part->batch >= MOST_BATCHES)
    return IB_BAD_ARGUMENT;
  if (!vector_reserve(&parts->chains, part->kind + 1, sizeof(part_chain)) ||
      !vector_reserve(&parts->parts, parts->parts.count + 1, sizeof(model_part)))
    return IB_OUT_OF_MEMORY;
  part_chain *chains = parts->chains.items;
  while (parts->chains.count <= part->kind) chains[parts->chains.count++] = (part_chain){0};
  if (part->batch >= parts->batch_count) parts->batch_count = part->batch + 1;

  model_part *all = parts->parts.items;
  const uint32_t link = parts->first_unused ? parts->first_unused : ++parts->parts.count;
  if (parts->first_unused) parts->first_unused = all[link - 1].next;
  all[link - 1] = (model_part){0, part->level, part->batch, part->tag, {0}};
  part_chain *chain = &chains[part->kind];
  *(chain->last ? &all[chain->last - 1].next : &chain->first) = link;
  chain->last = link;
  *number = link - 1;
  return IB_OK;
}

EXPORT ib_status ib_parts_set_center(ib_parts *parts, uint32_t number, float x, float y, float z) {
  if (!parts || !isfinite(x) || !isfinite(y) || !isfinite(z)) return IB_BAD_ARGUMENT;
  if (number >= parts->parts.count) return IB_BAD_INDEX;
  memcpy(((model_part *)parts->parts.items)[number].center, (float[]){x, y, z}, sizeof(float[3]));
  return IB_OK;
}

EXPORT ib_status ib_parts_remove(ib_parts *parts, uint32_t kind) {
  if (!parts || kind > LAST_KIND) return IB_BAD_ARGUMENT;
  part_chain *chains = parts->chains.items;
  if (kind >= parts->chains.count || !chains[kind].last) return IB_OK;
  ((model_part *)parts->parts.items)[chains[kind].last - 1].next = parts->first_unused;
  parts->first_unused = chains[kind].first;
  chains[kind] = (part_chain){0};
  return IB_OK;
}

EXPORT ib_status ib_ranges_new_over(const ib_parts *parts, ib_ranges **out) {
  if (!parts || !out) return IB_BAD_ARGUMENT;
  ib_ranges *ranges = ib_heap_zeroed(sizeof *ranges);
  if (!ranges) return IB_OUT_OF_MEMORY;
  ranges->table.ranges.stride = RANGE_WORDS;
  ranges->parts = parts;
  *out = ranges;
  return IB_OK;
}

ib_status ib_ranges_new(const ib_part *parts, uint32_t count, ib_ranges **out) {
  if (!out || (count && !parts)) return IB_BAD_ARGUMENT;
  ib_parts *own = NULL;
  ib_status status = ib_parts_new(true, &own);
  for (uint32_t k = 0, number = 0; status == IB_OK && k < count; k++)
    status = ib_parts_add(own, &parts[k], &number);
  if (status == IB_OK) status = ib_ranges_new_over(own, out);
  if (status == IB_OK) (*out)->own_parts = own;
  else ib_parts_free(own);
  return status;
}

EXPORT void ib_ranges_free(ib_ranges *ranges) {
  if (!ranges) return;
  ib_range_table_release(&ranges->table);
  ib_parts_free(ranges->own_parts);
  ib_heap_free(ranges);
}

EXPORT ib_status ib_ranges_update(ib_ranges *ranges, const ib_list *list) {
  if (!ranges || !list_is_current(list)) return IB_BAD_ARGUMENT;
  return status_of(
      ib_range_table_build(&ranges->table, list->core, list->buffer, ranges->parts, &list->view));
}

EXPORT ib_status ib_ranges_set_blended(ib_ranges *ranges, const uint32_t *batches, uint32_t count) {
  if (!ranges || (count && !batches)) return IB_BAD_ARGUMENT;
  uint32_t end = 0;
  for (uint32_t k = 0; k < count; k++) {
    if (batches[k] >= MOST_BATCHES) return IB_BAD_ARGUMENT;
    if (batches[k] >= end) end = batches[k] + 1;
  }
  vector *flags = &ranges->table.is_blended;
  if (!vector_reserve(flags, end, 1)) return IB_OUT_OF_MEMORY;
  flags->count = end;
  if (end) memset(flags->items, 0, end);
  for (uint32_t k = 0; k < count; k++) ((uint8_t *)flags->items)[batches[k]] = 1;
  return IB_OK;
}

EXPORT const ib_turn *ib_ranges_turns(const ib_ranges *ranges, uint32_t *count) {
  if (count) *count = ranges ? ranges->table.turns.count : 0;
  return ranges && ranges->table.turns.count ? ranges->table.turns.items : NULL;
}

EXPORT const ib_draw_range *ib_ranges_of_batch(const ib_ranges *ranges, uint32_t batch, bool fading,
                                               uint32_t *count) {
  if (count) *count = 0;
  if (!ranges || batch >= ranges->table.span_ends.count / 2) return NULL;
  const uint32_t *ends = ranges->table.span_ends.items;
  const uint32_t span = 2 * batch + fading;
  const uint32_t first = span ? ends[span - 1] : 0;
  if (count) *count = ends[span] - first;
  return ends[span] > first ? (const ib_draw_range *)ranges->table.ranges.records + first : NULL;
}

EXPORT ib_status ib_ranges_records(const ib_ranges *ranges, ib_records *out) {
  if (!ranges || !out) return IB_BAD_ARGUMENT;
  *out = ib_records_of(&ranges->table.ranges);
  return IB_OK;
}
