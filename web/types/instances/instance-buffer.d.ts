/**
 * Returns `instances` if it is a live InstanceBuffer, and throws otherwise.
 * @param {string} method
 * @param {InstanceBuffer} instances
 */
export function checkBuffer(method: string, instances: InstanceBuffer): InstanceBuffer;
/** A dense, ordered, growing array of instance records in wasm memory. */
export class InstanceBuffer extends StoreSource {
    /**
     * The inverse of `toBytes()`. The bytes have no header, so give the layout that they were made with.
     * @param {ArrayBufferLike | ArrayBufferView} bytes
     * @param {BufferOptions} [options]
     */
    static fromBytes(bytes: ArrayBufferLike | ArrayBufferView, options?: BufferOptions): InstanceBuffer;
    /** @param {BufferOptions} [options] */
    constructor(options?: BufferOptions);
    /**
     * Appends an instance, and returns its index.
     * @param {number} x
     * @param {number} y
     * @param {number} z
     */
    addInstance(x: number, y: number, z: number, sx?: number, sy?: number, sz?: number, r?: number, g?: number, b?: number, a?: number): number;
    /**
     * Appends rows or whole records, and returns the first new index.
     * @param {Rows} rows
     */
    addInstances(rows: Rows): number;
    /**
     * Replaces everything with rows or whole records.
     * @param {Rows} rows
     */
    batchUpdate(rows: Rows): void;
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
     * Sets one of your own fields, with all its values.
     * @param {number} index
     * @param {string} name
     * @param {...number} values
     */
    setAttribute(index: number, name: string, ...values: number[]): void;
    /**
     * Writes one field of consecutive instances from a tightly packed array.
     * @param {string} name as in `drawInfo()`
     * @param {ArrayLike<number>} values
     */
    setColumn(name: string, values: ArrayLike<number>, first?: number): void;
    /**
     * A writable view of records, which are counted as changed. Finish writing before anything else
     * reads this buffer, and call it again for each round of writes.
     * @param {number} [count] by default, all from `first` on
     */
    edit(first?: number, count?: number): Float32Array<ArrayBuffer>;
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
     * In one pass, keeping the order. The indices may come in any order, and may repeat.
     * @param {ArrayLike<number> | Iterable<number>} indices
     */
    removeMany(indices: ArrayLike<number> | Iterable<number>): void;
    /** Keeps the capacity. */
    clear(): void;
    /** A copy of the records, with no header. */
    toBytes(): Uint8Array<ArrayBuffer>;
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
    /** Makes neighbours in space neighbours in memory, which is kinder to caches. Nothing needs it. */
    sortSpatially(): void;
    /**
     * The smallest box around every instance's mesh box, or null if there is none.
     * @param {Box} meshBounds
     */
    bounds(meshBounds: Box): {
        min: number[];
        max: number[];
    } | null;
    /**
     * The nearest oriented mesh box that the ray meets. The distance is in world units.
     * @param {ArrayLike<number>} origin
     * @param {ArrayLike<number>} direction
     * @param {Box} meshBounds
     * @param {RayOptions} [options]
     */
    raycast(origin: ArrayLike<number>, direction: ArrayLike<number>, meshBounds: Box, options?: RayOptions): {
        index: number;
        distance: number;
    } | null;
    /** Frees the memory at once. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
export type BufferOptions = {
    /**
     * instances to make room for
     */
    capacity?: number | undefined;
    /**
     * whether records have a quaternion
     */
    rotation?: boolean | undefined;
    /**
     * the size of each of your own fields, 1 to 4
     */
    attributes?: Record<string, number> | undefined;
};
import { StoreSource } from '../core/source.js';
import type { Rows } from './rows.js';
import type { Instance } from './rows.js';
import type { Box } from '../core/check.js';
import type { RayOptions } from './spatial-queries.js';
