/**
 * The ascending indices of all instances whose boxes a ray meets.
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {PickQuery} query checked already
 */
export function instancesOnRay(method: string, instances: InstanceBuffer, query: PickQuery): number[];
export { isFreeName } from "../core/layout.js";
export { remember } from "../core/remember.js";
export { recordGlsl } from "../gl/record-glsl.js";
export { checkBuffer } from "./instance-buffer.js";
export { sameNumbers } from "./list-camera.js";
export { checkMeshes } from "./mesh-bounds.js";
export { NegativeScaleTracker } from "./negative-scale-tracker.js";
export function statusOf(instances: InstanceBuffer): {
    version: number;
    lifetime: {
        alive: boolean;
    };
};
export type AttributeInfo = import("../core/layout.js").AttributeInfo;
export type Source = import("../core/source.js").Source;
export type Level = import("./level.js").Level;
export type ListCamera = import("./list-camera.js").ListCamera;
export type CheckedSettings = import("./list-settings.js").CheckedSettings;
export type ListSettings = import("./list-settings.js").ListSettings;
export type Meshes = import("./mesh-bounds.js").Meshes;
import type { InstanceBuffer } from './instance-buffer.js';
import type { PickQuery } from './spatial-queries.js';
export { checkArray, checkBoolean, checkDistance, checkFinite, checkRay, checkRecord, checkVector, wrongType, wrongValue } from "../core/check.js";
export { catchUpWithBuffer, select } from "./draw-list.js";
export { checkListSettings, levelCountOf, SETTING_NAMES, withSetting } from "./list-settings.js";
export { checkOccluders, versionOf } from "./occluders.js";
