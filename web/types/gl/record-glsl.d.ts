/**
 * @param {string} method
 * @param {AttributeInfo[]} attributes
 */
export function checkGlslNames(method: string, attributes: AttributeInfo[]): AttributeInfo[];
/**
 * Records lie end to end, so one may start inside a texel. The code fetches every texel that it
 * may touch into t0, t1 and so on, and shifts their words down until the record starts at `t0.x`.
 * @param {number} stride in bytes
 * @param {AttributeInfo[]} attributes those to read
 */
export function recordGlsl(stride: number, attributes: AttributeInfo[]): string;
import type { AttributeInfo } from '../core/layout.js';
