/**
 * Also brings both objects' world matrices up to date.
 * @param {string} method
 * @param {Object3D} object
 * @param {Camera} camera
 */
export function checkCamera(method: string, object: Object3D, camera: Camera): void;
/**
 * Throws unless it and what it draws are alive.
 * @param {SceneObject} object
 * @param {string} member
 */
export function checkAlive(object: SceneObject, member: string): Drawing;
/**
 * The class that an entry exports. A user's subclass of it may take other arguments.
 * @param {object} object
 * @returns {any}
 */
export function entryClassOf(object: object): any;
/** @import { BufferGeometry, Camera, Intersection, Layers, Light, Material, Matrix4, Raycaster } from 'three' */
/** @import { Occluders } from '../../index.js' */
/** @import { Viewpoint } from '../culling/cull-cache.js' */
/** @import { Draw } from '../drawing/draw.js' */
/** @import { Content } from '../drawing/drawing.js' */
/** The key under which each entry's classes name the draw for their renderer. */
export const DRAW_CLASS: unique symbol;
/** @type {(object: SceneObject) => Drawing} */
export let drawingOf: (object: SceneObject) => Drawing;
export class SceneObject extends Mesh<BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap> {
    /**
     * @param {BufferGeometry | undefined} geometry
     * @param {Material | Material[] | undefined} material
     * @param {{name: string, occluders: Occluders | null, makeContent: (owner: any) => Content}} description
     */
    constructor(geometry: BufferGeometry | undefined, material: Material | Material[] | undefined, { name, occluders, makeContent }: {
        name: string;
        occluders: Occluders | null;
        makeContent: (owner: any) => Content;
    });
    /** @readonly */
    readonly isInstancedMesh: true;
    /** @returns {undefined} */
    // @ts-ignore
    get isSprite(): undefined;
    /** @param {{intersectsObject(object: any): boolean}} frustum */
    intersectsFrustum(frustum: {
        intersectsObject(object: any): boolean;
    }): boolean;
    /** Always null. */
    // @ts-ignore
    get morphTexture(): null;
    // @ts-ignore
    get isBatchedMesh(): boolean;
    /** @param {(object: Object3D) => unknown} callback */
    traverse(callback: (object: Object3D) => unknown): void;
    // @ts-ignore
    set autoUpdate(value: boolean);
    /** Whether it culls for whichever camera is drawing. If not, only `update` culls. */
    // @ts-ignore
    get autoUpdate(): boolean;
    // @ts-ignore
    set margin(margin: number);
    /** Widens each mesh's box, for shaders that move vertices: in its own units, or a grid's. */
    // @ts-ignore
    get margin(): number;
    // @ts-ignore
    set occluders(occluders: Occluders | null);
    /** What hides instances from cameras, but not from lights. They are in world space. */
    // @ts-ignore
    get occluders(): Occluders | null;
    // @ts-ignore
    set boundingBox(_: Box3);
    /**
     * Around all that it draws. It is always up to date, so writing it and computing it do nothing.
     * @returns {Box3}
     */
    // @ts-ignore
    get boundingBox(): Box3;
    // @ts-ignore
    set boundingSphere(_: Sphere);
    /** @returns {Sphere} */
    // @ts-ignore
    get boundingSphere(): Sphere;
    computeBoundingBox(): void;
    computeBoundingSphere(): void;
    /**
     * Culls now. Only with `autoUpdate = false` does anything need it.
     * @param {Camera} camera
     * @param {Light[]} [lights] those whose shadows off-screen instances must still cast
     */
    update(camera: Camera, lights?: Light[]): void;
    /**
     * As Object3D's, and from another of its kind also the settings. It keeps its own content and looks.
     * @param {Object3D} source
     */
    copy(source: Object3D, recursive?: boolean): this;
    [Symbol.dispose](): void;
    #private;
}
import { Object3D } from 'three';
import type { Camera } from 'three';
import { Drawing } from '../drawing/drawing.js';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import { Mesh } from 'three';
import type { Occluders } from '../../index.js';
import { Box3 } from 'three';
import { Sphere } from 'three';
import type { Light } from 'three';
import type { Content } from '../drawing/drawing.js';
