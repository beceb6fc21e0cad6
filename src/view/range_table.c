#include "range_table.h"

/* Neighbours in the list that are of one level and kind. */
typedef struct instance_run {
  uint32_t first, count, level;
  uint32_t first_part; /* a link */
  bool fading;
} instance_run;

INLINE bool add_run(vector *runs, instance_run run) {
  while (run.count && run.first_part) {
    if (!vector_reserve(runs, runs->count + 1, sizeof run)) return false;
    instance_run *piece = (instance_run *)runs->items + runs->count++;
    *piece = run;
    piece->count = least_of(run.count, MOST_IN_RANGE);
    run.first += piece->count;
    run.count -= piece->count;
  }
  return true;
}

/* The end of the run that starts at `first`. If the level is grouped by kind, a search that gallops
 * finds it without reading every instance's kind. */
INLINE uint32_t end_of_run(const uint32_t *indices, const uint16_t *kinds, uint32_t first,
                           uint32_t end, bool grouped) {
  ASSERT(first < end);
  const uint16_t kind = kinds[indices[first]];
  uint32_t last = first;
  for (uint32_t step = 1; step;) {
    const bool same = step < end - last && kinds[indices[last + step]] == kind;
    if (same) last += step;
    step = same ? step << grouped : step / 2;
  }
  return last + 1;
}

static bool find_runs(vector *runs, const draw_list *list, const record_store *store,
                      const ib_parts *parts) {
  const uint32_t *indices = ib_draw_list_indices(list);
  const uint16_t *kinds = parts->by_kind ? store_kinds(store) : NULL;
  const part_chain *chains = parts->chains.items;
  const uint32_t level_count = list->rules.level_count;
  runs->count = 0;
  for (uint32_t step = 0; step < 2 * level_count; step++) {
    const uint32_t level = level_at_step(list, step);
    const level_range range = list->levels[level];
    for (uint32_t first = range.first, end = first + range.count; first < end;) {
      const uint32_t kind = kinds ? kinds[indices[first]] : 0;
      const uint32_t next =
          kinds ? end_of_run(indices, kinds, first, end, groups_by_kind(list)) : end;
      const uint32_t first_part = kind < parts->chains.count ? chains[kind].first : 0;
      const bool fading = level >= level_count;
      const instance_run run = {first, next - first, level - fading * level_count, first_part,
                                fading};
      if (!add_run(runs, run)) return false;
      first = next;
    }
  }
  return true;
}

/* Advances each span's place by its ranges, and writes them there unless `ranges` is null. */
INLINE void place_ranges(ib_draw_range *ranges, uint32_t *places, const vector *runs,
                         const model_part *parts) {
  const instance_run *run = runs->items;
  for (uint32_t left = runs->count; left--; run++) {
    for (uint32_t number = run->first_part; number; number = parts[number - 1].next) {
      const model_part *part = &parts[number - 1];
      if (part->level != run->level) continue;
      const uint32_t place = places[2 * part->batch + run->fading]++;
      if (ranges) ranges[place] = (ib_draw_range){run->first, run->count, number - 1, part->tag};
    }
  }
}

/* A counting sort of the ranges by span. */
bool ib_range_table_build(range_table *table, const draw_list *list, const ib_buffer *buffer,
                          const ib_parts *parts) {
  const uint32_t spans = 2 * parts->batch_count;
  table->span_ends.count = 0;
  if (!find_runs(&table->runs, list, &buffer->store, parts) ||
      !vector_reserve(&table->span_ends, spans + 1, sizeof(uint32_t))) {
    return false;
  }
  uint32_t *places = table->span_ends.items;
  memset(places, 0, spans * sizeof *places);
  place_ranges(NULL, places, &table->runs, parts->parts.items);

  uint64_t total = 0;
  for (uint32_t span = 0; span < spans; span++) {
    const uint32_t size = places[span];
    places[span] = (uint32_t)total;
    total += size;
  }
  if (total > INT32_MAX || !ib_store_reserve_spare(&table->ranges, (uint32_t)total)) return false;
  place_ranges((ib_draw_range *)table->ranges.records, places, &table->runs, parts->parts.items);
  table->ranges.count = (uint32_t)total;
  table->span_ends.count = spans;
  ib_changes_mark(&table->ranges.changes, 0, (uint32_t)total, false);
  return true;
}
