/** Whether three.js has set up a vertex array for a proxy since the last call. */
export function takeNewVertexArray(): boolean;
/** One use that a draw has for a material: for cameras, say, or for a point light's shadow. */
export class ProxySlot {
    /** @type {Proxies | undefined} those of the material that it was last asked about */
    proxies: Proxies | undefined;
    /** @param {Material} original */
    proxiesOf(original: Material): Proxies;
    /**
     * @param {WebglDraw} draw
     * @param {Material & {isNodeMaterial?: boolean}} original
     * @returns {Material}
     */
    proxyOf(draw: WebglDraw, original: Material & {
        isNodeMaterial?: boolean;
    }): Material;
    dispose(): void;
    #private;
}
/** The proxies for one of the caller's materials, which all our objects share. */
declare class Proxies {
    /** @param {Material} original */
    constructor(original: Material);
    /** @type {WeakRef<WebGLRenderer> | undefined} the last to compile any of them */
    compiledBy: WeakRef<WebGLRenderer> | undefined;
    /** @param {WebglDraw} draw */
    for(draw: WebglDraw): Material<import("three").MaterialEventMap>;
    /**
     * What casts the original's shadows. three.js copies its maps and sides into that, so each has its
     * own.
     * @param {'depth' | 'distance'} kind
     */
    shadowMaterial(kind: "depth" | "distance"): Material<import("three").MaterialEventMap>;
    /**
     * Callers keep the uniforms from the latest `onBeforeCompile`, and three.js then uses those for
     * every program of the material. This does likewise if a plain mesh has compiled it since.
     * @param {WebGLRenderer} renderer
     */
    shareUniforms(renderer: WebGLRenderer): void;
    dispose(): void;
    #private;
}
import { Material } from 'three';
import type { WebglDraw } from './draw.js';
import type { WebGLRenderer } from 'three';
export {};
