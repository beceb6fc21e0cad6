export class Draw extends Mesh<import("three").BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap> {
    /**
     * @param {Drawing} drawing
     * @param {Part} part
     * @param {number} slot in the part's array of materials, if it has one
     */
    constructor(drawing: Drawing, part: Part, slot: number);
    /** @type {Variant | undefined} */
    variant: Variant | undefined;
    /** The caller's material. */
    original: Material;
    /** That, or the scene's override. */
    shown: Material<import("three").MaterialEventMap>;
    /**
     * The instances of the draw that is about to be made, and how many they are.
     * @type {Batch | undefined}
     */
    batch: Batch | undefined;
    length: number;
    inShadowPass: boolean;
    /**
     * The view that `batch` is from.
     * @type {View | undefined}
     */
    view: View | undefined;
    drawing: Drawing;
    part: Part;
    boundingSphere: import("three").Sphere;
    slot: number;
    /**
     * Takes on the owner's state for one pass, and returns whether it is transparent.
     * @param {boolean} compiling
     */
    prepare(compiling: boolean): boolean;
    // @ts-ignore
    get casts(): boolean;
    // @ts-ignore
    set material(_: any);
    /** @returns {any} */
    // @ts-ignore
    get material(): any;
    /**
     * The material that the renderer gets in place of the caller's.
     * @param {Material} material
     * @param {boolean} _inShadowPass
     * @returns {Material}
     */
    standInFor(material: Material, _inShadowPass: boolean): Material;
    /**
     * Culls if need be, and notes which of the view's instances are this draw's. Returns whether
     * they, or their records, may differ from the last time.
     * @param {number} frame
     * @param {Camera} camera
     * @param {Camera} lodCamera
     */
    select(frame: number, camera: Camera, lodCamera: Camera): boolean;
    /**
     * Calls one of the owner's hooks as three.js would on a plain mesh.
     * @param {'onBeforeRender' | 'onAfterRender'} hook
     * @param {any} renderer
     * @param {Scene} scene
     * @param {Camera} camera
     * @param {Group} group
     */
    callOwner(hook: "onBeforeRender" | "onAfterRender", renderer: any, scene: Scene, camera: Camera, group: Group): void;
    /**
     * Likewise.
     * @param {'onBeforeShadow' | 'onAfterShadow'} hook
     * @param {any} renderer
     * @param {Camera} camera
     * @param {Camera} shadowCamera
     * @param {Material} material
     * @param {Group} group
     */
    callOwnerInShadow(hook: "onBeforeShadow" | "onAfterShadow", renderer: any, camera: Camera, shadowCamera: Camera, material: Material, group: Group): void;
    /** A Raycaster comes this far if the caller has replaced the owner's `raycast`. */
    raycast(): void;
    #private;
}
export type RecordLayout = {
    stride: number;
    attributes: AttributeInfo[];
};
/**
 * All that a draw's shader depends on, but for its material.
 */
export type Variant = {
    /**
     * the same for equal variants
     */
    key: string;
    records: RecordLayout;
    /**
     * whether it reads them through a list of indices
     */
    indexed: boolean;
    /**
     * the geometry's instanced attributes
     */
    table?: RecordLayout | undefined;
    /**
     * the buffer's attributes for which the geometry has its own
     */
    overridden: string[];
    /**
     * whether the shader must tell front from back, since GL cannot
     */
    mirrored: boolean;
    pose?: import("./pose.js").PoseTraits | undefined;
};
import type { Material } from 'three';
import { Mesh } from 'three';
import type { Batch } from './view.js';
import type { View } from './view.js';
import type { Drawing } from './drawing.js';
import type { Part } from './part.js';
import type { Camera } from 'three';
import type { Scene } from 'three';
import type { Group } from 'three';
import type { AttributeInfo } from '../instances/for-adapters.js';
