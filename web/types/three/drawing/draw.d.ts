/** What one draw call reads, for one camera on one device. */
export class DrawInputs {
    /** @type {Span | undefined} the instances; nothing if none is in view */
    span: Span | undefined;
    /** @type {any[]} by the constants of shading/language.js */
    textures: any[];
    /** @type {any} the span's list, if the shader has its indices as an attribute */
    indices: any;
    /** As in shading/language.js. */
    clock: Float32Array<ArrayBuffer>;
    /** @type {CameraCull | undefined} */
    cull: CameraCull | undefined;
    revision: number;
    /** @type {Device | undefined} */
    device: Device | undefined;
    /** @type {Variant | undefined} */
    variant: Variant | undefined;
    recordsVersion: number;
}
export class Draw extends Mesh<BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap> {
    /**
     * @param {Drawing} drawing
     * @param {Batch} batch
     * @param {boolean} fading whether it draws the batch's fading instances, or else the others
     */
    constructor(drawing: Drawing, batch: Batch, fading: boolean);
    /** @type {Variant} set by `prepare` */
    variant: Variant;
    /** @type {Material} the caller's material */
    original: Material;
    /** @type {Vertices | undefined} */
    vertices: Vertices | undefined;
    drawing: Drawing;
    batch: Batch;
    boundingSphere: import("three").Sphere;
    /**
     * Takes on the owner's state for one pass, and returns whether it is transparent.
     * @param {Pass} pass
     */
    prepare(pass: Pass): boolean;
    /**
     * Where the shader of a draw of one range finds its indices.
     * @param {BufferGeometry} _geometry
     * @returns {'attribute' | 'texture'}
     */
    indexingFor(_geometry: BufferGeometry): "attribute" | "texture";
    /**
     * The material that the renderer gets in place of the caller's.
     * @param {Material} material
     * @param {Pass} _pass
     * @returns {Material}
     */
    proxyFor(material: Material, _pass: Pass): Material;
    /**
     * Brings the device up to date with all that this draw reads for a cull. Returns whether its
     * instances may be others than before.
     * @param {DrawInputs} inputs
     * @param {Device} device
     * @param {CameraCull | undefined} cull
     */
    fill(inputs: DrawInputs, device: Device, cull: CameraCull | undefined): boolean;
    /**
     * @param {DrawInputs} inputs
     * @param {Device} device
     */
    uploadFrames(inputs: DrawInputs, device: Device): void;
    /** WebGLRenderer's `compile` has just been shown this draw. */
    afterCompile(): void;
    /**
     * Sends a source that other draws may share.
     * @param {DrawInputs} inputs
     * @param {number} texture
     * @param {Source | undefined} source
     */
    upload(inputs: DrawInputs, texture: number, source: Source | undefined, device?: Device | undefined): void;
    /**
     * Calls one of the owner's hooks as three.js would on a plain mesh.
     * @param {'onBeforeRender' | 'onAfterRender'} hook
     * @param {any} renderer
     * @param {Scene} scene
     * @param {Camera} camera
     * @param {Material} proxy which inherits from the material that the hook is given
     * @param {Group} group
     */
    callOwner(hook: "onBeforeRender" | "onAfterRender", renderer: any, scene: Scene, camera: Camera, proxy: Material, group: Group): void;
    /**
     * Calls one of the owner's shadow hooks as three.js would on a plain mesh.
     * @param {'onBeforeShadow' | 'onAfterShadow'} hook
     * @param {any} renderer
     * @param {Camera} camera
     * @param {Camera} shadowCamera
     * @param {Material} material
     * @param {Group} group
     */
    callOwnerInShadow(hook: "onBeforeShadow" | "onAfterShadow", renderer: any, camera: Camera, shadowCamera: Camera, material: Material, group: Group): void;
    #private;
}
import type { Span } from '../culling/camera-cull.js';
import type { CameraCull } from '../culling/camera-cull.js';
import type { Device } from './gpu-copies.js';
import type { Variant } from '../shading/language.js';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import { Mesh } from 'three';
import type { Vertices } from './batch.js';
import type { Drawing } from './drawing.js';
import type { Batch } from './batch.js';
import type { Pass } from './drawing.js';
import type { Source } from '../../for-adapters.js';
import type { Scene } from 'three';
import type { Camera } from 'three';
import type { Group } from 'three';
