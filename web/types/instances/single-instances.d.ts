/**
 * To call whenever anything else has changed the store's count or capacity, or has disposed of it.
 * @type {(buffer: SingleInstances) => void}
 */
export let noteResize: (buffer: SingleInstances) => void;
/**
 * The part of InstanceBuffer that reads and writes one instance at a time.
 * @template {string} [TAttribute=string]
 * @extends {SpatialQueries<TAttribute | BuiltInColumn>}
 */
export class SingleInstances<TAttribute extends string = string> extends SpatialQueries<BuiltInColumn | TAttribute> {
    /**
     * Appends an instance, and returns its index.
     * @param {number} x
     * @param {number} y
     * @param {number} z
     */
    addInstance(x: number, y: number, z: number, sx?: number, sy?: number, sz?: number, r?: number, g?: number, b?: number, a?: number): number;
    /**
     * @param {number} index
     * @param {object} [out] filled in and returned, to save making an object
     * @returns {Instance}
     */
    getInstance(index: number, out?: object): Instance;
    /**
     * Sets the position only.
     * @param {number} index
     * @param {number} x
     * @param {number} y
     * @param {number} z
     */
    setTransform(index: number, x: number, y: number, z: number): void;
    /**
     * Zero and negative scales are allowed.
     * @param {number} index
     * @param {number} sx
     * @param {number} sy
     * @param {number} sz
     */
    setScale(index: number, sx: number, sy: number, sz: number): void;
    /**
     * Colours are not clamped.
     * @param {number} index
     * @param {number} r
     * @param {number} g
     * @param {number} b
     */
    setColor(index: number, r: number, g: number, b: number, a?: number): void;
    /**
     * Normalises the quaternion. The buffer must have been made with `rotation: true`.
     * @param {number} index
     * @param {number} qx
     * @param {number} qy
     * @param {number} qz
     * @param {number} qw
     */
    setRotation(index: number, qx: number, qy: number, qz: number, qw: number): void;
    /**
     * Sets one of your own fields, with all its values: one after another, or in one array.
     * @template {string} TGiven
     * @param {number} index
     * @param {NameAmong<TAttribute, TGiven>} name
     * @param {...(number | Vector)} values
     */
    setAttribute<TGiven extends string>(index: number, name: NameAmong<TAttribute, TGiven>, ...values: (number | Vector)[]): void;
    /**
     * Sets the position, scale and rotation. A matrix that shears or projects throws.
     * @param {number} index
     * @param {Matrix} matrix
     */
    setMatrix(index: number, matrix: Matrix): void;
    /**
     * @template {Matrix} [T=Float32Array]
     * @param {number} index
     * @param {T} [out] filled in and returned
     * @returns {T}
     */
    getMatrix<T extends Matrix = Float32Array<ArrayBufferLike>>(index: number, out?: T): T;
    /**
     * Keeps the order.
     * @param {number} index
     */
    remove(index: number): void;
    /**
     * In constant time: the last instance takes the place.
     * @param {number} index
     */
    swapRemove(index: number): void;
    /**
     * A number that follows this instance through every removal and reordering.
     * @param {number} index
     */
    idAt(index: number): number;
    /**
     * Where the instance with this id is, or -1 for good once it has gone.
     * @param {number} id
     */
    indexOf(id: number): number;
    /**
     * Draw lists and rays see an instance if their `layerMask` shares a bit with its mask.
     * @param {number} index
     * @param {number} mask 0 to 255
     */
    setLayers(index: number, mask: number): void;
    /** @param {number} index */
    getLayers(index: number): number;
    /**
     * Says which of several meshes an instance is.
     * @param {number} index
     * @param {number} kind 0 to 65535
     */
    setKind(index: number, kind: number): void;
    /** @param {number} index */
    getKind(index: number): number;
    #private;
}
import type { BuiltInColumn } from '../core/layout.js';
import { SpatialQueries } from './spatial-queries.js';
import type { Instance } from './rows.js';
import type { NameAmong } from '../core/layout.js';
import type { Vector } from '../core/check.js';
import type { Matrix } from '../core/check.js';
