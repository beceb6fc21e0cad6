#include "grid_watch.h"

#include "../occlusion/box_test.h"
#include "../spatial/quad.h"

#include <string.h>

typedef struct marker {
  grid_watch *watch;
  const cell_grid *grid;
  const grid_view *view;
  frustum volume;
  cell_box edited;
  box_test occlusion;
} marker;

void ib_watch_mark(grid_watch *watch, watched_chunk *chunk, const cell_box *cells) {
  if (cell_box_is_empty(cells)) return;
  if (cell_box_is_empty(&chunk->dirty)) {
    chunk->key.next = watch->dirty;
    watch->dirty = &chunk->key;
  }
  ib_box_include(&chunk->dirty, cells);
}

static bool is_hidden(const marker *self, const box3 *box) {
  double magnitude = 0;
  for (int axis = 0; axis < 3; axis++) magnitude += fabs(box->min[axis]) + fabs(box->max[axis]);
  oriented_boxes boxes = {0};
  for (int axis = 0; axis < 3; axis++) {
    boxes.center[axis] = splat((box->min[axis] + box->max[axis]) / 2);
    boxes.half[axis] = splat((box->max[axis] - box->min[axis]) / 2 + magnitude * FLOAT_SLACK);
  }
  return ib_boxes_hidden(&self->occlusion, &boxes, 1, NULL);
}

static cell_box window_of(const marker *self, const chunk_key *key) {
  const cell_box whole = ib_box_of_chunk(key->at);
  const box3 box = ib_frame_box(&self->grid->frame, &whole, self->view->margin);
  if (ib_frustum_depth(&self->volume, &box).most < 0) return (cell_box){0};
  if (self->view->occluders && is_hidden(self, &box)) return (cell_box){0};
  return ib_box_intersect(&whole, &self->watch->cells);
}

/* The view's volume, cut down to the whole chunks around its frustum. */
static cell_box cells_in_view(const grid_frame *frame, const grid_view *view) {
  const cell_box volume = ib_frame_cells_touching(frame, &view->volume);
  box3 box = ib_view_bounds(view->view_projection);
  for (int axis = 0; axis < 3; axis++) {
    box.min[axis] -= view->margin;
    box.max[axis] += view->margin;
  }
  cell_box around = ib_frame_cells_touching(frame, &box);
  for (int axis = 0; axis < 3; axis++) {
    around.min[axis] &= ~CHUNK_MASK;
    around.max[axis] = (around.max[axis] + CHUNK_MASK) & ~CHUNK_MASK;
  }
  return ib_box_intersect(&volume, &around);
}

/* Marks the slabs that each face of the window swept, and so all that entered or left it. */
static bool move_window(void *context, void *block) {
  const marker *self = context;
  watched_chunk *chunk = block;
  const cell_box old = chunk->window;
  chunk->window = window_of(self, &chunk->key);
  cell_box both = old;
  ib_box_include(&both, &chunk->window);
  const cell_box kept = ib_box_intersect(&old, &chunk->window);
  if (cell_box_is_empty(&kept)) {
    ib_watch_mark(self->watch, chunk, &both);
    return true;
  }
  for (int axis = 0; axis < 3; axis++) {
    cell_box below = both;
    cell_box above = both;
    below.max[axis] = kept.min[axis];
    above.min[axis] = kept.max[axis];
    ib_watch_mark(self->watch, chunk, &below);
    ib_watch_mark(self->watch, chunk, &above);
  }
  return true;
}

/* Starts to watch a chunk of the grid, if it is in view and new. */
static bool discover(void *context, void *block) {
  const marker *self = context;
  const chunk_key *key = block;
  if (ib_chunks_find(&self->watch->chunks, key->at[0], key->at[1], key->at[2])) return true;
  const cell_box window = window_of(self, key);
  if (cell_box_is_empty(&window)) return true;
  watched_chunk *chunk = ib_chunks_add(&self->watch->chunks, key->at, sizeof *chunk);
  if (!chunk) return false;
  chunk->window = window;
  ib_watch_mark(self->watch, chunk, &window);
  return true;
}

