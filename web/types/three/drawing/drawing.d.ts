/**
 * The override of the outermost scene. A renderer ignores those of scenes inside the one it is given.
 * @param {Object3D} object
 * @returns {Material | null}
 */
export function overrideMaterialOf(object: Object3D): Material | null;
export class Drawing {
    /**
     * @param {Mesh} owner
     * @param {Layers} layers the owner's, for its draws to share
     * @param {DrawClass} DrawClass
     * @param {{name: string, content: Content, occluders: Occluders | null}} description
     */
    constructor(owner: Mesh, layers: Layers, DrawClass: DrawClass, { name, content, occluders }: {
        name: string;
        content: Content;
        occluders: Occluders | null;
    });
    autoUpdate: boolean;
    /** In seconds, for animated parts. */
    time: number;
    /** @type {import('../animation/player.js').Player | undefined} a model's */
    player: import("../animation/player.js").Player | undefined;
    disposed: boolean;
    /** @type {Box3 | undefined} around all instances, if that is known */
    box: Box3 | undefined;
    /** Around that box, or infinite. three.js orders draws by its centre. */
    sphere: Sphere;
    /** @type {Material | null} the scene's, for this pass */
    overrideMaterial: Material | null;
    /**
     * The material that a model or grid was made with, and never draws. Effects swap each mesh's
     * material for a pass, and any other than this then replaces those of all parts.
     * @type {Material | Material[] | undefined}
     */
    placeholder: Material | Material[] | undefined;
    /** Counts the passes for cameras, which tells the culls of one render from those of the next. */
    renders: number;
    owner: Mesh<import("three").BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap>;
    layers: Layers;
    DrawClass: DrawClass;
    name: string;
    content: Content;
    occluders: Occluders | null;
    culls: CullCache;
    /** Whether neither it nor what it draws has been disposed of. */
    // @ts-ignore
    get alive(): boolean;
    /** What has been put in place of the placeholder, if anything. */
    // @ts-ignore
    get swappedMaterial(): Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[] | undefined;
    /** @param {'castShadow' | 'receiveShadow'} flag which a model's own meshes may have */
    anyPartHas(flag: "castShadow" | "receiveShadow"): boolean;
    /**
     * Catches up with all edits, so that `sphere` is right. False if there is nothing to draw.
     * @param {Pass} pass
     */
    follow(pass: Pass): boolean;
    /**
     * The objects that a renderer is shown for one pass. Call `follow` first.
     * @param {Pass} pass
     * @returns {Object3D[]}
     */
    drawsFor(pass: Pass): Object3D[];
    dispose(): void;
    #private;
}
export type Pass = "camera" | "shadow" | "compile";
export type RendererHabits = {
    /**
     * whether one draw serves every camera of an ArrayCamera
     */
    drawsEyesTogether?: boolean | undefined;
    /**
     * may throw, or know the pass better
     */
    checkPass?: ((drawing: Drawing, pass: Pass) => Pass) | undefined;
    /**
     * adds objects
     * that the renderer must also be shown
     */
    withHelpers?: ((drawing: Drawing, draws: Draw[], pass: Pass) => Object3D[]) | undefined;
};
export type DrawClass = (new (drawing: Drawing, batch: Batch, fading: boolean) => Draw) & RendererHabits;
/**
 * What an object shows: the instances of a buffer, or the cells of a grid.
 */
export type Content = {
    /**
     * false once the buffer or grid has been disposed of
     */
    alive: boolean;
    /**
     * throws if it has been
     */
    check: (method: string) => void;
    records: RecordLayout;
    perInstance: PerInstance;
    /**
     * whether a cull lists indices, and not the records themselves
     */
    indexed: boolean;
    /**
     * whether kinds and levels are mixed in one order of depth
     */
    interleaved: boolean;
    /**
     * whether far levels are drawn before near ones
     */
    farFirst: boolean;
    /**
     * whether any instance may be
     */
    mirrored: boolean;
    /**
     * whether levels or limits go by a camera's place
     */
    dependsOnEye: boolean;
    levels: import("../culling/level-rules.js").LevelRules;
    /**
     * how many pixels the error of a level may cover
     */
    pixelError: number;
    /**
     * replaced, never changed
     */
    batches: Batch[];
    /**
     * the texels that its parts' poses are in
     */
    poses?: (import("../../core/source.js").Source & {
        frames?: Source;
    }) | undefined;
    margin: number;
    /**
     * differs whenever a cull may have to be repeated
     */
    version: number;
    /**
     * differs whenever a cull must be made afresh
     */
    rulesFor: (isShadow: boolean) => unknown;
    /**
     * catches up with the caller's geometries and materials
     */
    follow: (pass?: Pass) => void;
    /**
     * the same object while it holds. It
     * may be unknown while instances are changing, unless the order of drawing depends on it
     */
    knownBox: (transparent: boolean) => Box3 | undefined;
    /**
     * whether all cameras that see all of it draw the same
     */
    cullsOnlyByFrustum: boolean;
    isNearlyAllSeenBy?: ((camera: Camera, matrixWorld: Matrix4) => boolean) | undefined;
    /**
     * around all that it draws, in the owner's space
     */
    measure: () => Box3;
    newSelection: (drawing: Drawing) => Selection;
    intersect: (drawing: Drawing, raycaster: Raycaster, hits: Intersection[]) => void;
    dispose: () => void;
};
import type { Object3D } from 'three';
import type { Material } from 'three';
import type { Box3 } from 'three';
import { Sphere } from 'three';
import type { Mesh } from 'three';
import type { Layers } from 'three';
import type { Occluders } from '../../index.js';
import { CullCache } from '../culling/cull-cache.js';
import type { Draw } from './draw.js';
import type { Batch } from './batch.js';
import type { RecordLayout } from '../shading/language.js';
import type { PerInstance } from '../shading/language.js';
import type { Source } from '../../for-adapters.js';
import type { Camera } from 'three';
import type { Matrix4 } from 'three';
import type { Selection } from '../culling/camera-cull.js';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
