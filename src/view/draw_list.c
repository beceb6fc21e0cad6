#include "draw_list.h"

#include "../base/linkage.h"

EXPORT draw_list *ib_list_new(uint32_t stride, const box3 *mesh, const double *level_ends,
                              uint32_t level_count, uint32_t layer_mask, depth_order order) {
  /* The arrays with an entry for each level follow the struct, in the same block. */
  const uint64_t level_bytes = sizeof(double) + sizeof(level_range) + sizeof(vector);
  draw_list *list = ib_heap_zeroed(sizeof *list + level_count * level_bytes);
  if (!list) return NULL;
  double *ends = memcpy(list + 1, level_ends, level_count * sizeof *ends);
  list->levels = (level_range *)(ends + level_count);
  list->kept = (vector *)(list->levels + level_count);
  list->store.stride = stride;
  list->rules = (cull_rules){ib_mesh_shape(mesh), layer_mask, level_count, ends};
  list->order = order;
  return list;
}

EXPORT void ib_list_free(draw_list *list) {
  for (uint32_t level = 0; level < list->rules.level_count; level++) {
    ib_vector_release(&list->kept[level]);
  }
  ib_vector_release(&list->sort_items);
  ib_vector_release(&list->copies);
  ib_vector_release(&list->indices);
  ib_store_release(&list->store);
  ib_heap_free(list);
}

EXPORT const uint32_t *ib_list_indices(const draw_list *list) { return list->indices.items; }
EXPORT const level_range *ib_list_level(const draw_list *list, uint32_t level) {
  return &list->levels[level];
}

/* Whether the list holds these very records at `place` already, as it mostly does when the camera
 * is still. They then need no copy and no upload. */
static bool already_packed(const draw_list *list, const record_store *source, uint32_t place,
                           const uint32_t *indices, uint32_t count) {
  if (place + count > list->store.count) return false;
  const uint32_t *old = (const uint32_t *)list->indices.items + place;
  for (uint32_t i = 0; i < count; i++) {
    if (old[i] != indices[i] || changed_since(&source->changes, old[i], list->buffer_version)) {
      return false;
    }
  }
  return true;
}

static void copy_records(draw_list *list, const record_store *source, uint32_t place,
                         const uint32_t *indices, uint32_t count) {
  if (!count) return;
  memcpy((uint32_t *)list->indices.items + place, indices, count * sizeof *indices);
  ib_changes_mark(&list->store.changes, place, count);
  if (list->copies.count) return; /* the cull has put the records in place */

  /* Unsorted indices ascend, so two of them show whether all between are consecutive. */
  uint32_t loose = 0;
  for (uint32_t at = 0; list->order == UNSORTED && at + BLOCK_SIZE <= count;) {
    uint32_t end = at;
    while (end + BLOCK_SIZE <= count &&
           indices[end + BLOCK_SIZE - 1] - indices[at] == end + BLOCK_SIZE - 1 - at) {
      end += BLOCK_SIZE;
    }
    if (end == at) {
      at += BLOCK_SIZE;
      continue;
    }
    ib_store_gather(store_record(&list->store, place + loose), source, indices + loose, at - loose);
    memcpy(store_record(&list->store, place + at), store_record(source, indices[at]),
           (size_t)(end - at) * store_record_bytes(source));
    loose = at = end;
  }
  ib_store_gather(store_record(&list->store, place + loose), source, indices + loose,
                  count - loose);
}

/* Copies all but the blocks of the list's own change tracker that are right already. */
static void pack_level(draw_list *list, const record_store *source, uint32_t first,
                       const vector *kept) {
  if (!kept->count) return;
  const uint32_t *indices = kept->items;
  uint32_t stale_from = 0;
  for (uint32_t at = 0, count = 0; at < kept->count; at += count) {
    const uint32_t room = BLOCK_SIZE - (first + at) % BLOCK_SIZE;
    count = kept->count - at < room ? kept->count - at : room;
    if (!already_packed(list, source, first + at, indices + at, count)) continue;
    copy_records(list, source, first + stale_from, indices + stale_from, at - stale_from);
    stale_from = at + count;
  }
  copy_records(list, source, first + stale_from, indices + stale_from, kept->count - stale_from);
}

static bool reserve_list(draw_list *list) {
  record_store *store = &list->store;
  uint32_t total = 0;
  for (uint32_t level = 0; level < list->rules.level_count; level++) {
    total += list->kept[level].count;
  }
  /* With spare room from the start, so that a turning camera seldom outgrows it. */
  return vector_reserve(&list->indices, total, sizeof(uint32_t)) &&
         (list->order == UNSORTED ||
          vector_reserve(&list->sort_items, total, 2 * sizeof(sort_item))) &&
         ib_store_reserve_spare(store, total) &&
         (!list->copies.count ||
          vector_reserve(&list->copies, store->capacity, store_record_bytes(store)));
}

EXPORT bool ib_list_update(draw_list *list, ib_buffer *buffer, const camera *view) {
  /* All that can fail comes before the first write to the list. */
  const bool in_buffer_order = list->order == UNSORTED && list->rules.level_count == 1;
  vector *copies = &list->copies;
  copies->count = 0;
  if (!ib_cull(buffer, &list->rules, view, list->kept, in_buffer_order ? copies : NULL) ||
      !reserve_list(list))
    return false;
  if (copies->count) {
    float *records = copies->items;
    copies->items = list->store.records;
    copies->capacity = list->store.capacity;
    list->store.records = records;
  }

  const depth_axis axis =
      ib_depth_axis(buffer, &list->rules.mesh, view->view_projection, list->order);
  const uint32_t level_count = list->rules.level_count;
  uint32_t place = 0;
  for (uint32_t step = 0; step < level_count; step++) {
    const uint32_t level = list->order == BACK_TO_FRONT ? level_count - 1 - step : step;
    const vector *kept = &list->kept[level];
    if (list->order != UNSORTED) {
      ib_depth_sort(&axis, kept->items, kept->count, list->sort_items.items);
    }
    pack_level(list, &buffer->store, place, kept);
    if (list->levels[level].first != place || list->levels[level].count != kept->count) {
      list->levels[level] = (level_range){place, kept->count, ++list->store.changes.version};
    }
    place += kept->count;
  }
  list->store.count = place;
  list->buffer_version = buffer->store.changes.version;
  return true;
}
