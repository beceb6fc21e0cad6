export class InstanceArrays {
    /**
     * @param {string} name of the class
     * @param {InstanceBuffer} instances
     */
    constructor(name: string, instances: InstanceBuffer);
    // @ts-ignore
    get capacity(): number;
    /** @param {'instanceMatrix' | 'instanceColor'} name */
    attribute(name: "instanceMatrix" | "instanceColor"): any;
    /**
     * @param {'instanceMatrix' | 'instanceColor'} name
     * @param {any} attribute
     */
    assign(name: "instanceMatrix" | "instanceColor", attribute: any): void;
    /**
     * Takes over what a source has beyond its count, and follows the attributes that have moved from its
     * geometry into the buffer.
     * @param {import('three').InstancedMesh} source
     * @param {[string, any][]} moved
     * @param {import('three').BufferGeometry} geometry the new mesh's
     */
    continueFrom(source: import("three").InstancedMesh, moved: [string, any][], geometry: import("three").BufferGeometry): void;
    /** Writes back the changes to attributes of the caller's. */
    followAssigned(): void;
    /**
     * Moves spare instances into the buffer, until it has so many.
     * @param {number} count
     */
    grow(count: number): void;
    /**
     * @param {number} index
     * @param {Matrix4} matrix
     */
    setMatrix(index: number, matrix: Matrix4): void;
    /**
     * @param {number} index
     * @param {any} color a Color, which keeps the alpha; or a Vector4, which has one
     */
    setColor(index: number, color: any): void;
    /**
     * The array that has an instance's latest values, if the buffer may not.
     * @param {'instanceMatrix' | 'instanceColor'} name
     * @param {number} index
     * @returns {Values | undefined}
     */
    arrayWith(name: "instanceMatrix" | "instanceColor", index: number): Values | undefined;
    #private;
}
export type UpdateRange = {
    start: number;
    count: number;
};
import { Matrix4 } from 'three';
import type { Values } from './attribute-link.js';
import type { InstanceBuffer } from '../../index.js';
