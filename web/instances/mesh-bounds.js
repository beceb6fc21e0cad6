/** The `meshBounds` argument: one box for every instance, or a box for each kind. */
import { checkBox, wrongValue } from '../core/check.js';
import { allocated, core, exchange, heap, passDoubles } from '../core/core.js';
import { LAST_KIND, MESH_BOUNDS, MESH_SHAPE } from '../generated/boundary.js';

/** @import { Box } from '../core/check.js' */

/** @typedef {Box | ReadonlyArray<Box | null | undefined>} MeshBounds */
/** @typedef {{numbers: number[], byKind: boolean}} Meshes six for each box, and NaN for none */

const NO_BOX = [NaN, NaN, NaN, NaN, NaN, NaN];

/**
 * @param {string} method
 * @param {unknown} bounds
 * @returns {Meshes}
 */
export function checkMeshes(method, bounds) {
  if (!Array.isArray(bounds) || 'min' in bounds) {
    return { numbers: checkBox(method, 'meshBounds', bounds), byKind: false };
  }
  if (bounds.length > LAST_KIND + 1) {
    throw wrongValue(method, 'meshBounds.length', `at most ${LAST_KIND + 1}`, bounds.length);
  }
  const boxes = Array.from(bounds, (box, kind) =>
    box == null ? NO_BOX : checkBox(method, `meshBounds[${kind}]`, box),
  );
  return { numbers: boxes.flat(), byKind: true };
}

/**
 * Puts a `mesh_bounds` in the exchange, and returns the block of its kinds, or 0. The caller frees
 * that, or hands it on.
 * @param {string} method
 * @param {Meshes} meshes
 * @param {number} offset
 */
export function passMeshes(method, { numbers, byKind }, offset) {
  const kinds = numbers.length / 6;
  const block = byKind
    ? allocated(method, core.ib_exchange_block((kinds + 1) * MESH_SHAPE.bytes))
    : 0;
  if (!byKind) passDoubles(numbers, offset + MESH_BOUNDS.box);
  for (let k = 0; byKind && k < numbers.length; k++) {
    heap.f64[(block + Math.floor(k / 6) * MESH_SHAPE.bytes + MESH_SHAPE.box) / 8 + (k % 6)] =
      numbers[k];
  }
  heap.u32[(exchange + offset + MESH_BOUNDS.by_kind) / 4] = block;
  heap.u32[(exchange + offset + MESH_BOUNDS.kind_count) / 4] = kinds;
  return block;
}

/**
 * Passes on the result of a call that was lent such a block, and frees the block.
 * @param {number} block
 * @param {number} result
 */
export function freeing(block, result) {
  if (block) core.ib_heap_free(block);
  return result;
}
