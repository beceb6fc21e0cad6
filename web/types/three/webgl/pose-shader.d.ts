/**
 * @param {string} source of a vertex shader
 * @param {PoseTraits} traits
 * @param {string} animation the instance's clip, time offset and speed
 * @returns {{source: string, declarations: string, statements: string}} the last define `ibPart`
 */
export function addPose(source: string, { isBaked, skinned, morphed }: PoseTraits, animation: string): {
    source: string;
    declarations: string;
    statements: string;
};
import type { PoseTraits } from '../pose.js';
