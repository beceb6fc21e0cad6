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

/**
 * Writes `left` times `right`. Places are in floats, and the product may overwrite either factor.
 * @type {(out: Float32Array, to: number, left: Float32Array, from: number, right: Float32Array, at: number) => void}
 */
export function multiplyRows(out, to, left, from, right, at) {
  // prettier-ignore
  const xx = right[at], xy = right[at + 1], xz = right[at + 2], xw = right[at + 3],
    yx = right[at + 4], yy = right[at + 5], yz = right[at + 6], yw = right[at + 7],
    zx = right[at + 8], zy = right[at + 9], zz = right[at + 10], zw = right[at + 11];
  for (const end = to + 12; to < end; to += 4, from += 4) {
    // prettier-ignore
    const x = left[from], y = left[from + 1], z = left[from + 2], w = left[from + 3];
    out[to] = x * xx + y * yx + z * zx;
    out[to + 1] = x * xy + y * yy + z * zy;
    out[to + 2] = x * xz + y * yz + z * zz;
    out[to + 3] = x * xw + y * yw + z * zw + w;
  }
}