static bool mark_edit(void *context, void *block) {
  const marker *self = context;
  watched_chunk *chunk = block;
  const cell_box seen = ib_box_intersect(&chunk->window, &self->edited);
  ib_watch_mark(self->watch, chunk, &seen);
  return true;
}

static bool follow_edit(marker *self, const cell_box *edited) {
  /* An edit can bury or uncover the cells next to it. */
  cell_box touched = *edited;
  for (int axis = 0; axis < 3; axis++) {
    touched.min[axis]--;
    touched.max[axis]++;
  }
  self->edited = ib_box_intersect(&touched, &self->watch->cells);
  return ib_cell_grid_visit(self->grid, &self->edited, discover, self) &&
         ib_chunks_visit(&self->watch->chunks, &self->edited, mark_edit, self);
}

/* Of some faces of a chunk, those at which there is another. */
static uint32_t neighbours_among(const cell_grid *grid, const chunk_key *key, uint32_t faces) {
  for (uint32_t left = faces; left; left &= left - 1) {
    const int face = __builtin_ctz(left);
    int32_t at[3] = {key->at[0], key->at[1], key->at[2]};
    at[face / 2] += face % 2 ? 1 : -1;
    if (!ib_chunks_find(&grid->chunks, at[0], at[1], at[2])) faces ^= 1U << face;
  }
  return faces;
}

void ib_watch_note_neighbours(const cell_grid *grid, watched_chunk *chunk) {
  const uint32_t all_faces = (1U << 6) - 1;
  chunk->neighbours |= (uint8_t)neighbours_among(grid, &chunk->key, all_faces ^ chunk->neighbours);
}

/* A chunk that has been emptied leaves no version behind, so each watched chunk checks whether it
 * or a neighbour has gone. */
static bool mark_if_emptied(void *context, void *block) {
  const marker *self = context;
  watched_chunk *chunk = block;
  const int32_t *at = chunk->key.at;
  const uint32_t neighbours = neighbours_among(self->grid, &chunk->key, chunk->neighbours);
  if (neighbours != chunk->neighbours || !ib_chunks_find(&self->grid->chunks, at[0], at[1], at[2]))
    ib_watch_mark(self->watch, chunk, &chunk->window);
  chunk->neighbours = (uint8_t)neighbours;
  return true;
}

static bool follow_chunk(void *context, void *block) {
  const cell_box cells = ib_box_of_chunk(((chunk_key *)block)->at);
  return follow_edit(context, &cells);
}

/* For a watch that has missed more edits than the journal holds. */
static bool follow_changed_chunks(marker *self) {
  ib_chunks_visit(&self->watch->chunks, &ib_all_cells, mark_if_emptied, self);
  return ib_cell_grid_visit_changed(self->grid, (double)self->watch->edits, follow_chunk, self);
}

bool ib_watch_catch_up(grid_watch *watch, const cell_grid *grid, const grid_view *view,
                       bool from_scratch) {
  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): -0 for 0 only costs a look. */
  const bool same_view = memcmp(view, &watch->view, sizeof *view) == 0;
  const bool moved = from_scratch || !watch->view_settled || !same_view;
  if (!moved && watch->edits == grid->edits) return true;
  marker self = {watch, grid, view, .volume = ib_frustum_from_matrix(view->view_projection, NULL)};
  if (view->occluders) ib_box_test_init(&self.occlusion, view->occluders, view->view_projection);

  if (moved) {
    watch->view = *view;
    watch->cells = cells_in_view(&grid->frame, view);
    ib_chunks_visit(&watch->chunks, &ib_all_cells, move_window, &self);
    watch->view_settled = ib_cell_grid_visit(grid, &watch->cells, discover, &self);
    if (!watch->view_settled) return false;
  }
  if (from_scratch || watch->edits < grid->oldest_edit) {
    if (!(from_scratch ? follow_edit(&self, &ib_all_cells) : follow_changed_chunks(&self)))
      return false;
    watch->edits = grid->edits;
  }
  for (; watch->edits < grid->edits; watch->edits++) {
    if (!follow_edit(&self, &grid->journal[watch->edits % grid->journal_size])) return false;
  }
  return true;
}
