/* The instances whose positions are nearest to a point. */
#ifndef IB_NEAREST_H
#define IB_NEAREST_H

#include "pick.h"

typedef struct nearest_query {
  double point[3], max_distance;
} nearest_query;

/* Gives the caller a vector of up to `count` instance_hit: nearest first, and ties by index. False
 * when out of memory. */
bool ib_find_nearest(ib_buffer *buffer, const nearest_query *query, uint32_t count,
                     uint32_t layer_mask, vector *out);

/* Nearest first, and ties by index. */
void ib_sort_hits(instance_hit *hits, uint32_t count);

#endif
