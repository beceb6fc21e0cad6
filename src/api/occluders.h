#ifndef IB_API_OCCLUDERS_H
#define IB_API_OCCLUDERS_H

#include "../instancing/occluders.h"
#include "../occlusion/depth_image.h"

/* Draws them for a view, unless that has been done. Null when out of memory. */
const depth_image *ib_occluders_image(ib_occluders *occluders, const double view_projection[16]);

#endif
