/**
 * All that an adapter for a rendering engine may use, beyond the public API. ESLint holds adapters
 * to this module, so the rest of the library can change without them.
 */
import { heap } from '../core/core.js';
import { internalsOf } from '../core/source.js';
import { pickAll } from './spatial-queries.js';

/** @import { DrawList } from './draw-list.js' */
/** @import { InstanceBuffer } from './instance-buffer.js' */
/** @import { PickQuery } from './spatial-queries.js' */

/** @typedef {import('./list-settings.js').ListSettings} ListSettings */

export {
  checkArray,
  checkRay,
  checkRecord,
  checkVector,
  wrongType,
  wrongValue,
} from '../core/check.js';
export { remember } from '../core/remember.js';
export { uploadRanges } from '../gl/upload-ranges.js';
export { setDistanceUnits } from './draw-list.js';
export { checkBuffer } from './instance-buffer.js';
export { checkListSettings } from './list-settings.js';
export { NegativeScaleTracker } from './negative-scale-tracker.js';

/**
 * A view of a list's records and its spare room, for engines whose buffers have a fixed size.
 * @param {DrawList} list
 */
export function viewWithSpareRoom(list) {
  const { start, capacity, stride } = internalsOf(list).store;
  return heap.f32.subarray(start, start + capacity * stride);
}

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
