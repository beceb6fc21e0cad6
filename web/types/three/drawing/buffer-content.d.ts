/**
 * The six numbers of a box around some parts, with a margin.
 * @param {Part[]} parts
 * @param {number} margin
 */
export function boxNumbersOf(parts: Part[], margin: number): number[];
export class BufferContent {
    /**
     * @param {string} name of the class
     * @param {PartSet} parts
     * @param {{instances: InstanceBuffer, settings: CheckedSettings, margin: number, perInstance: PerInstance, fade?: number}} options
     */
    constructor(name: string, parts: PartSet, { instances, settings, margin, perInstance, fade }: {
        instances: InstanceBuffer;
        settings: CheckedSettings;
        margin: number;
        perInstance: PerInstance;
        fade?: number;
    });
    indexed: boolean;
    mirrored: boolean;
    pixelError: number;
    /** @type {import('../culling/level-rules.js').LevelRules} */
    levels: import("../culling/level-rules.js").LevelRules;
    interleaved: boolean;
    farFirst: boolean;
    dependsOnEye: boolean;
    cullsOnlyByFrustum: boolean;
    /** @type {{followAssigned(): void} | undefined} attributes whose changes belong in the buffer */
    arrays: {
        followAssigned(): void;
    } | undefined;
    /** @type {(() => void) | undefined} warns of mistakes that show only once it is drawn */
    checkFrame: (() => void) | undefined;
    name: string;
    parts: PartSet;
    instances: InstanceBuffer<string>;
    settings: import("../../instances/list-settings.js").CheckedSettings;
    perInstance: Partial<Record<"emissive" | "roughness" | "metalness" | "uvRect", string>>;
    records: {
        stride: number;
        attributes: import("../../core/layout.js").AttributeInfo[];
    };
    /** @param {CheckedSettings} settings */
    configure(settings: CheckedSettings): void;
    /**
     * The thresholds of each kind, if the settings alone will not do.
     * @param {CheckedSettings} settings perhaps older than its own, as they are without `autoUpdate`
     */
    kindLevelsUnder(settings: CheckedSettings): import("../../instances/kind-levels.js").KindLevels[] | undefined;
    // @ts-ignore
    get alive(): boolean;
    /** @param {string} method */
    check(method: string): void;
    // @ts-ignore
    get version(): number;
    // @ts-ignore
    get batches(): Batch[];
    // @ts-ignore
    get poses(): (import("../../core/source.js").Source & {
        frames?: Source;
    }) | undefined;
    // @ts-ignore
    set margin(margin: number);
    // @ts-ignore
    get margin(): number;
    // @ts-ignore
    set fade(fade: number | undefined);
    /** Nothing until the caller sets it, and each kind has its own default. */
    // @ts-ignore
    get fade(): number | undefined;
    // @ts-ignore
    set limit(limit: number);
    /** Only instances below this index are drawn and picked. */
    // @ts-ignore
    get limit(): number;
    /** @param {boolean} isShadow */
    rulesFor(isShadow: boolean): Rules;
    /** @param {Pass} [pass] */
    follow(pass?: Pass): this;
    /** @param {number} [layerMask] by default, even instances that are in no layer count */
    measure(layerMask?: number): Box3;
    /** @param {boolean} transparent */
    knownBox(transparent: boolean): Box3 | undefined;
    /**
     * @param {Camera} camera
     * @param {Matrix4} matrixWorld
     */
    isNearlyAllSeenBy(camera: Camera, matrixWorld: Matrix4): boolean;
    newSelection(): ListSelection;
    /**
     * @param {Drawing} drawing
     * @param {Raycaster} raycaster
     * @param {Intersection[]} hits
     */
    intersect(drawing: Drawing, raycaster: Raycaster, hits: Intersection[]): void;
    dispose(): void;
    #private;
}
/**
 * What is drawn at each instance: a mesh's levels, or a model's kinds.
 */
export type PartSet = {
    /**
     * replaced, never changed
     */
    batches: Batch[];
    /**
     * catches up with the caller's
     * geometries and materials, and returns a number that rises when culls must be made afresh
     */
    follow: (pass: Pass | undefined, asker: object) => number;
    /**
     * the same object while it holds
     */
    meshesWith: (margin: number) => Meshes;
    partsOf: (kind: number) => Part[];
    /**
     * by kind, where a model has its own thresholds
     */
    ownLevels?: (import("../../instances/kind-levels.js").KindLevels | undefined)[] | undefined;
    byKind?: boolean | undefined;
    poses?: (import("../../core/source.js").Source & {
        frames?: Source;
    }) | undefined;
    hasLinesOrPoints?: boolean | undefined;
    listRanges?: ((method: string, list: DrawList, table?: RangeTable) => RangeTable) | undefined;
    dispose: () => void;
};
export type Rules = {
    settings: CheckedSettings;
    meshes: Meshes;
    limit: number;
    interleaved: boolean;
};
import type { Part } from './part.js';
import type { InstanceBuffer } from '../../index.js';
import type { CheckedSettings } from '../../for-adapters.js';
import type { Batch } from './batch.js';
import type { Source } from '../../for-adapters.js';
import type { Pass } from './drawing.js';
import { Box3 } from 'three';
import type { Camera } from 'three';
import type { Matrix4 } from 'three';
import { ListSelection } from '../culling/list-selection.js';
import type { Drawing } from './drawing.js';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
import type { PerInstance } from '../shading/language.js';
import type { Meshes } from '../../for-adapters.js';
import type { DrawList } from '../../index.js';
import type { RangeTable } from '../../for-adapters.js';
