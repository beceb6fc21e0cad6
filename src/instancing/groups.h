/* The cells of a grid that one view takes in, as a group of records for each draw. The groups are
 * kept, so an update costs what has changed. A record is an ib_instance that fills its cell. */
#ifndef IB_PUBLIC_GROUPS_H
#define IB_PUBLIC_GROUPS_H

#include "grid.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ib_groups ib_groups;

typedef struct ib_cell_appearance {
  bool drawn;
  bool opaque; /* a cell between six opaque ones is left out */
  uint16_t group;
  float color[4];
} ib_cell_appearance;

typedef struct ib_groups_options {
  /* Asked once for each value, which starts as drawn, white, not opaque and in group 0. It must not
   * call the library. It may be null. */
  void (*describe)(uint16_t cell, ib_cell_appearance *appearance, void *user);
  void *user;
  double margin;       /* how far, in world units, a cell's meshes may reach past it */
  bool cell_attribute; /* ends each record with the cell's value, as a float */
} ib_groups_options;

ib_status ib_groups_new(const ib_groups_options *options, ib_groups **out);
/* Does nothing with null. */
void ib_groups_free(ib_groups *groups);
/* Takes in the chunks that a frustum touches, and of those the cells that a box touches. Either may
 * be null, and the box's sides may be infinite. */
ib_status ib_groups_update(ib_groups *groups, const ib_grid *grid, const double view_projection[16],
                           const ib_box *volume);
/* In no set order. A group that has never had a cell is empty. */
ib_status ib_groups_records(const ib_groups *groups, uint16_t group, ib_records *out);

#ifdef __cplusplus
}
#endif

#endif
