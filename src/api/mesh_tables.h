/* How the public ib_meshes becomes the core's mesh_bounds. */
#ifndef IB_MESH_TABLES_H
#define IB_MESH_TABLES_H

#include "checks.h"

/* Null stands for a point. The caller gives `out->by_kind` back with ib_heap_free. */
ib_status ib_copy_meshes(const ib_meshes *meshes, mesh_bounds *out);
/* The same for the length of one query, with no copy of meshes that have been prepared. */
ib_status ib_borrow_meshes(const ib_meshes *meshes, mesh_bounds *out);
void ib_return_meshes(const ib_meshes *meshes, const mesh_bounds *borrowed);

#endif
