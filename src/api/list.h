/* What stands behind a public list. */
#ifndef IB_API_LIST_H
#define IB_API_LIST_H

#include "../view/draw_list.h"
#include "checks.h"

struct ib_list {
  draw_list *core;
  ib_buffer *buffer;
  bool uses_sizes;
  camera view;              /* of the last update */
  double allowed_error;     /* as in a camera */
  double placement_version; /* of the buffer, at the last update */
  double packed_version;    /* of the buffer, when its records were last copied */
};

/* Whether no instance has come, gone, moved or changed kind since the last update. */
INLINE bool list_is_current(const ib_list *list) {
  return list && list->placement_version == list->buffer->store.changes.placement_version;
}

#endif
