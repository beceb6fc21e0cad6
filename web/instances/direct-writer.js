/**
 * Writes matrices and colours straight into a buffer's records, and reads matrices back, for adapters whose callers make one
 * call for each instance in every frame. A call into wasm would cost more than the work.
 */
import { checkIndex } from '../base/check.js';
import { heap as HEAP } from '../core/core.js';
import { storeOf } from '../core/source.js';
import {
  COLOR as COLOR_AT,
  ROTATION as ROTATION_AT,
  SCALE as SCALE_AT,
} from '../generated/boundary.js';
import { decompose, place } from './matrices.js';

/** @import { Matrix } from '../base/check.js' */
/** @import { InstanceBuffer } from './instance-buffer.js' */

// V8 folds this module's own constants into the code, but not imported ones.
const heap = HEAP;
const COLOR = COLOR_AT;
const ROTATION = ROTATION_AT;
const SCALE = SCALE_AT;
const { fround } = Math;

/** The square of how far from square two axes may be. It is a little stricter than the core. */
const MOST_SKEW_SQUARED = 9e-11;

export class DirectWriter {
  #store;
  #rotated;

  /** @param {InstanceBuffer} instances */
  constructor(instances) {
    this.#store = storeOf(instances);
    this.#rotated = this.#store.layout.rotated;
  }

