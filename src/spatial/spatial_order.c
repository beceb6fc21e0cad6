#include "spatial_order.h"

enum { SIZE_SAMPLES = 64 };

/* The median of a sample. A size of zero marks a parked instance, and says nothing of the rest. */
static float find_usual_size(const record_store *store, bool rotated) {
  sort_item sizes[SIZE_SAMPLES];
  sort_item scratch[SIZE_SAMPLES];
  uint32_t count = 0;
  for (uint32_t sample = 0; sample < SIZE_SAMPLES && store->count; sample++) {
    /* Steps of the golden ratio fall in step with no pattern in the buffer. */
    const uint32_t index = (uint32_t)((uint64_t)(sample * 2654435769U) * store->count >> 32);
    const float *record = store_record(store, index);
    if (!record_is_valid(record, rotated)) continue;
    /* Positive floats have the order of their bits. */
    const uint32_t key = (uint32_t)((i32x4)record_point(record))[SIZE];
    if (key) sizes[count++] = (sort_item){key, index};
  }
  ib_sort(sizes, scratch, count);
  return count ? record_point(store_record(store, sizes[count / 2].index))[SIZE] : 1;
}

static void read_entries(spatial_order *order, index_entry *scratch, const record_store *source,
                         bool rotated) {
  const record_store store = *source;
  const float usual_size = order->usual_size;
  index_entry *next = order->entries;
  index_entry *giants_end = scratch;
  for (uint32_t index = 0; index < store.count; index++) {
    const float *record = store_record(&store, index);
    if (!record_is_valid(record, rotated)) continue;
    const f32x4 point = record_point(record);
    index_entry *entry = size_class_of(point[SIZE], usual_size) ? giants_end++ : next++;
    entry->point = point;
    entry->index = index;
  }
  for (uint32_t size_class = 0; size_class < SIZE_CLASSES; size_class++) {
    for (const index_entry *giant = scratch; giant != giants_end; giant++) {
      if (size_class_of(giant->point[SIZE], usual_size) == size_class) *next++ = *giant;
    }
    order->class_counts[size_class] = (uint32_t)(next - order->entries) - order->count;
    order->count += order->class_counts[size_class];
  }
}

bool ib_spatial_order(spatial_order *order, const record_store *store, bool rotated) {
  const uint64_t bytes = (uint64_t)store->count * sizeof(index_entry);
  if (!ib_heap_might_fit(2 * bytes)) return false;
  *order =
      (spatial_order){ib_heap_resize(NULL, bytes), .usual_size = find_usual_size(store, rotated)};
  index_entry *scratch = order->entries ? ib_heap_resize(NULL, bytes) : NULL;
  if (!scratch) {
    ib_heap_free(order->entries);
    return false;
  }
  read_entries(order, scratch, store, rotated);

  index_entry *entries = order->entries;
  for (uint32_t size_class = 0; size_class < SIZE_CLASSES; size_class++) {
    const uint32_t count = order->class_counts[size_class];
    const uint32_t clusters = clusters_for(count);
    ib_partition(entries, scratch, count, clusters);
    for (uint32_t group = 0; group < clusters; group++) {
      const uint32_t first = group_start(count, clusters, group);
      const uint32_t end = group_start(count, clusters, group + 1);
      ib_partition(entries + first, scratch, end - first, FAN_OUT);
    }
    entries += count;
  }
  ib_heap_free(scratch);
  return true;
}
