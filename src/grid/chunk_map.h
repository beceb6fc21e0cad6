/* A hash table from chunk coordinates to heap blocks, which it owns. Each begins with a chunk_key.
 */
#ifndef IB_CHUNK_MAP_H
#define IB_CHUNK_MAP_H

#include "../base/heap.h"
#include "cell_box.h"

typedef struct chunk_key {
  int32_t at[3];
  struct chunk_key *next; /* for the owner's work lists */
} chunk_key;

/* Zeroed, it is empty. */
typedef struct chunk_map {
  chunk_key **slots; /* null where unused; probed linearly, and never more than half full */
  uint32_t capacity, count;
} chunk_map;

#ifdef IB_TESTING
/* Counts blocks that are looked up or looked over, rows that are planned and cells that are swept,
 * so that tests can hold a call to the size of its job without a clock. */
void ib_count_grid_work(uint32_t steps);
/* Returns the count, and starts it again. */
double ib_take_grid_work(void);
#else
INLINE void ib_count_grid_work(uint32_t steps) { (void)steps; }
#endif

void *ib_chunks_find(const chunk_map *map, int32_t x, int32_t y, int32_t z);
/* Adds a zeroed block of `bytes` where there is none yet. Null when out of memory. */
void *ib_chunks_add(chunk_map *map, const int32_t at[3], uint32_t bytes);
void ib_chunks_remove(chunk_map *map, chunk_key *block);
void ib_chunks_clear(chunk_map *map);
/* The size of the slots, once that many blocks have been added. */
double ib_chunks_slot_bytes(uint32_t count);

/* Calls `visit` on each block that touches a box of cells, until it returns false. It must not add
 * or remove any. The time follows the box or the map, whichever is smaller. */
typedef bool chunk_visitor(void *context, void *block);
bool ib_chunks_visit(const chunk_map *map, const cell_box *cells, chunk_visitor *visit,
                     void *context);

#endif
