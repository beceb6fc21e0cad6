/**
 * All that an adapter for a rendering engine may use, beyond the public API. ESLint holds adapters
 * to this module, so the rest of the library can change without them.
 */
import { core } from '../core/core.js';
import { lifetimes } from '../core/lifetime.js';
import { readCellBox } from '../grid/cell-grid.js';
import { internalsOf } from '../core/source.js';
import { pickAll } from './spatial-queries.js';

/** @import { InstanceBuffer } from './instance-buffer.js' */
/** @import { PickQuery } from './spatial-queries.js' */

/** @typedef {import('../core/layout.js').AttributeInfo} AttributeInfo */
/** @typedef {import('../core/check.js').Box} Box */
/** @typedef {import('../core/source.js').Source} Source */
/** @typedef {import('../grid/cell-grid.js').Grid} Grid */
/** @typedef {import('../grid/grouper.js').ContextOptions} ContextOptions */
/** @typedef {import('./level.js').Level} Level */
/** @typedef {import('./list-camera.js').ListCamera} ListCamera */
/** @typedef {import('./list-settings.js').CheckedSettings} CheckedSettings */
/** @typedef {import('./list-settings.js').ListSettings} ListSettings */
/** @typedef {import('./mesh-bounds.js').Meshes} Meshes */

export {
  checkArray,
  checkBoolean,
  checkDistance,
  checkFinite,
  checkRay,
  checkRecord,
  checkVector,
  wrongType,
  wrongValue,
} from '../core/check.js';
export { isFreeName } from '../core/layout.js';
export { DISPOSE } from '../core/lifetime.js';
export { remember } from '../core/remember.js';
export { CELL_LIMIT } from '../generated/boundary.js';
export { recordGlsl } from '../gl/record-glsl.js';
export {
  TEXEL_BYTES,
  TEXTURE_CALL_COST,
  textureShapeFor,
  writeTexels,
} from '../gl/texel-layout.js';
export { uploadRanges } from '../gl/upload-ranges.js';
export { checkGrid, EVERYTHING, Grouper } from '../grid/grouper.js';
export { TransformAsker } from '../grid/transforms.js';
export { catchUpWithBuffer, select } from './draw-list.js';
export { checkBuffer } from './instance-buffer.js';
export { sameNumbers } from './list-camera.js';
export { checkListSettings, levelCountOf, SETTING_NAMES, withSetting } from './list-settings.js';
export { checkMeshes } from './mesh-bounds.js';
export { NegativeScaleTracker } from './negative-scale-tracker.js';
export { checkOccluders, imageOf, versionOf } from './occluders.js';

/**
 * Tells a buffer's versions, and whether it is still alive, without checks.
 * @param {InstanceBuffer} instances
 * @returns {{version: number, placementVersion: number, lifetime: {alive: boolean}}}
 */
export const statusOf = (instances) => internalsOf(instances).store;

/**
 * The ascending indices of all instances whose boxes a ray meets.
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {PickQuery} query checked already
 */
export function instancesOnRay(method, instances, query) {
  const hits = pickAll(method, internalsOf(instances).store, query);
  return hits.map(({ index }) => index).sort((a, b) => a - b);
}

/** @param {object} object any of the library's that can be disposed of */
export const isAlive = (object) => lifetimes.get(object)?.alive === true;

/**
 * Unlike the public one, reading this does not make the grid remember what is emptied.
 * @param {Grid} grid
 */
export const gridVersionOf = (grid) => core.ib_cell_grid_version(grid.open(''), false);

/**
 * A block that holds all its cells, at no cost; or null.
 * @param {Grid} grid
 */
export const roughBoundsOf = (grid) => readCellBox(core.ib_cell_grid_rough_bounds(grid.open('')));
