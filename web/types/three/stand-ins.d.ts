/**
 * Materials to draw in place of the caller's. Each inherits from its original, so it follows every
 * later change, while what three.js writes and compiles stays on the stand-in.
 */
export class StandIns {
    /** @param {boolean} rotated */
    constructor(rotated: boolean);
    set mirrored(mirrored: boolean);
    get mirrored(): boolean;
    /** @param {Material} material an original, or a stand-in for one */
    for(material: Material): Material<import("three").MaterialEventMap>;
    dispose(): void;
    #private;
}
import { Material } from 'three';
