/**
 * A view of a list's records and its spare room, for engines whose buffers have a fixed size.
 * @param {DrawList} list
 */
export function viewWithSpareRoom(list: DrawList): Float32Array<ArrayBuffer>;
/**
 * The ascending indices of all instances whose boxes a ray meets.
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {PickQuery} query checked already
 */
export function instancesOnRay(method: string, instances: InstanceBuffer, query: PickQuery): number[];
export { remember } from "../core/remember.js";
export { uploadRanges } from "../gl/upload-ranges.js";
export { setDistanceUnits } from "./draw-list.js";
export { checkBuffer } from "./instance-buffer.js";
export { checkListSettings } from "./list-settings.js";
export { NegativeScaleTracker } from "./negative-scale-tracker.js";
export type ListSettings = import("./list-settings.js").ListSettings;
import type { DrawList } from './draw-list.js';
import type { InstanceBuffer } from './instance-buffer.js';
import type { PickQuery } from './spatial-queries.js';
export { checkArray, checkRay, checkRecord, checkVector, wrongType, wrongValue } from "../core/check.js";
