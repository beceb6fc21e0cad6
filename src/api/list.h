/* What stands behind a public list. */
#ifndef IB_API_LIST_H
#define IB_API_LIST_H

#include "../view/draw_list.h"
#include "checks.h"

struct ib_list {
  draw_list *core;
  ib_buffer *buffer;
  bool uses_sizes;
  double allowed_error;     /* as in a camera */
  double placement_version; /* of the buffer, at the last update */
};

#endif
