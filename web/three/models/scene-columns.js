/** The instances that have been read from a scene, until they are added to a buffer. */
import { skewOf } from '../compat/tidy-matrix.js';

/** @import { Vector3 } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */

/** A buffer takes twice this much. */
export const MOST_SKEW = 5e-6;

/** How many positions are enough to find the middle of a scene. */
const SAMPLES = 1000;

const IDENTITY = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

export class SceneColumns {
  count = 0;
  /** Their last columns are filled in once the origin is known. */
  #matrices;
  #positions;
  #layers;

  /** @param {number} room */
  constructor(room) {
    this.#matrices = new Float32Array(16 * room);
    this.#positions = new Float64Array(3 * room);
    this.#layers = new Uint8Array(room);
    this.colors = new Float32Array(4 * room).fill(1);
    /** Each is a place among the scene's own kinds. */
    this.kinds = new Uint32Array(room);
  }

  /**
   * Adds an instance whose matrix is the product of two, neither of which projects.
   * @param {number[]} outer
   * @param {number} kind
   * @param {boolean} visible
   * @param {ArrayLike<number>} inner
   * @param {number} at where that starts
   */
  add(outer, kind, visible, inner = IDENTITY, at = 0) {
    const index = this.count++;
    const matrices = this.#matrices;
    for (let row = 0; row < 3; row++) {
      // prettier-ignore
      const x = outer[row], y = outer[4 + row], z = outer[8 + row];
      for (let k = 0; k < 12; k += 4)
        matrices[16 * index + k + row] =
          x * inner[at + k] + y * inner[at + k + 1] + z * inner[at + k + 2];
      this.#positions[3 * index + row] =
        x * inner[at + 12] + y * inner[at + 13] + z * inner[at + 14] + outer[12 + row];
    }
    matrices[16 * index + 15] = 1;
    this.kinds[index] = kind;
    this.#layers[index] = visible ? 255 : 0;
  }

  /**
   * Adds an InstancedMesh's instances for as long as they are finite, and neither shear nor project. Returns the
   * first that it has not added.
   * @param {number[]} outer which must keep right angles
   * @param {{kind: number, visible: boolean, matrices: ArrayLike<number>, colors?: ArrayLike<number>}} mesh
   * @param {number} first
   * @param {number} end
   */
  addOrdinary(outer, { kind, visible, matrices: m, colors }, first, end) {
    for (let id = first, at = 16 * first; id < end; id++, at += 16) {
      const isAffine = m[at + 3] === 0 && m[at + 7] === 0 && m[at + 11] === 0 && m[at + 15] === 1;
      const isFinite = Number.isFinite(m[at + 12] + m[at + 13] + m[at + 14]);
      if (!(isAffine && isFinite && skewOf(m, at) <= MOST_SKEW / 2)) return id;
      for (let k = 0; colors && k < 3; k++) this.colors[4 * this.count + k] = colors[3 * id + k];
      this.add(outer, kind, visible, m, at);
    }
    return end;
  }

  /** The median position of what shows, which no stray mesh moves. */
  middle() {
    const layers = this.#layers;
    let shown = 0;
    for (let k = 0; k < this.count; k++) shown += layers[k] & 1;
    const step = Math.ceil((shown || this.count) / SAMPLES);
    /** @type {number[]} */
    const samples = [];
    for (let k = 0, seen = 0; k < this.count; k++)
      if ((layers[k] || !shown) && seen++ === step * samples.length) samples.push(k);
    return [0, 1, 2].map(
      (axis) =>
        Float64Array.from(samples, (k) => this.#positions[3 * k + axis]).sort()[
          samples.length >> 1
        ],
    );
  }

  /**
   * @param {InstanceBuffer} instances
   * @param {number[]} numbers of the scene's kinds, in the model
   * @param {Vector3} origin taken from each position
   */
  addTo(instances, numbers, { x, y, z }) {
    const { count, kinds } = this;
    const [matrix, positions] = [this.#matrices.subarray(0, 16 * count), this.#positions];
    const kind = new Uint16Array(count);
    for (let k = 0; k < count; k++) {
      kind[k] = numbers[kinds[k]];
      matrix[16 * k + 12] = positions[3 * k] - x;
      matrix[16 * k + 13] = positions[3 * k + 1] - y;
      matrix[16 * k + 14] = positions[3 * k + 2] - z;
    }
    const [color, layers] = [this.colors.subarray(0, 4 * count), this.#layers.subarray(0, count)];
    instances.addColumns({ matrix, color, kind, ...(layers.includes(0) && { layers }) });
  }
}
