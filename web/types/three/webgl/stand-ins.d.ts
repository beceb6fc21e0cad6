/** Whether three.js has set up a vertex array for a stand-in since the last call. */
export function takeNewVertexArray(): boolean;
/** One use that a draw has for a material. */
export class StandInSlot {
    /**
     * @param {Draw} draw
     * @param {Material & {isNodeMaterial?: boolean}} original
     */
    for(draw: Draw, original: Material & {
        isNodeMaterial?: boolean;
    }): any;
    /**
     * For the material that it last stood in for.
     * @param {'depth' | 'distance'} kind
     */
    defaultFor(kind: "depth" | "distance"): Material<import("three").MaterialEventMap>;
    /** @param {WebGLRenderer} renderer */
    shareUniforms(renderer: WebGLRenderer): void;
    dispose(): void;
    #private;
}
import type { Draw } from '../draw.js';
import type { Material } from 'three';
import type { WebGLRenderer } from 'three';
