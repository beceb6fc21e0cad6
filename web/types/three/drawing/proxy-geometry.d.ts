/**
 * A geometry that shares another's vertex data, but has these attributes.
 * @param {BufferGeometry} geometry
 * @param {[string, any][]} attributes
 */
export function withAttributes(geometry: BufferGeometry, attributes: [string, any][]): BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap> & {
    name: string;
    index: import("three").BufferAttribute<import("three").BufferAttributeEventMap> | null;
    morphAttributes: {
        position?: Array<import("three").BufferAttribute | import("three").InterleavedBufferAttribute> | undefined;
        normal?: Array<import("three").BufferAttribute | import("three").InterleavedBufferAttribute> | undefined;
        color?: Array<import("three").BufferAttribute | import("three").InterleavedBufferAttribute> | undefined;
    };
    morphTargetsRelative: boolean;
    userData: Record<string, any>;
    attributes: {
        [k: string]: any;
    };
    groups: import("three").GeometryGroup[];
    drawRange: {
        start: number;
        count: number;
    };
    boundingBox: import("three").Box3 | null;
};
/** What a renderer gets in place of one of the caller's geometries, which it then never touches. */
export class ProxyGeometry {
    /** @param {GeometryWatcher} watcher */
    constructor(watcher: GeometryWatcher);
    geometry: BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>;
    /**
     * The caller's instanced attributes, which a shader reads by the instance's index.
     * @type {AttributeTable | undefined}
     */
    instancedAttributes: AttributeTable | undefined;
    /** Differs whenever the set of attributes does. */
    layoutRevision: number;
    watcher: GeometryWatcher;
    /** Catches up with the watcher. */
    follow(): this;
    dispose(): void;
    #private;
}
/** @type {Shared<GeometryWatcher, ProxyGeometry>} */
export const proxyGeometries: Shared<GeometryWatcher, ProxyGeometry>;
import { BufferGeometry } from 'three';
import { AttributeTable } from './attribute-table.js';
import type { GeometryWatcher } from './geometry-watcher.js';
import { Shared } from './shared.js';
