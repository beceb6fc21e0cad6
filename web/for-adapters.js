/**
 * What an adapter for a rendering engine may use of the core, beyond the public API. ESLint holds
 * adapters to this module, `base/` and `shading/`, so the rest can change without them.
 */

// A buffer, without the public API's checks and copies.
export { storeOf } from './core/source.js';
export { readKinds } from './core/side-columns.js';
export { isFreeName } from './core/layout.js';
export { BoundsTracker } from './instances/bounds-tracker.js';
export { DirectWriter } from './instances/direct-writer.js';
export { checkBuffer } from './instances/instance-buffer.js';
export { NegativeScaleTracker } from './instances/negative-scale-tracker.js';
export { findAllOnRay, findInFrustum } from './instances/queries.js';

// Saving.
export { checksumOf } from './core/checksum.js';

// Culling.
export { Cull } from './lists/cull.js';
export { levelRulesOf } from './lists/level-rules.js';
export { ListCull } from './lists/list-cull.js';
export {
  checkLevelStarts,
  checkListSettings,
  SETTING_NAMES,
  withSetting,
} from './lists/list-settings.js';
export { checkOccluders } from './lists/occluders.js';
export { PartList } from './lists/part-list.js';

// Crowds.
export { clockOf, Crowd, MixedPoses, setClock } from './crowd/crowd.js';
export { withPoser } from './crowd/figures.js';

// Grids.
export { checkGrid, EVERYTHING, Grouper } from './grid/grouper.js';
export { TransformAsker } from './grid/transforms.js';

// Copies on the GPU.
export { GlDevice } from './gl/device.js';
export { rowTexelsOf, TextureCopy } from './gl/texture-copy.js';

/** @typedef {import('./core/layout.js').AttributeInfo} AttributeInfo */
/** @typedef {import('./core/layout.js').AttributeOptions} AttributeOptions */
/** @typedef {import('./core/source.js').Source} Source */
/** @typedef {import('./crowd/crowd.js').Command} Command */
/** @typedef {import('./crowd/figures.js').FigureData} FigureData */
/** @typedef {import('./crowd/figures.js').Joint} Joint */
/** @typedef {import('./crowd/figures.js').Morph} Morph */
/** @typedef {import('./crowd/figures.js').PaletteEntry} PaletteEntry */
/** @typedef {import('./crowd/figures.js').Poser} Poser */
/** @typedef {import('./crowd/figures.js').Rig} Rig */
/** @typedef {import('./gl/texture-copy.js').Device} Device */
/** @typedef {import('./grid/grouper.js').ContextOptions} ContextOptions */
/** @typedef {import('./instances/mesh-bounds.js').Meshes} Meshes */
/** @typedef {import('./lists/cull.js').View} View */
/** @typedef {import('./lists/level-rules.js').KindLevels} KindLevels */
/** @typedef {import('./lists/level-rules.js').LevelRules} LevelRules */
/** @typedef {import('./lists/list-cull.js').ListRules} ListRules */
/** @typedef {import('./lists/list-settings.js').CheckedSettings} CheckedSettings */
/** @typedef {import('./lists/list-settings.js').LevelStarts} LevelStarts */
/** @typedef {import('./lists/list-settings.js').ListSettings} ListSettings */
/** @typedef {import('./lists/range-table.js').RangeTable} RangeTable */
