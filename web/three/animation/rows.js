/** Matrices as shaders read them: the top three rows, which are three texels or twelve floats. */
import { Matrix4 } from 'three';

/** @type {(floats: Float32Array, texel: number, matrix: Matrix4) => void} */
export function writeRows(floats, texel, { elements }) {
  for (let k = 0; k < 12; k++) floats[4 * texel + k] = elements[4 * (k % 4) + (k >> 2)];
}

/**
 * @param {Float32Array} floats
 * @param {number} texel
 */
export function readRows(floats, texel, matrix = new Matrix4()) {
  matrix.identity();
  for (let k = 0; k < 12; k++) matrix.elements[4 * (k % 4) + (k >> 2)] = floats[4 * texel + k];
  return matrix;
}

/** @param {Matrix4} matrix */
export function rowsOf(matrix) {
  const rows = new Float32Array(12);
  writeRows(rows, 0, matrix);
  return rows;
}
