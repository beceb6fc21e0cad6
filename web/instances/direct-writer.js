/**
 * Writes matrices and colours straight into a buffer's records, for adapters whose callers make one
 * call for each instance in every frame. A call into wasm would cost more than the work.
 */
import { heap } from '../core/core.js';
import { internalsOf } from '../core/source.js';
import {
  COLOR as COLOR_AT,
  ROTATION as ROTATION_AT,
  SCALE as SCALE_AT,
} from '../generated/boundary.js';

/** @import { InstanceBuffer } from './instance-buffer.js' */

// V8 folds this module's own constants into the code, but not imported ones.
const COLOR = COLOR_AT;
const ROTATION = ROTATION_AT;
const SCALE = SCALE_AT;

/** The square of how far from square two axes may be. It is a little stricter than the core. */
const MOST_SKEW_SQUARED = 9e-11;

export class DirectWriter {
  #store;
  #rotated;

  /** @param {InstanceBuffer} instances */
  constructor(instances) {
    const { store, layout } = internalsOf(instances);
    this.#store = store;
    this.#rotated = layout.rotated;
  }

  /** @param {number} index */
  #has(index) {
    return index >>> 0 === index && this.#store.lifetime.alive && index < this.#store.count;
  }

  /**
   * Decomposes an ordinary matrix as the core does. For any other, or a bad index, it writes nothing
   * and returns false, and `setMatrix` then knows what to do.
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
    let sx = xx, sy = yy, sz = zz, qx = 0, qy = 0, qz = 0, qw = 1;
    if (xy !== 0 || xz !== 0 || yx !== 0 || yz !== 0 || zx !== 0 || zy !== 0) {
      const xDotY = xx * yx + xy * yy + xz * yz;
      const yDotZ = yx * zx + yy * zy + yz * zz;
      const zDotX = zx * xx + zy * xy + zz * xz;
      const skew = xDotY * xDotY * z2 + yDotZ * yDotZ * x2 + zDotX * zDotX * y2;
      if (!(this.#rotated && skew < MOST_SKEW_SQUARED * x2 * y2 * z2)) return false;

      // No rotation mirrors, so that goes into the scale along x.
      const volume = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx);
      sx = volume < 0 ? -Math.sqrt(x2) : Math.sqrt(x2);
      sy = Math.sqrt(y2);
      sz = Math.sqrt(z2);
      // prettier-ignore
      {
        const all = 1 / (sx * sy * sz), a = all * sy * sz, b = all * sx * sz, c = all * sx * sy;
        xx *= a; xy *= a; xz *= a;
        yx *= b; yy *= b; yz *= b;
        zx *= c; zy *= c; zz *= c;
        // The quaternion times four of one of its own parts, which must not be small.
        if (1 + xx + yy + zz > 0.9) { qx = yz - zy; qy = zx - xz; qz = xy - yx; qw = 1 + xx + yy + zz; }
        else if (1 - xx - yy + zz > 0.9) { qx = zx + xz; qy = yz + zy; qz = 1 - xx - yy + zz; qw = xy - yx; }
        else if (1 - xx + yy - zz > 0.9) { qx = xy + yx; qy = 1 - xx + yy - zz; qz = yz + zy; qw = zx - xz; }
        else { qx = 1 + xx - yy - zz; qy = xy + yx; qz = zx + xz; qw = yz - zy; }
        const shrink = 1 / Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
        qx *= shrink; qy *= shrink; qz *= shrink; qw *= shrink;
      }
    }

    const store = this.#store;
    store.touchMoved(index);
    const at = store.start + index * store.stride;
    const { f32 } = heap;
    f32[at + SCALE + 2] = sz;
    f32[at + SCALE + 1] = sy;
    f32[at + SCALE] = sx;
    f32[at + 2] = z;
    f32[at + 1] = y;
    f32[at] = x;
    if (!this.#rotated) return true;
    f32[at + ROTATION + 3] = qw;
    f32[at + ROTATION + 2] = qz;
    f32[at + ROTATION + 1] = qy;
    f32[at + ROTATION] = qx;
    return true;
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
