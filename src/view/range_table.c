#include "range_table.h"
#include "../base/sort.h"
#include "depth_keys.h"

/* Neighbours in the list that are of one level and kind. */
typedef struct instance_run {
  uint32_t first, count, level;
  uint32_t first_part; /* a link */
  bool fading;
} instance_run;

/* A blended part of one instance. */
typedef struct pane {
  uint32_t place; /* in the list */
  uint32_t part, span;
} pane;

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

INLINE bool is_blended(const range_table *table, uint32_t batch) {
  return batch < table->is_blended.count && ((const uint8_t *)table->is_blended.items)[batch];
}

/* Advances each span's place by its ranges, and writes them there unless `ranges` is null. Returns
 * how many panes it has left out. */
INLINE uint64_t place_ranges(ib_draw_range *ranges, uint32_t *places, const range_table *table,
                             const model_part *parts) {
  uint64_t panes = 0;
  const instance_run *run = table->runs.items;
  for (uint32_t left = table->runs.count; left--; run++) {
    for (uint32_t number = run->first_part; number; number = parts[number - 1].next) {
      const model_part *part = &parts[number - 1];
      if (part->level != run->level) continue;
      if (is_blended(table, part->batch)) {
        panes += run->count;
        continue;
      }
      const uint32_t place = places[2 * part->batch + run->fading]++;
      if (ranges) ranges[place] = (ib_draw_range){run->first, run->count, number - 1, part->tag};
    }
  }
  return panes;
}

/* The bits of a float, changed so that they sort as it does. */
INLINE uint32_t key_of_depth(float depth) {
  uint32_t bits;
  memcpy(&bits, &depth, sizeof bits);
  return bits ^ (bits >> 31 ? UINT32_MAX : 1U << 31);
}

/* Lists the panes, and their order from far to near. */
static bool sort_panes(range_table *table, uint32_t count, const uint32_t *indices,
                       const ib_buffer *buffer, const model_part *parts, const camera *view) {
  if (!vector_reserve(&table->panes, count, sizeof(pane)) ||
      !vector_reserve(&table->pane_order, count, 2 * sizeof(sort_item)) ||
      !vector_reserve(&table->turns, count, sizeof(ib_turn)))
    return false;
  const depth_axis axis = ib_depth_axis(buffer, NULL, view->view_projection, true);
  /* From the eye, so that a float tells near panes apart wherever the eye is. */
  const double eye_depth = dot3(axis.direction, view->eye);
  pane *panes = table->panes.items;
  sort_item *order = table->pane_order.items;
  uint32_t at = 0;
  const instance_run *run = table->runs.items;
  for (uint32_t left = table->runs.count; left--; run++) {
    for (uint32_t number = run->first_part; number; number = parts[number - 1].next) {
      const model_part *part = &parts[number - 1];
      if (part->level != run->level || !is_blended(table, part->batch)) continue;
      const double center[3] = {part->center[0], part->center[1], part->center[2]};
      for (uint32_t place = run->first; place < run->first + run->count; place++, at++) {
        double placed[3];
        record_place(store_record(&buffer->store, indices[place]), buffer->rotated, center, placed);
        panes[at] = (pane){place, number - 1, 2 * part->batch + run->fading};
        order[at] =
            (sort_item){key_of_depth((float)(dot3(axis.direction, placed) - eye_depth)), at};
      }
    }
  }
  ASSERT(at == count);
  ib_sort(order, order + count, count);
  return true;
}

/* As place_ranges, for the panes. Neighbours in the list that follow each other share a range. With
 * no `ranges`, the places count from 0, and it lists the turns. */
static void place_panes(ib_draw_range *ranges, uint32_t *places, range_table *table, uint32_t count,
                        const model_part *parts) {
  const pane *panes = table->panes.items;
  const sort_item *order = table->pane_order.items;
  ib_turn *turns = table->turns.items;
  uint32_t last_span = UINT32_MAX;
  for (uint32_t at = 0, length; at < count; at += length) {
    const pane first = panes[order[at].index];
    for (length = 1; length < least_of(count - at, MOST_IN_RANGE); length++) {
      const pane next = panes[order[at + length].index];
      if (next.place != first.place + length || next.part != first.part || next.span != first.span)
        break;
    }
    const uint32_t place = places[first.span]++;
    if (ranges)
      ranges[place] = (ib_draw_range){first.place, length, first.part, parts[first.part].tag};
    else if (first.span == last_span) turns[table->turns.count - 1].count++;
    else turns[table->turns.count++] = (ib_turn){first.span / 2, first.span % 2, place, 1};
    last_span = first.span;
  }
}

/* A counting sort of the ranges by span. */
bool ib_range_table_build(range_table *table, const draw_list *list, const ib_buffer *buffer,
                          const ib_parts *parts, const camera *view) {
  const uint32_t spans = 2 * parts->batch_count;
  const model_part *all = parts->parts.items;
  table->span_ends.count = table->turns.count = 0;
  if (!find_runs(&table->runs, list, &buffer->store, parts) ||
      !vector_reserve(&table->span_ends, spans + 1, sizeof(uint32_t))) {
    return false;
  }
  uint32_t *places = table->span_ends.items;
  memset(places, 0, spans * sizeof *places);
  const uint64_t panes = place_ranges(NULL, places, table, all);
  if (panes > INT32_MAX ||
      (panes && !sort_panes(table, (uint32_t)panes, ib_draw_list_indices(list), buffer, all, view)))
    return false;
  place_panes(NULL, places, table, (uint32_t)panes, all);

  uint64_t total = 0;
  for (uint32_t span = 0; span < spans; span++) {
    const uint32_t size = places[span];
    places[span] = (uint32_t)total;
    total += size;
  }
  if (total > INT32_MAX || !ib_store_reserve_spare(&table->ranges, (uint32_t)total)) {
    table->turns.count = 0;
    return false;
  }
  ib_draw_range *ranges = (ib_draw_range *)table->ranges.records;
  place_ranges(ranges, places, table, all);
  place_panes(ranges, places, table, (uint32_t)panes, all);
  table->ranges.count = (uint32_t)total;
  table->span_ends.count = spans;
  ib_changes_mark(&table->ranges.changes, 0, (uint32_t)total, false);
  return true;
}

void ib_range_table_release(range_table *table) {
  ib_store_release(&table->ranges);
  ib_vector_release(&table->span_ends);
  ib_vector_release(&table->is_blended);
  ib_vector_release(&table->turns);
  ib_vector_release(&table->runs);
  ib_vector_release(&table->panes);
  ib_vector_release(&table->pane_order);
}
