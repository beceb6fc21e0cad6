/* Finds the density, and then the height and slope, at the sites of the tile that is being planted.
 */
#ifndef IB_GROUND_H
#define IB_GROUND_H

#include "scatter.h"

/* False if a map's edge leaves nothing to grow in the tile. */
bool ib_ground_reaches(const ib_scatter *self, plane_index tile);
/* Lists the places for the planting's question, and answers it if that needs no caller. */
void ib_ground_ask(ib_scatter *self, ib_scatter_need need);
/* These take the answers, and drop the sites where nothing can grow. */
void ib_ground_take_density(ib_scatter *self);
void ib_ground_take_height(ib_scatter *self);

#endif
