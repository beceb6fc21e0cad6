export function writeRows(floats: Float32Array, texel: number, matrix: Matrix4): void;
/**
 * @param {Float32Array} floats
 * @param {number} texel
 */
export function readRows(floats: Float32Array, texel: number, matrix?: Matrix4): Matrix4;
/** @param {Matrix4} matrix */
export function rowsOf(matrix: Matrix4): Float32Array<ArrayBuffer>;
export function multiplyRows(out: Float32Array, to: number, left: Float32Array, from: number, right: Float32Array, at: number): void;
import { Matrix4 } from 'three';
