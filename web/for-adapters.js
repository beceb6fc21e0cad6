/**
 * All that an adapter for a rendering engine may use, beyond the public API. ESLint holds adapters
 * to this module, so the rest of the library can change without them.
 */
import { core } from './core/core.js';
import { lifetimes } from './core/lifetime.js';
import { readSideColumn, SIDE_COLUMNS } from './core/side-columns.js';
import { internalsOf } from './core/source.js';
import { readCellBox } from './grid/cell-grid.js';

/** @import { InstanceBuffer } from './instances/instance-buffer.js' */

/** @typedef {import('./core/check.js').Box} Box */
/** @typedef {import('./core/layout.js').AttributeInfo} AttributeInfo */
/** @typedef {import('./core/layout.js').AttributeOptions} AttributeOptions */
/** @typedef {import('./core/source.js').Source} Source */
/** @typedef {import('./gl/texel-layout.js').RectangleWriter} RectangleWriter */
/** @typedef {import('./grid/cell-grid.js').Grid} Grid */
/** @typedef {import('./grid/grouper.js').ContextOptions} ContextOptions */
/** @typedef {import('./instances/kind-levels.js').KindLevels} KindLevels */
/** @typedef {import('./instances/list-settings.js').LevelStarts} LevelStarts */
/** @typedef {import('./instances/list-camera.js').ListCamera} ListCamera */
/** @typedef {import('./instances/list-settings.js').CheckedSettings} CheckedSettings */
/** @typedef {import('./instances/list-settings.js').ListSettings} ListSettings */
/** @typedef {import('./instances/mesh-bounds.js').Meshes} Meshes */

export {
  checkArray,
  checkBoolean,
  checkDistance,
  checkFinite,
  checkFiniteDistance,
  checkFloat,
  checkIndex,
  checkInteger,
  checkKind,
  checkRay,
  checkRecord,
  checkVector,
  wrongType,
  wrongValue,
} from './core/check.js';
export { isFreeName } from './core/layout.js';
export { DISPOSE } from './core/lifetime.js';
export { remember } from './core/remember.js';
export { warnOnce } from './core/warn.js';
export {
  CELL_LIMIT,
  EVERY_INSTANCE,
  FADE_STEPS,
  LAST_KIND,
  MOST_IN_RANGE,
  RANGE_WORDS,
} from './generated/boundary.js';
export { losesContext } from './gl/gpu-copy.js';
export { TEXEL_BYTES, TEXTURE_CALL_COST, textureShapeFor, writeTexels } from './gl/texel-layout.js';
export { uploadRanges } from './gl/upload-ranges.js';
export { checkGrid, EVERYTHING, Grouper } from './grid/grouper.js';
export { TransformAsker } from './grid/transforms.js';
export { BoundsTracker } from './instances/bounds-tracker.js';
export { DirectWriter } from './instances/direct-writer.js';
export { select } from './instances/draw-list.js';
export { checkBuffer } from './instances/instance-buffer.js';
export { kindsWithStarts, levelsInSettings } from './instances/kind-levels.js';
export { ListFades } from './instances/list-fades.js';
export {
  checkLevelStarts,
  checkListSettings,
  checkShare,
  levelCountOf,
  SETTING_NAMES,
  withSetting,
} from './instances/list-settings.js';
export { asMeshBounds } from './instances/mesh-bounds.js';
export { NegativeScaleTracker } from './instances/negative-scale-tracker.js';
export { checkOccluders, imageOf, versionOf } from './instances/occluders.js';
export { PartList, RangeTable } from './instances/range-table.js';
export { pickAll } from './instances/spatial-queries.js';

/**
 * A buffer's store, which tells its versions and whether it is still alive, without checks.
 * @param {InstanceBuffer} instances
 */
export const statusOf = (instances) => internalsOf(instances).store;

/**
 * A copy of some instances' kinds, even if an attribute has that name.
 * @param {InstanceBuffer} instances
 * @param {number} first
 * @param {number} count
 */
export function readKinds(instances, first, count) {
  const kinds = new Uint16Array(count);
  readSideColumn('', statusOf(instances), SIDE_COLUMNS.kind, first, kinds);
  return kinds;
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
