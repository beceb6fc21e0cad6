/** The caller's geometry for one level of detail, with instance attributes added. */
export class LevelGeometry {
    /**
     * @param {BufferGeometry} original
     * @param {number} level
     */
    constructor(original: BufferGeometry, level: number);
    geometry: InstancedBufferGeometry;
    /** Around the vertices, and the caller's `boundingBox` if there is one. */
    box: Box3;
    /** Takes over what the caller has changed. */
    follow(): void;
    /**
     * three.js uploads a geometry's attributes before it says which view it is drawing. So every
     * list's buffer is listed, under a name that no shader has.
     * @param {ListAttributes[]} lists
     */
    registerLists(lists: ListAttributes[]): void;
    /**
     * Makes the next draw show this list's instances.
     * @param {ListAttributes} list
     */
    select(list: ListAttributes): void;
    #private;
}
import { InstancedBufferGeometry } from 'three';
import { Box3 } from 'three';
import type { ListAttributes } from './list-attributes.js';
import type { BufferGeometry } from 'three';
