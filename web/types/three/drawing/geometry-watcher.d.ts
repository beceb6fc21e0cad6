/** @type {(attribute: any) => number} */
export const versionOf: (attribute: any) => number;
/** Notices changes to one of the caller's geometries, and keeps its box. It never writes to it. */
export class GeometryWatcher {
    /**
     * All who draw a geometry share one watcher.
     * @param {BufferGeometry} geometry
     */
    static of(geometry: BufferGeometry): GeometryWatcher;
    /** @param {BufferGeometry} geometry */
    constructor(geometry: BufferGeometry);
    /** Rises with any change that shows. */
    revision: number;
    /** Rises when an attribute is added, removed or replaced. */
    layoutRevision: number;
    /**
     * Around the vertices with their morph targets, and the caller's `boundingBox` if there is one.
     * It is replaced, never changed.
     */
    box: Box3;
    geometry: BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
    /** Looks for changes, and returns the revision. It runs for every frame, and so makes no garbage. */
    follow(): number;
    #private;
}
import { Box3 } from 'three';
import { BufferGeometry } from 'three';