  /** @param {number} index */
  #has(index) {
    return index >>> 0 === index && this.#store.lifetime.alive && index < this.#store.count;
  }

  /**
   * Decomposes an ordinary matrix as the core does. For any other, or a bad index, it writes nothing
   * and returns false, and `setAnyMatrix` then knows what to do.
   * @param {number} index
   * @param {ArrayLike<number>} m
   * @param {number} o where the matrix starts
   */
  setMatrix(index, m, o) {
    // prettier-ignore
    let xx = m[o], xy = m[o + 1], xz = m[o + 2],
      yx = m[o + 4], yy = m[o + 5], yz = m[o + 6],
      zx = m[o + 8], zy = m[o + 9], zz = m[o + 10];
    // prettier-ignore
    const x = m[o + 12], y = m[o + 13], z = m[o + 14];
    const x2 = xx * xx + xy * xy + xz * xz;
    const y2 = yx * yx + yy * yy + yz * yz;
    const z2 = zx * zx + zy * zy + zz * zz;
    const affine = m[o + 3] === 0 && m[o + 7] === 0 && m[o + 11] === 0 && m[o + 15] === 1;
    if (!(affine && x2 + y2 + z2 + x * x + y * y + z * z < 1e60 && this.#has(index))) return false;

    // A matrix that only scales keeps its signs, and needs no rotation.
    // prettier-ignore
    let sx = xx, sy = yy, sz = zz, qx = 0, qy = 0, qz = 0, qw = 1, shrink = 1;
    if (xy !== 0 || xz !== 0 || yx !== 0 || yz !== 0 || zx !== 0 || zy !== 0) {
      const xDotY = xx * yx + xy * yy + xz * yz;
      const yDotZ = yx * zx + yy * zy + yz * zz;
      const zDotX = zx * xx + zy * xy + zz * xz;
      const skew = xDotY * xDotY * z2 + yDotZ * yDotZ * x2 + zDotX * zDotX * y2;
      if (!(this.#rotated && skew < MOST_SKEW_SQUARED * x2 * y2 * z2)) return false;

      // No rotation mirrors, so that goes into the scale along x.
      const volume = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx);
      // Most instances are not scaled, and these roots are a third of the work.
      const unit = Math.abs(x2 - 1) + Math.abs(y2 - 1) + Math.abs(z2 - 1) < 1e-9 && volume > 0;
      // prettier-ignore
      if (unit) sx = sy = sz = 1;
      else {
        sx = volume < 0 ? -Math.sqrt(x2) : Math.sqrt(x2); sy = Math.sqrt(y2); sz = Math.sqrt(z2);
        const all = 1 / (sx * sy * sz), a = all * sy * sz, b = all * sx * sz, c = all * sx * sy;
        xx *= a; xy *= a; xz *= a;
        yx *= b; yy *= b; yz *= b;
        zx *= c; zy *= c; zz *= c;
      }
      // The quaternion times four of one of its own parts, which must not be tiny. The first serves
      // nine turns in ten, so that the branch is seldom mispredicted.
      // prettier-ignore
      if (1 + xx + yy + zz > 0.03) { qx = yz - zy; qy = zx - xz; qz = xy - yx; qw = 1 + xx + yy + zz; }
      else if (1 - xx - yy + zz > 0.9) { qx = zx + xz; qy = yz + zy; qz = 1 - xx - yy + zz; qw = xy - yx; }
      else if (1 - xx + yy - zz > 0.9) { qx = xy + yx; qy = 1 - xx + yy - zz; qz = yz + zy; qw = zx - xz; }
      else { qx = 1 + xx - yy - zz; qy = xy + yx; qz = zx + xz; qw = yz - zy; }
      shrink = 1 / Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
    }

    const store = this.#store;
    if (sx >= 0 && sy >= 0 && sz >= 0) store.touchMovedPlainly(index);
    else store.touchMoved(index);
    const at = store.start + index * store.stride;
    const { f32 } = heap;
    f32[at + SCALE + 2] = sz;
    f32[at + SCALE + 1] = sy;
    f32[at + SCALE] = sx;
    f32[at + 2] = z;
    f32[at + 1] = y;
    f32[at] = x;
    if (!this.#rotated) return true;
    f32[at + ROTATION + 3] = qw * shrink;
    f32[at + ROTATION + 2] = qz * shrink;
    f32[at + ROTATION + 1] = qy * shrink;
    f32[at + ROTATION] = qx * shrink;
    return true;
  }

  /**
   * Composes a record's matrix as the core does. False, having written nothing, for a bad index.
   * @param {number} index
   * @param {number[]} m
   */
  getMatrix(index, m) {
    if (!this.#has(index)) return false;
    const { f32 } = heap;
    const at = this.#store.start + index * this.#store.stride;
    // prettier-ignore
    let x = 0, y = 0, z = 0, w = 1;
    if (this.#rotated) {
      x = f32[at + ROTATION];
      y = f32[at + ROTATION + 1];
      z = f32[at + ROTATION + 2];
      w = f32[at + ROTATION + 3];
    }
    const k = 2 / (x * x + y * y + z * z + w * w);
    // prettier-ignore
    const sx = f32[at + SCALE], sy = f32[at + SCALE + 1], sz = f32[at + SCALE + 2];
    m[0] = fround((1 - k * (y * y + z * z)) * sx);
    m[1] = fround(k * (x * y + z * w) * sx);
    m[2] = fround(k * (x * z - y * w) * sx);
    m[4] = fround(k * (x * y - z * w) * sy);
    m[5] = fround((1 - k * (x * x + z * z)) * sy);
    m[6] = fround(k * (y * z + x * w) * sy);
    m[8] = fround(k * (x * z + y * w) * sz);
    m[9] = fround(k * (y * z - x * w) * sz);
    m[10] = fround((1 - k * (x * x + y * y)) * sz);
    m[12] = f32[at];
    m[13] = f32[at + 1];
    m[14] = f32[at + 2];
    m[3] = m[7] = m[11] = 0;
    m[15] = 1;
    return true;
  }

  /**
   * As `InstanceBuffer.setMatrix`, but its errors name the adapter's call.
   * @param {string} method
   * @param {number} index
   * @param {Matrix} matrix
   */
  setAnyMatrix(method, index, matrix) {
    const store = this.#store;
    const placement = decompose(method, matrix, this.#rotated);
    checkIndex(method, 'index', index, store.checked(method).count);
    store.touchMoved(index);
    place(placement, heap.f32, store.start + index * store.stride, this.#rotated);
  }

  /**
   * Takes the translations of some matrices, for as long as nothing else in them differs from `known`,
   * which it brings up to date. Returns the first index that it has not dealt with.
   * @param {Float32Array} matrices aligned to 8 bytes
   * @param {Float32Array} known what the records are, as matrices
   * @returns {(first: number, end: number) => number}
   */
  translator(matrices, known) {
    // Pairs of floats are compared as doubles, in half the time.
    const [a, b] = [matrices, known].map(
      (each) => new Float64Array(each.buffer, each.byteOffset, each.length >> 1),
    );
    return (first, end) => this.#translate(matrices, a, b, first, end);
  }

  /** @type {(matrices: Float32Array, a: Float64Array, b: Float64Array, first: number, end: number) => number} */
  #translate(matrices, a, b, first, end) {
    const store = this.#store;
    const { start, stride } = store;
    const { f32 } = heap;
    for (let index = first, o = 8 * first; index < end; index++, o += 8) {
      // prettier-ignore
      if (a[o + 5] !== b[o + 5] || a[o + 4] !== b[o + 4] || a[o + 3] !== b[o + 3] ||
        a[o + 2] !== b[o + 2] || a[o + 1] !== b[o + 1] || a[o] !== b[o]) return index;
      // prettier-ignore
      const xy = a[o + 6], zw = a[o + 7];
      if (xy === b[o + 6] && zw === b[o + 7]) continue;
      // prettier-ignore
      const x = matrices[2 * o + 12], y = matrices[2 * o + 13], z = matrices[2 * o + 14];
      if (!(matrices[2 * o + 15] === 1 && x * x + y * y + z * z < 1e60)) return index;
      b[o + 6] = xy;
      b[o + 7] = zw;
      store.touchMovedPlainly(index);
      const at = start + index * stride;
      f32[at + 2] = z;
      f32[at + 1] = y;
      f32[at] = x;
    }
    return end;
  }

  /**
   * Keeps the alpha. False, having written nothing, if any argument is in doubt.
   * @param {number} index
   * @param {number} r
   * @param {number} g
   * @param {number} b
   */
  setRgb(index, r, g, b) {
    const numbers = typeof r === 'number' && typeof g === 'number' && typeof b === 'number';
    if (!(numbers && r * r + g * g + b * b < 1e76 && this.#has(index))) return false;
    const store = this.#store;
    store.touch(index);
    const at = store.start + index * store.stride + COLOR;
    const { f32 } = heap;
    f32[at + 2] = b;
    f32[at + 1] = g;
    f32[at] = r;
    return true;
  }
}
