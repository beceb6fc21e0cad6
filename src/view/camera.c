#include "cull.h"

/* Only the part of the y row that is square to the view direction counts, so a view that is off its
 * axis gives the same. */
void ib_camera_set_sizes(camera *view, const double lod_view[16]) {
  double up[3];
  double ahead[3];
  double across[3];
  for (int k = 0; k < 3; k++) {
    up[k] = lod_view[4 * k + 1] / view->units[k];
    ahead[k] = lod_view[4 * k + 3] / view->units[k];
  }
  for (int k = 0; k < 3; k++)
    across[k] = up[(k + 1) % 3] * ahead[(k + 2) % 3] - up[(k + 2) % 3] * ahead[(k + 1) % 3];
  view->perspective = lod_view[3] != 0 || lod_view[7] != 0 || lod_view[11] != 0;
  const double scale = view->perspective ? sqrt(dot3(across, across)) / dot3(ahead, ahead)
                                         : sqrt(dot3(up, up)) / fabs(lod_view[15]);
  /* A degenerate view has no sizes to tell apart, and takes everything as large. */
  view->size_scale = scale < 1e30
                         ? scale * greater(view->units[0], greater(view->units[1], view->units[2]))
                         : 1e30;
}
