/* A _sector_ is 16³ chunks, so that it is to chunks what a chunk is to cells. It says which of them
 * there are, so that a search skips empty space 256 cells at a time, and which have been emptied.
 */
#ifndef IB_SECTOR_H
#define IB_SECTOR_H

#include "chunk_map.h"

enum { SECTOR_SHIFT = 2 * CHUNK_SHIFT };

/* A sector knows just when this many chunks were emptied. That bounds its memory, and a reader that
 * has missed more is told of at most eight times as many as have changed. */
enum { MOST_DATED_CHUNKS = 512 };

typedef struct grid_sector {
  chunk_key key;
  double version;                    /* of the grid, when any of its chunks last changed */
  struct grid_sector *newer, *older; /* the grid lists its sectors in order of that version */
  uint32_t count;
  /* A bit for each x, in rows as a chunk has them. `emptied` has those that were ever emptied. */
  uint16_t present[CHUNK_ROWS], emptied[CHUNK_ROWS];
  /* uint64_t, oldest first: for each chunk emptied after `undated_until`, the version at which that
   * last happened, with the chunk's place in the sector in the low 12 bits. */
  vector dated;
  double undated_until;
} grid_sector;

INLINE bool sector_remembers_emptied(const grid_sector *sector) {
  return sector->dated.count || sector->undated_until > 0;
}

/* Notes that the chunk at `at` was emptied at the sector's version. It cannot fail: without memory,
 * the sector forgets its dates instead. */
void ib_sector_note_emptied(grid_sector *sector, const int32_t at[3]);
/* Visits a chunk_key for at least each chunk that was emptied after a version, and still is empty.
 */
bool ib_sector_visit_emptied(const grid_sector *sector, double since, chunk_visitor *visit,
                             void *context);

#endif
