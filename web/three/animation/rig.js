/**
 * The joints of a model, as numbers alone, so that every model with the same joints can share it.
 *
 * A pose starts as `locals`: each joint's position, rotation, scale and morph weights. From those come
 * the `worlds`, each joint's matrix in the model. From those comes a frame, which is what shaders read:
 * a matrix for each palette entry, and then each morphing mesh's weights, after that of its base shape.
 */
import { Euler, Quaternion } from 'three';
import { multiplyRows } from './rows.js';

/** @import { EulerOrder, Vector3 } from 'three' */

/**
 * A bone, or a node that a clip moves. Joint 0 stands for the model itself, and parents come first.
 * @typedef {object} Joint
 * @property {number} parent
 * @property {Float32Array | undefined} lead the matrix of the fixed nodes between the parent and this
 * @property {Vector3 | undefined} pivot
 * @property {EulerOrder | undefined} order if clips give the rotation as angles, and not as a quaternion
 * @property {number} position where it is in the locals
 * @property {number} rotation where it is in the locals
 * @property {number} scale where it is in the locals
 */

/** @typedef {{joint: number, inverse: Float32Array}} PaletteEntry it is the joint's world times `inverse` */
/** @typedef {{at: number, count: number, relative: boolean, texel: number}} Morph `at` is in the locals */

/**
 * @typedef {object} RigDescription
 * @property {Joint[]} joints
 * @property {PaletteEntry[]} palette
 * @property {Morph[]} morphs
 * @property {Float32Array} rest the locals: first the quaternions that clips move, then the other
 *   values that they move, and then the constants
 * @property {number} quaternionFloats how many of the locals are in the first group
 * @property {number} movingFloats how many are in the first two
 * @property {number} frameTexels
 */

const [euler, turn, turnFloats] = [new Euler(), new Quaternion(), new Float32Array(4)];

/** @type {(angles: Float32Array, at: number, order: EulerOrder) => Float32Array} */
function quaternionOf(angles, at, order) {
  turn
    .setFromEuler(euler.set(angles[at], angles[at + 1], angles[at + 2], order))
    .toArray(turnFloats);
  return turnFloats;
}

export class Rig {
  /** @param {RigDescription} description */
  constructor({ joints, palette, morphs, rest, quaternionFloats, movingFloats, frameTexels }) {
    this.joints = joints;
    this.palette = palette;
    this.morphs = morphs;
    this.rest = rest;
    this.quaternionFloats = quaternionFloats;
    this.movingFloats = movingFloats;
    this.frameTexels = frameTexels;
    this.locals = rest.slice();
    this.worlds = new Float32Array(12 * joints.length);
    this.worlds[0] = this.worlds[5] = this.worlds[10] = 1;
  }

  /**
   * Moves the locals towards another pose, as AnimationMixer mixes two actions.
   * @param {Float32Array} other
   * @param {number} share
   */
  mixIn(other, share) {
    const { locals, quaternionFloats, movingFloats } = this;
    const centred = share - 0.5;
    for (let k = 0; k < quaternionFloats; k += 4) {
      // prettier-ignore
      const ax = locals[k], ay = locals[k + 1], az = locals[k + 2], aw = locals[k + 3],
        bx = other[k], by = other[k + 1], bz = other[k + 2], bw = other[k + 3];
      const toUnitA = 1 / Math.sqrt(ax * ax + ay * ay + az * az + aw * aw);
      const toUnitB = 1 / Math.sqrt(bx * bx + by * by + bz * bz + bw * bw);
      const dot = (ax * bx + ay * by + az * bz + aw * bw) * toUnitA * toUnitB;
      // Kapoulkine's fit, in "Approximating slerp": at this share, a straight line between the two
      // gives the rotation that slerp would, to a twentieth of a degree and with no trigonometry.
      const d = Math.abs(dot);
      const steep = 1.0904 + d * (-3.2452 + d * (3.55645 - d * 1.43519));
      const bend = steep * centred * centred + 0.848013 + d * (-1.06021 + d * 0.215638);
      const along = share + share * centred * (share - 1) * bend;
      const a = (1 - along) * toUnitA;
      const b = (dot < 0 ? -along : along) * toUnitB;
      locals[k] = a * ax + b * bx;
      locals[k + 1] = a * ay + b * by;
      locals[k + 2] = a * az + b * bz;
      locals[k + 3] = a * aw + b * bw;
    }
    for (let k = quaternionFloats; k < movingFloats; k++)
      locals[k] += (other[k] - locals[k]) * share;
  }

  /** Works out the worlds from the locals, whose quaternions may be of any length. */
  updateWorlds() {
    const { joints, locals, worlds } = this;
    for (let j = 1; j < joints.length; j++) {
      const { parent, lead, pivot, order, position, rotation, scale } = joints[j];
      // prettier-ignore
      const turned = order ? quaternionOf(locals, rotation, order) : locals, at = order ? 0 : rotation,
        x = turned[at], y = turned[at + 1], z = turned[at + 2], w = turned[at + 3];
      const twice = 2 / (x * x + y * y + z * z + w * w || 1);
      // prettier-ignore
      const x2 = x * twice, y2 = y * twice, z2 = z * twice,
        sx = locals[scale], sy = locals[scale + 1], sz = locals[scale + 2],
        xx = (1 - y * y2 - z * z2) * sx, xy = (x * y2 - w * z2) * sy, xz = (x * z2 + w * y2) * sz,
        yx = (x * y2 + w * z2) * sx, yy = (1 - x * x2 - z * z2) * sy, yz = (y * z2 - w * x2) * sz,
        zx = (x * z2 - w * y2) * sx, zy = (y * z2 + w * x2) * sy, zz = (1 - x * x2 - y * y2) * sz;
      // prettier-ignore
      let xw = locals[position], yw = locals[position + 1], zw = locals[position + 2];
      if (pivot) {
        xw += pivot.x - xx * pivot.x - xy * pivot.y - xz * pivot.z;
        yw += pivot.y - yx * pivot.x - yy * pivot.y - yz * pivot.z;
        zw += pivot.z - zx * pivot.x - zy * pivot.y - zz * pivot.z;
      }

      if (lead) multiplyRows(worlds, 12 * j, worlds, 12 * parent, lead, 0);
      // As multiplyRows, which would need the joint's own matrix stored first.
      for (let to = 12 * j, from = 12 * (lead ? j : parent); to < 12 * j + 12; to += 4, from += 4) {
        // prettier-ignore
        const a = worlds[from], b = worlds[from + 1], c = worlds[from + 2], d = worlds[from + 3];
        worlds[to] = a * xx + b * yx + c * zx;
        worlds[to + 1] = a * xy + b * yy + c * zy;
        worlds[to + 2] = a * xz + b * yz + c * zz;
        worlds[to + 3] = a * xw + b * yw + c * zw + d;
      }
    }
  }

  /**
   * Writes the frame for the locals.
   * @param {Float32Array} out
   * @param {number} texel
   */
  writeFrame(out, texel) {
    this.updateWorlds();
    const { palette, morphs, locals, worlds } = this;
    for (let k = 0; k < palette.length; k++)
      multiplyRows(out, 4 * texel + 12 * k, worlds, 12 * palette[k].joint, palette[k].inverse, 0);
    for (let k = 0; k < morphs.length; k++) {
      const { at, count, relative } = morphs[k];
      const base = 4 * (texel + morphs[k].texel);
      out[base] = 1;
      for (let target = 0; target < count; target++) {
        out[base + 1 + target] = locals[at + target];
        if (!relative) out[base] -= locals[at + target];
      }
    }
  }
}
