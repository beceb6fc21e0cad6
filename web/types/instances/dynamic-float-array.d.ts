/** A packed array of fixed-size elements, which keep their identity as it is packed and sorted. */
export class DynamicFloatArray {
    /** @param {number} stride in floats */
    constructor(stride: number, initialElementCount?: number);
    /**
     * Which float of an element `sort()` compares.
     * @type {number | null}
     */
    compareValueOffset: number | null;
    sortingAscending: boolean;
    /** A view of the whole capacity. Read it afresh after allocating or sorting. */
    get buffer(): Float32Array<ArrayBuffer>;
    get stride(): number;
    get totalElementCount(): number;
    get usedElementCount(): number;
    get freeElementCount(): number;
    /**
     * An element whose floats are zero.
     * @returns {FloatArrayElement}
     */
    allocElement(): FloatArrayElement;
    /**
     * Leaves a hole, and moves nothing.
     * @param {FloatArrayElement} element
     */
    freeElement(element: FloatArrayElement): void;
    /** Fills the holes, moving at most one element for each, and returns a view of those in use. */
    pack(): Float32Array<ArrayBuffer>;
    /** Packs, then sorts stably by the float at `compareValueOffset`, with NaN last. */
    sort(): boolean;
    /** Frees the memory at once. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
export type FloatArrayElement = {
    readonly offset: number;
};
