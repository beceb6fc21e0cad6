/**
 * Throws, naming `method`, if the buffer has been disposed.
 * @param {string} method
 * @param {InstanceBuffer} instances
 */
export function checkAlive(method: string, instances: InstanceBuffer): void;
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
export function instancesOnRay(method: string, instances: InstanceBuffer, query: PickQuery): Uint32Array<ArrayBuffer>;
export { remember } from "../core/remember.js";
export { uploadRanges } from "../gl/upload-ranges.js";
export { NegativeScaleTracker } from "./negative-scale-tracker.js";
export type ListOptions = import("./draw-list.js").ListOptions;
import type { InstanceBuffer } from './instance-buffer.js';
import type { DrawList } from './draw-list.js';
import type { PickQuery } from './spatial-queries.js';
export { checkArray, checkRay, checkRecord, checkVector, wrongType, wrongValue } from "../core/check.js";
export { checkListArguments, setDistanceUnits } from "./draw-list.js";
