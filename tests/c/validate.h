/* Each checks every invariant of a whole structure. */
#ifndef IB_TEST_VALIDATE_H
#define IB_TEST_VALIDATE_H

#include "grid/grouping.h"
#include "store/float_array.h"
#include "view/draw_list.h"

void validate_store(const record_store *store);
/* Just after it has been built or has followed the store. */
void validate_tree(const index_tree *tree, const record_store *store, bool rotated);
void validate_buffer(const ib_buffer *buffer);
/* Just after an update. */
void validate_list(const draw_list *list, const ib_buffer *buffer);
void validate_array(const float_array *array);
void validate_grid(const cell_grid *grid);
/* Just after a commit. Returns the number of cells shown. */
uint32_t validate_grouping(const grouping *self, const cell_grid *grid,
                           const cell_palette *palette);

#endif
