/* The whole core as one translation unit, so that a program compiles only this file. Names that
 * are static must therefore differ from file to file. */
// NOLINTBEGIN(bugprone-suspicious-include)
#include "base/geometry.c"
#include "base/heap.c"
#include "base/sort.c"

#include "store/buffer.c"
#include "store/changes.c"
#include "store/float_array.c"
#include "store/ids.c"
#include "store/side_columns.c"
#include "store/store.c"

#include "spatial/bounds.c"
#include "spatial/branches.c"
#include "spatial/buffer_order.c"
#include "spatial/cluster.c"
#include "spatial/leaf_search.c"
#include "spatial/node.c"
#include "spatial/partition.c"
#include "spatial/pick.c"
#include "spatial/record.c"
#include "spatial/sort_spatially.c"
#include "spatial/spatial_index.c"
#include "spatial/spatial_order.c"
#include "spatial/tree.c"
#include "spatial/tree_edit.c"

#include "view/cull_scan.c"
#include "view/cull_tree.c"
#include "view/culler.c"
#include "view/depth_keys.c"
#include "view/depth_sort.c"
#include "view/draw_list.c"
#include "view/packing.c"
#include "view/selection.c"

#include "grid/cell_box.c"
#include "grid/cell_kinds.c"
#include "grid/chunk_map.c"
#include "grid/grid.c"
#include "grid/grid_ray.c"
#include "grid/grid_watch.c"
#include "grid/grouping.c"
#include "grid/grouping_plan.c"

#include "host/exchange.c"
// NOLINTEND(bugprone-suspicious-include)
