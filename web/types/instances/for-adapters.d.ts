/**
 * The ascending indices of all instances whose boxes a ray meets.
 * @param {string} method
 * @param {InstanceBuffer} instances
 * @param {PickQuery} query checked already
 */
export function instancesOnRay(method: string, instances: InstanceBuffer, query: PickQuery): number[];
export { isFreeName } from "../core/layout.js";
export { DISPOSE } from "../core/lifetime.js";
export { remember } from "../core/remember.js";
export { CELL_LIMIT } from "../generated/boundary.js";
export { recordGlsl } from "../gl/record-glsl.js";
export { uploadRanges } from "../gl/upload-ranges.js";
export { TransformAsker } from "../grid/transforms.js";
export { checkBuffer } from "./instance-buffer.js";
export { sameNumbers } from "./list-camera.js";
export { checkMeshes } from "./mesh-bounds.js";
export { NegativeScaleTracker } from "./negative-scale-tracker.js";
export function statusOf(instances: InstanceBuffer): {
    version: number;
    placementVersion: number;
    lifetime: {
        alive: boolean;
    };
};
export function isAlive(object: object): boolean;
export function gridVersionOf(grid: Grid): number;
export function roughBoundsOf(grid: Grid): {
    min: number[];
    size: number[];
} | null;
export type AttributeInfo = import("../core/layout.js").AttributeInfo;
export type Box = import("../core/check.js").Box;
export type Source = import("../core/source.js").Source;
export type Grid = import("../grid/cell-grid.js").Grid;
export type ContextOptions = import("../grid/grouper.js").ContextOptions;
export type Level = import("./level.js").Level;
export type ListCamera = import("./list-camera.js").ListCamera;
export type CheckedSettings = import("./list-settings.js").CheckedSettings;
export type ListSettings = import("./list-settings.js").ListSettings;
export type Meshes = import("./mesh-bounds.js").Meshes;
import type { InstanceBuffer } from './instance-buffer.js';
import type { PickQuery } from './spatial-queries.js';
export { checkArray, checkBoolean, checkDistance, checkFinite, checkRay, checkRecord, checkVector, wrongType, wrongValue } from "../core/check.js";
export { TEXEL_BYTES, TEXTURE_CALL_COST, textureShapeFor, writeTexels } from "../gl/texel-layout.js";
export { checkGrid, EVERYTHING, Grouper } from "../grid/grouper.js";
export { catchUpWithBuffer, select } from "./draw-list.js";
export { checkListSettings, levelCountOf, SETTING_NAMES, withSetting } from "./list-settings.js";
export { checkOccluders, imageOf, versionOf } from "./occluders.js";
