/**
 * Returns `instances` if it is a live InstanceBuffer, and throws otherwise.
 * @param {string} method
 * @param {InstanceBuffer} instances
 */
export function checkBuffer(method: string, instances: InstanceBuffer): InstanceBuffer<string>;
/**
 * A dense, ordered, growing array of instance records in wasm memory. This class has the calls on
 * many instances at once, and inherits those on one and the queries.
 * @template {string} [TAttribute=string] the names of its attributes; with `string`, any name compiles
 * @extends {SingleInstances<TAttribute>}
 */
export class InstanceBuffer<TAttribute extends string = string> extends SingleInstances<TAttribute> {
    /**
     * The inverse of `toBytes()`. The bytes have no header, so give the layout that they were made with.
     * @template {string} [TAttribute=string]
     * @param {ArrayBufferLike | ArrayBufferView} bytes
     * @param {BufferOptions<TAttribute>} [options]
     * @returns {InstanceBuffer<TAttribute>}
     */
    static fromBytes<TAttribute_1 extends string = string>(bytes: ArrayBufferLike | ArrayBufferView, options?: BufferOptions<TAttribute_1>): InstanceBuffer<TAttribute_1>;
    /**
     * The inverse of `serialize()`. Bytes that are cut, altered, foreign or too new throw.
     * @param {ArrayBufferLike | ArrayBufferView} bytes
     */
    static deserialize(bytes: ArrayBufferLike | ArrayBufferView): InstanceBuffer<string>;
    /** @param {BufferOptions<TAttribute>} [options] */
    constructor(options?: BufferOptions<TAttribute>);
    /**
     * Loads the bytes of `serialize()` in place, so that lists and meshes of this buffer live on. They
     * must have its layout.
     * @param {ArrayBufferLike | ArrayBufferView} bytes
     */
    restore(bytes: ArrayBufferLike | ArrayBufferView): void;
    /** Bytes that describe themselves: the layout, records, layers, kinds and ids. */
    serialize(): Uint8Array<ArrayBuffer>;
    /** A copy of the records, with no header. */
    toBytes(): Uint8Array<ArrayBuffer>;
    /**
     * Appends rows or whole records, and returns the first new index.
     * @param {Rows} rows
     * @param {OriginOptions} [options]
     * @returns {number}
     */
    addInstances(rows: Rows, options?: OriginOptions): number;
    /**
     * Replaces everything with rows or whole records.
     * @param {Rows} rows
     * @param {OriginOptions} [options]
     */
    batchUpdate(rows: Rows, options?: OriginOptions): void;
    /**
     * Appends from packed arrays, and returns the first new index.
     * @param {{[name in TAttribute | BuiltInColumn | BaseKey | RotationKey]?: ArrayLike<number>}} columns by
     *   column name, or by single key such as `x`
     * @param {OriginOptions} [options]
     */
    addColumns(columns: { [name in TAttribute | BuiltInColumn | BaseKey | RotationKey]?: ArrayLike<number>; }, options?: OriginOptions): number;
    /**
     * Writes one field of consecutive instances from a tightly packed array.
     * @template {string} TGiven
     * @param {NameAmong<TAttribute | BuiltInColumn, TGiven>} name as in `drawInfo()`, or `matrix`, `layers` or `kind`
     * @param {ArrayLike<number>} values
     */
    setColumn<TGiven extends string>(name: NameAmong<TAttribute | BuiltInColumn, TGiven>, values: ArrayLike<number>, first?: number): void;
    /**
     * A writable view of records, which are counted as changed. Finish writing before anything else
     * reads this buffer, and call it again for each round of writes.
     * @param {number} [count] by default, all from `first` on
     */
    edit(first?: number, count?: number): Float32Array<ArrayBuffer>;
    /**
     * Drops instances from the end, or appends default ones.
     * @param {number} count
     */
    resize(count: number): void;
    /**
     * Keeps the order.
     * @param {number} first
     * @param {number} count
     */
    removeRange(first: number, count: number): void;
    /**
     * In one pass, keeping the order. The indices may come in any order, and may repeat.
     * @param {ArrayLike<number> | Iterable<number>} indices
     */
    removeMany(indices: ArrayLike<number> | Iterable<number>): void;
    /** Keeps the capacity. */
    clear(): void;
    /** Makes neighbours in space neighbours in memory, which is kinder to caches. Nothing needs it. */
    sortSpatially(): void;
    /** Frees the memory at once. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
export type BufferOptions<TAttribute extends string = string> = {
    /**
     * instances to make room for
     */
    capacity?: number | undefined;
    /**
     * whether records have a quaternion
     */
    rotation?: boolean | undefined;
    /**
     * your own fields
     */
    attributes?: (Record<string, AttributeOptions> & { [name in TAttribute]?: AttributeOptions | undefined; }) | undefined;
};
/**
 * `origin` is subtracted from positions, in double precision
 */
export type OriginOptions = {
    origin?: Vector;
};
import { SingleInstances } from './single-instances.js';
import type { Rows } from './rows.js';
import type { BuiltInColumn } from '../core/layout.js';
import type { BaseKey } from './rows.js';
import type { RotationKey } from './rows.js';
import type { NameAmong } from '../core/layout.js';
import type { AttributeOptions } from '../core/layout.js';
import type { Vector } from '../core/check.js';
