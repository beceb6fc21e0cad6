/** Follows one of the caller's geometries, on which three.js then never writes or listens. */
export class DrawGeometry {
    /** @param {BufferGeometry} original */
    constructor(original: BufferGeometry);
    geometry: BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
    /** Around the vertices with their morph targets, and the caller's `boundingBox` if there is one. */
    box: Box3;
    /**
     * Its instanced attributes.
     * @type {AttributeTable | undefined}
     */
    table: AttributeTable | undefined;
    /** Rises when the box or the set of attributes changes. */
    revision: number;
    original: BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
    /** Takes over what the caller has changed. It runs for every pass, and so makes no garbage. */
    follow(): void;
    dispose(): void;
    #private;
}
/** @type {Shared<BufferGeometry, DrawGeometry>} */
export const drawGeometries: Shared<BufferGeometry, DrawGeometry>;
import { BufferGeometry } from 'three';
import { Box3 } from 'three';
import { AttributeTable } from './attribute-table.js';
import { Shared } from './shared.js';
