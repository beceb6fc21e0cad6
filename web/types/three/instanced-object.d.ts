/**
 * Throws unless it and its buffer are alive.
 * @param {InstancedObject} object
 * @param {string} member
 */
export function checkAlive(object: InstancedObject, member: string): Drawing;
/**
 * The class that an entry exports. A user's subclass of it may take other arguments.
 * @param {object} object
 * @returns {any}
 */
export function entryClassOf(object: object): any;
/** @import { Box3, BufferGeometry, Camera, Color, InstancedBufferAttribute, Intersection } from 'three' */
/** @import { Light, Material, Matrix4, Raycaster } from 'three' */
/** @import { InstanceBuffer, Occluders } from '../index.js' */
/** @import { CheckedSettings, ListSettings } from '../instances/for-adapters.js' */
/** @import { Part } from './part.js' */
/**
 * @typedef {object} Description
 * @property {string} name of the class
 * @property {InstanceBuffer} instances
 * @property {CheckedSettings} settings
 * @property {number} margin
 * @property {Occluders | null} occluders
 * @property {(owner: any) => Part[]} makeParts
 */
/** @type {(object: InstancedObject) => Drawing} */
export let drawingOf: (object: InstancedObject) => Drawing;
export class InstancedObject extends SceneObject {
    /**
     * @param {BufferGeometry | undefined} geometry
     * @param {Material | Material[] | undefined} material
     * @param {Description} description
     */
    constructor(geometry: BufferGeometry | undefined, material: Material | Material[] | undefined, { makeParts, ...description }: Description);
    /** @readonly */
    readonly isInstancedMesh: true;
    set instances(instances: InstanceBuffer);
    /** The buffer that it draws. */
    get instances(): InstanceBuffer;
    set autoUpdate(value: boolean);
    /** Whether it culls for whichever camera is drawing. If not, only `update` culls. */
    get autoUpdate(): boolean;
    set margin(margin: number);
    /** Widens the mesh's box, in its own units, for shaders that move vertices. */
    get margin(): number;
    set occluders(occluders: Occluders | null);
    /** What hides instances from cameras, but not from lights. They are in world space. */
    get occluders(): Occluders | null;
    set maxDistance(value: number);
    get maxDistance(): number;
    set minSize(value: number);
    get minSize(): number;
    set hysteresis(value: number);
    get hysteresis(): number;
    set sort(value: "none" | "any" | "front-to-back" | "back-to-front");
    get sort(): "none" | "any" | "front-to-back" | "back-to-front";
    set layerMask(value: number);
    get layerMask(): number;
    /**
     * @param {number} index
     * @param {Matrix4} matrix
     */
    setMatrixAt(index: number, matrix: Matrix4): this;
    /**
     * @param {number} index
     * @param {Matrix4} matrix
     */
    getMatrixAt(index: number, matrix: Matrix4): Matrix4;
    /**
     * Keeps the instance's alpha.
     * @param {number} index
     * @param {Color} color
     */
    setColorAt(index: number, color: Color): this;
    /**
     * @param {number} index
     * @param {Color} color
     */
    getColorAt(index: number, color: Color): Color;
    set instanceMatrix(attribute: InstancedBufferAttribute);
    /** @returns {InstancedBufferAttribute} */
    get instanceMatrix(): InstancedBufferAttribute;
    set instanceColor(attribute: InstancedBufferAttribute);
    /** @returns {InstancedBufferAttribute} */
    get instanceColor(): InstancedBufferAttribute;
    set boundingBox(_: Box3);
    /**
     * Around all instances. It is always up to date, so writing it and computing it do nothing.
     * @returns {Box3}
     */
    get boundingBox(): Box3;
    set boundingSphere(_: Sphere);
    /** @returns {Sphere} */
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
     * As Object3D's, and from another of its kind also the settings. It keeps its own buffer and looks.
     * @param {Object3D} source
     */
    copy(source: Object3D, recursive?: boolean): this;
    [Symbol.dispose](): void;
    #private;
}
export type Description = {
    /**
     * of the class
     */
    name: string;
    instances: InstanceBuffer;
    settings: CheckedSettings;
    margin: number;
    occluders: Occluders | null;
    makeParts: (owner: any) => Part[];
};
import { Drawing } from './drawing.js';
import { SceneObject } from './scene-object.js';
import type { InstanceBuffer } from '../index.js';
import type { Occluders } from '../index.js';
import type { Matrix4 } from 'three';
import type { Color } from 'three';
import type { InstancedBufferAttribute } from 'three';
import type { Box3 } from 'three';
import { Sphere } from 'three';
import type { Camera } from 'three';
import type { Light } from 'three';
import { Object3D } from 'three';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { CheckedSettings } from '../instances/for-adapters.js';
import type { Part } from './part.js';
