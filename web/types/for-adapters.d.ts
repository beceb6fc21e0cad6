/**
 * A copy of some instances' kinds, even if an attribute has that name.
 * @param {InstanceBuffer} instances
 * @param {number} first
 * @param {number} count
 */
export function readKinds(instances: InstanceBuffer, first: number, count: number): Uint16Array<ArrayBuffer>;
export { isFreeName } from "./core/layout.js";
export { DISPOSE } from "./core/lifetime.js";
export { remember } from "./core/remember.js";
export { warnOnce } from "./core/warn.js";
export { losesContext } from "./gl/gpu-copy.js";
export { uploadRanges } from "./gl/upload-ranges.js";
export { TransformAsker } from "./grid/transforms.js";
export { BoundsTracker } from "./instances/bounds-tracker.js";
export { DirectWriter } from "./instances/direct-writer.js";
export { select } from "./instances/draw-list.js";
export { checkBuffer } from "./instances/instance-buffer.js";
export { ListFades } from "./instances/list-fades.js";
export { asMeshBounds } from "./instances/mesh-bounds.js";
export { NegativeScaleTracker } from "./instances/negative-scale-tracker.js";
export { pickAll } from "./instances/spatial-queries.js";
export function statusOf(instances: InstanceBuffer): import("./core/store.js").Store;
export function isAlive(object: object): boolean;
export function gridVersionOf(grid: Grid): number;
export function roughBoundsOf(grid: Grid): {
    min: number[];
    size: number[];
} | null;
export type Box = import("./core/check.js").Box;
export type AttributeInfo = import("./core/layout.js").AttributeInfo;
export type AttributeOptions = import("./core/layout.js").AttributeOptions;
export type Source = import("./core/source.js").Source;
export type RectangleWriter = import("./gl/texel-layout.js").RectangleWriter;
export type Grid = import("./grid/cell-grid.js").Grid;
export type ContextOptions = import("./grid/grouper.js").ContextOptions;
export type KindLevels = import("./instances/kind-levels.js").KindLevels;
export type LevelStarts = import("./instances/list-settings.js").LevelStarts;
export type ListCamera = import("./instances/list-camera.js").ListCamera;
export type CheckedSettings = import("./instances/list-settings.js").CheckedSettings;
export type ListSettings = import("./instances/list-settings.js").ListSettings;
export type Meshes = import("./instances/mesh-bounds.js").Meshes;
import type { InstanceBuffer } from './instances/instance-buffer.js';
export { checkArray, checkBoolean, checkDistance, checkFinite, checkFiniteDistance, checkFloat, checkIndex, checkInteger, checkKind, checkRay, checkRecord, checkVector, wrongType, wrongValue } from "./core/check.js";
export { CELL_LIMIT, EVERY_INSTANCE, FADE_STEPS, LAST_KIND, MOST_IN_RANGE, RANGE_WORDS } from "./generated/boundary.js";
export { TEXEL_BYTES, TEXTURE_CALL_COST, textureShapeFor, writeTexels } from "./gl/texel-layout.js";
export { checkGrid, EVERYTHING, Grouper } from "./grid/grouper.js";
export { kindsWithStarts, levelsInSettings } from "./instances/kind-levels.js";
export { checkLevelStarts, checkListSettings, checkShare, levelCountOf, SETTING_NAMES, withSetting } from "./instances/list-settings.js";
export { checkOccluders, imageOf, versionOf } from "./instances/occluders.js";
export { PartList, RangeTable } from "./instances/range-table.js";
