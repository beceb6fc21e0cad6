export const IDLE: number;
export const TESTED_LAYERS: number;
export const ASKED_TYPE: number;
export const ASKED_CULLING: number;
export const IN_VIEW: number;
/** An object's `layers`, which also keep how far a walk has come with that object. */
export class RenderWalk extends Layers {
    /** Holds the mask. The caller may put another in its place, and share that among objects. */
    plain: Layers;
    step: number;
    /** @type {Pass} */
    pass: Pass;
    /**
     * Takes a step, if the walk has come just so far. Returns whether it had.
     * @param {number} from
     */
    advance(from: number): boolean;
}
import { Layers } from 'three';
import type { Pass } from '../drawing/drawing.js';
