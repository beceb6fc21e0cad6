/**
 * A box in the model, around wherever a joint takes a box of its own. Going up the joints, what has been
 * reached is kept as a box and a radius around it, since the box of a ball would grow at every turn.
 * The length of the chain so far is a second bound, and the tighter one along a limb that swings widely.
 * @param {Bake} bake
 * @param {number} joint
 * @param {Box3} box which is changed, and returned
 */
export function reachOf(bake: Bake, joint: number, box: Box3): Box3;
/**
 * All that a joint does in any frame. A blend stays within it.
 */
export type Range = {
    positions: Box3;
    /**
     * the length of the longest position
     */
    furthest: number;
    scales: Box3;
    /**
     * its mean rotation
     */
    turn: Matrix4;
    /**
     * how far its rotations move a point at distance 1 from where `turn` puts it
     */
    swing: number;
};
import type { Bake } from './bake.js';
import { Box3 } from 'three';
import { Matrix4 } from 'three';
