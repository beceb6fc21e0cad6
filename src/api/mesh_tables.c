#include "mesh_tables.h"

/* Added to the `kind_count` of prepared meshes, whose `boxes` is then a table of mesh_shape. */
enum { PREPARED = 1 << 30 };

static bool is_prepared(const ib_meshes *meshes) {
  return meshes && meshes->boxes && meshes->kind_count - PREPARED <= LAST_KIND + 1;
}

static box3 box_of_kind(const ib_meshes *meshes, uint32_t kind) {
  return is_prepared(meshes) ? ((const mesh_shape *)meshes->boxes)[kind].box
                             : core_box(&meshes->boxes[kind]);
}

static bool meshes_are_valid(const ib_meshes *meshes) {
  if (is_prepared(meshes)) return true;
  if (!meshes->boxes || meshes->kind_count > LAST_KIND + 1) return false;
  for (const ib_box *box = meshes->boxes; box < meshes->boxes + meshes->kind_count; box++) {
    if (!isnan(box->min[0]) && !ib_box_is_valid(box, false)) return false;
  }
  return meshes->kind_count || ib_box_is_valid(meshes->boxes, false);
}

ib_status ib_copy_meshes(const ib_meshes *meshes, mesh_bounds *out) {
  *out = (mesh_bounds){0};
  if (!meshes) return IB_OK;
  if (!meshes_are_valid(meshes)) return IB_BAD_ARGUMENT;
  const uint32_t kinds = meshes->kind_count % PREPARED;
  if (!kinds) {
    out->box = box_of_kind(meshes, 0);
    return IB_OK;
  }
  out->by_kind = ib_heap_zeroed(mesh_table_bytes(kinds));
  if (!out->by_kind) return IB_OUT_OF_MEMORY;
  out->kind_count = kinds;
  for (uint32_t kind = 0; kind < kinds; kind++) out->by_kind[kind].box = box_of_kind(meshes, kind);
  ib_meshes_complete(out->by_kind, kinds);
  return IB_OK;
}

ib_status ib_borrow_meshes(const ib_meshes *meshes, mesh_bounds *out) {
  if (!is_prepared(meshes)) return ib_copy_meshes(meshes, out);
  *out = (mesh_bounds){.by_kind = (mesh_shape *)meshes->boxes,
                       .kind_count = meshes->kind_count - PREPARED};
  return IB_OK;
}

void ib_return_meshes(const ib_meshes *meshes, const mesh_bounds *borrowed) {
  if (!is_prepared(meshes)) ib_heap_free(borrowed->by_kind);
}

EXPORT ib_status ib_meshes_prepare(const ib_meshes *meshes, ib_meshes *out) {
  if (!meshes || !meshes->kind_count || !out) return IB_BAD_ARGUMENT;
  mesh_bounds bounds;
  const ib_status status = ib_copy_meshes(meshes, &bounds);
  if (status == IB_OK)
    *out = (ib_meshes){(const ib_box *)bounds.by_kind, bounds.kind_count + PREPARED};
  return status;
}

EXPORT void ib_meshes_release(ib_meshes *prepared) {
  if (!is_prepared(prepared)) return;
  ib_heap_free((void *)prepared->boxes);
  *prepared = (ib_meshes){0};
}
