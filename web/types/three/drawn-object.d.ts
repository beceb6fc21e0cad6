/**
 * Throws unless it and what it draws are alive.
 * @template {Drawing} D
 * @param {DrawnObject<D>} object
 * @param {string} member
 */
export function checkAlive<D extends Drawing>(object: DrawnObject<D>, member: string): D;
/**
 * The class that an entry exports. A user's subclass of it may take other arguments.
 * @param {object} object
 * @returns {any}
 */
export function entryClassOf(object: object): any;
/** @import { Box3, BufferGeometry, Camera, Intersection, Light, Material, Matrix4, Raycaster } from 'three' */
/** @import { DrawClass, Drawing } from './drawing.js' */
/** @type {<D extends Drawing>(object: DrawnObject<D>) => D} */
export let drawingOf: <D extends Drawing>(object: DrawnObject<D>) => D;
/** @template {Drawing} D */
export class DrawnObject<D extends Drawing> extends SceneObject {
    /**
     * @param {BufferGeometry | undefined} geometry
     * @param {Material | Material[] | undefined} material
     * @param {(owner: any, DrawClass: DrawClass) => D} makeDrawing
     */
    constructor(geometry: BufferGeometry | undefined, material: Material | Material[] | undefined, makeDrawing: (owner: any, DrawClass: DrawClass) => D);
    /** @readonly */
    readonly isInstancedMesh: true;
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
    set occluders(occluders: import("../index.js").Occluders | null);
    /** What hides instances from cameras, but not from lights. They are in world space. */
    // @ts-ignore
    get occluders(): import("../index.js").Occluders | null;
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
import type { Drawing } from './drawing.js';
import { SceneObject } from './scene-object.js';
import type { Box3 } from 'three';
import { Sphere } from 'three';
import type { Camera } from 'three';
import type { Light } from 'three';
import { Object3D } from 'three';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { DrawClass } from './drawing.js';
