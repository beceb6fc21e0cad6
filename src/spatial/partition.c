/* A k-d split with many cuts at once. The points are cut across their longest axis into slabs with
 * equal counts, and each slab is then treated likewise. A counting sort into a few hundred bins
 * stands in for a full sort: only a crowded bin that a cut falls in is sorted further. Since cuts
 * go by count, outliers and coincident points cannot unbalance the groups. */
#include "partition.h"

#include "../base/sort.h"

#include <string.h>

enum {
  /* More slabs mean fewer rounds, but thin groups where the density is uneven. */
  MAX_SLABS = 64,
  BINS_A_SLAB = 32,
  /* As many places as the scatter can write to in turn and stay in the first-level cache. */
  MAX_BINS = 512,
  /* This many entries on the wrong side of a cut hardly widen a box. */
  HARMLESS_BIN = 12,
  /* Each round of sorting further peels off one scale of outliers. This many fit on the stack. */
  MOST_ROUNDS = 16,
};

/* Halved, so that the difference of any two coordinates is finite. */
typedef struct half_box {
  float min[4], extent[4];
  int longest;
} half_box;

static half_box measure_entries(const index_entry *entries, uint32_t count) {
  /* From both ends at once, so that two comparisons are always under way. */
  f32x4 min[2] = {entries->point, entries->point};
  f32x4 max[2] = {entries->point, entries->point};
  for (const index_entry *last = entries + count - 1; entries <= last; entries++, last--) {
    min[0] = min4(min[0], entries->point);
    max[0] = max4(max[0], entries->point);
    min[1] = min4(min[1], last->point);
    max[1] = max4(max[1], last->point);
  }
  const f32x4 low = min4(min[0], min[1]) * 0.5F;
  const f32x4 extent = max4(max[0], max[1]) * 0.5F - low;
  half_box box;
  memcpy(box.min, &low, sizeof low);
  memcpy(box.extent, &extent, sizeof extent);
  box.longest = extent[2] > extent[0] ? 2 : 0;
  if (extent[1] > box.extent[box.longest]) box.longest = 1;
  return box;
}

typedef struct binning {
  int axis;
  float min, scale;
} binning;

INLINE uint32_t bin_of(binning bins, const index_entry *entry) {
  const float coordinate = ((const float *)entry)[bins.axis];
  /* Adding 2^23 rounds a float to an integer in its low bits: cheaper than a checked cast. */
  const float shifted = (coordinate * 0.5F - bins.min) * bins.scale + 0x1p23F;
  uint32_t bits = 0;
  memcpy(&bits, &shifted, sizeof bits);
  return bits % MAX_BINS;
}

/* Returns where each bin ends, which holds until the next call. */
static const uint32_t *sort_by_bin(index_entry *entries, index_entry *scratch, uint32_t count,
                                   binning bins, uint32_t bin_count) {
  static uint32_t places[MAX_BINS];
  for (uint32_t bin = 0; bin < bin_count; bin += 4) store_indices(places + bin, (i32x4){0});
  const index_entry *end = entries + count;
  for (const index_entry *entry = entries; entry != end; entry++) places[bin_of(bins, entry)]++;
  counts_to_starts(places, bin_count);
  for (const index_entry *entry = entries; entry != end; entry++) {
    index_entry *to = scratch + places[bin_of(bins, entry)]++;
    to->point = entry->point;
    to->index = entry->index;
  }
  memcpy(entries, scratch, count * sizeof *entries);
  return places;
}

typedef struct crowded_bin {
  index_entry *first, *end;
  uint8_t first_cut, cut_count;
} crowded_bin;

/* Orders the entries so that little on one side of a cut lies among what is on the other. The cuts
 * point at entries, and ascend. */
static void separate_at_cuts(index_entry *first, index_entry *end, index_entry *scratch,
                             const half_box *box, index_entry *const *cuts, uint32_t cut_count,
                             uint32_t rounds_left) {
  const int axis = box->longest;
  if (box->extent[axis] < 1e-30F) return;
  const uint32_t bin_count = least_of((cut_count + 1) * BINS_A_SLAB, MAX_BINS);
  const binning bins = {axis, box->min[axis], (float)(bin_count - 1) / box->extent[axis]};
  const uint32_t *bin_ends = sort_by_bin(first, scratch, (uint32_t)(end - first), bins, bin_count);

  crowded_bin crowded[MAX_SLABS];
  uint32_t crowded_count = 0;
  for (uint8_t cut = 0; rounds_left && cut < cut_count;) {
    const uint32_t bin = bin_of(bins, cuts[cut]);
    crowded_bin found = {first + (bin ? bin_ends[bin - 1] : 0), first + bin_ends[bin], cut, 0};
    for (; cut < cut_count && cuts[cut] < found.end; cut++) found.cut_count++;
    if (found.end - found.first > HARMLESS_BIN) crowded[crowded_count++] = found;
  }
  for (const crowded_bin *bin = crowded; bin < crowded + crowded_count; bin++) {
    const half_box bin_box = measure_entries(bin->first, (uint32_t)(bin->end - bin->first));
    separate_at_cuts(bin->first, bin->end, scratch, &bin_box, cuts + bin->first_cut, bin->cut_count,
                     rounds_left - 1);
  }
}

/* As many as make the groups nearest to cubes, or to squares if the box is flat. But three at
 * least: halving takes more rounds, for boxes that are hardly smaller. */
static uint32_t count_slabs(const half_box *box, uint32_t groups) {
  const double length = box->extent[box->longest];
  const double width = box->extent[(box->longest + 1) % 3];
  const double height = box->extent[(box->longest + 2) % 3];
  uint32_t slabs = least_of(groups, 3);
  for (; slabs < least_of(groups, MAX_SLABS); slabs++) {
    const double more = slabs + 0.5;
    if (more * more * (width > height ? width : height) > groups * length) break;
    if (more * more * more * width * height > groups * length * length) break;
  }
  return slabs;
}

typedef struct partition {
  index_entry *entries, *scratch;
  uint32_t count, groups;
} partition;

static void divide_groups(const partition *whole, uint32_t first_group, uint32_t groups) {
  if (groups < 2) return;
  index_entry *first = whole->entries + group_start(whole->count, whole->groups, first_group);
  index_entry *end =
      whole->entries + group_start(whole->count, whole->groups, first_group + groups);
  if (end - first < 2) return;
  const half_box box = measure_entries(first, (uint32_t)(end - first));
  const uint32_t slabs = count_slabs(&box, groups);

  index_entry *cuts[MAX_SLABS];
  uint32_t cut_count = 0;
  for (uint32_t slab = 1; slab < slabs; slab++) {
    const uint32_t group = first_group + groups * slab / slabs;
    cuts[cut_count] = whole->entries + group_start(whole->count, whole->groups, group);
    cut_count += cuts[cut_count] < end; /* the last slabs may be empty */
  }
  separate_at_cuts(first, end, whole->scratch, &box, cuts, cut_count, MOST_ROUNDS);
  for (uint32_t slab = 0; slab < slabs; slab++) {
    const uint32_t before = groups * slab / slabs;
    divide_groups(whole, first_group + before, groups * (slab + 1) / slabs - before);
  }
}

void ib_partition(index_entry *entries, index_entry *scratch, uint32_t count, uint32_t groups) {
  divide_groups(&(partition){entries, scratch, count, groups}, 0, groups);
}
