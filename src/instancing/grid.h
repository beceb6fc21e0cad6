/* A sparse grid of cells from 0, which is empty, to 65535. Coordinates run from -2^23 to 2^23 - 1.
 */
#ifndef IB_PUBLIC_GRID_H
#define IB_PUBLIC_GRID_H

#include "queries.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ib_grid ib_grid;

/* Where cell (0, 0, 0) starts, and a cell's size, in world units. */
typedef struct ib_grid_frame {
  double origin[3], cell_size[3];
} ib_grid_frame;

/* Its cells run x fastest, then y, then z. */
typedef struct ib_block {
  int32_t min[3];
  uint32_t size[3];
} ib_block;

typedef struct ib_cell_hit {
  int32_t at[3];
  int32_t normal[3]; /* of the face entered, or zero for a ray from inside */
  uint16_t cell;
  double distance; /* for a sweep, the share of the way */
} ib_cell_hit;

/* The lowest cell of each, as x, y and z. The caller gives `items` back with ib_release. */
typedef struct ib_chunks {
  int32_t *items;
  uint32_t count;
} ib_chunks;

/* Without a frame, cells are unit cubes from the origin. */
ib_status ib_grid_new(const ib_grid_frame *frame, ib_grid **out);
/* These do nothing with null, or give 0. */
void ib_grid_free(ib_grid *grid);
void ib_grid_clear(ib_grid *grid);
uint64_t ib_grid_count(const ib_grid *grid);
uint64_t ib_grid_version(ib_grid *grid);
ib_status ib_grid_get_frame(const ib_grid *grid, ib_grid_frame *out);

ib_status ib_grid_get(const ib_grid *grid, int32_t x, int32_t y, int32_t z, uint16_t *cell);
ib_status ib_grid_set(ib_grid *grid, int32_t x, int32_t y, int32_t z, uint16_t cell);
ib_status ib_grid_fill(ib_grid *grid, const ib_block *block, uint16_t cell);
/* `count` must be the number of cells in the block. With `skip_empty`, zeros are not written. */
ib_status ib_grid_set_region(ib_grid *grid, const ib_block *block, const uint16_t *cells,
                             uint32_t count, bool skip_empty);
ib_status ib_grid_get_region(const ib_grid *grid, const ib_block *block, uint16_t *cells,
                             uint32_t count);

/* Tight around the filled cells. It looks at every chunk only the first time, and when an outermost
 * cell has gone. */
ib_status ib_grid_bounds(const ib_grid *grid, ib_block *out);
/* The aligned blocks of 16 a side that have a cell; or since a version that is not 0, at least
 * those that have changed, emptied ones too. A version that is older than the grid's history, which
 * docs/grids.md describes, gives every block that has a cell. */
ib_status ib_grid_chunks(const ib_grid *grid, uint64_t since, ib_chunks *out);

ib_status ib_grid_raycast(const ib_grid *grid, const ib_ray *ray, ib_cell_hit *out);
/* The first cell in the way of a moving box, but for those with the `passable` values. Touching and
 * sliding are no hit, and cells that it starts inside are ignored. */
ib_status ib_grid_sweep_box(const ib_grid *grid, const ib_box *box, const double delta[3],
                            const uint16_t *passable, uint32_t passable_count, ib_cell_hit *out);

#ifdef __cplusplus
}
#endif

#endif
