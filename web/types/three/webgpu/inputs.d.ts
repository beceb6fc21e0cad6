/**
 * @param {(Texture | undefined)[]} given by the constants above
 * @param {Pose | undefined} pose
 * @param {number} time
 */
export function setInputs(given: (Texture | undefined)[], pose: Pose | undefined, time: number): void;
/**
 * The fields of one record, by name. A record may start up to three words into a texel. So this fetches
 * enough texels for that, and then shifts their words down by two and by one, as the start's low bits say.
 * @param {number} input
 * @param {RecordLayout} layout
 * @param {TslNode} index
 * @returns {Map<string, TslNode>}
 */
export function readRecord(input: number, { stride, attributes }: RecordLayout, index: TslNode): Map<string, TslNode>;
export const RECORDS: number;
export const TABLE: number;
export const POSES: number;
export const MORPHS: number;
export const partMatrix: any;
export const poseLayout: any;
export const poseTime: any;
/**
 * Of a texture that holds only texels of four floats.
 * @type {(input: number, texel: TslNode) => TslNode}
 */
export const floatsAt: (input: number, texel: TslNode) => TslNode;
import type { Texture } from 'three';
import type { Pose } from '../pose.js';
import type { RecordLayout } from '../draw.js';
import type { TslNode } from './tsl.js';
