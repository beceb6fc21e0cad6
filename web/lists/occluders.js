import { checkInteger, checkRecord, checkVector, wrongType, wrongValue } from '../base/check.js';
import { DISPOSE, Lifetime, lifetimes } from '../base/lifetime.js';
import { remember } from '../base/remember.js';
import {
  checkStatus,
  construct,
  core,
  exchange,
  heap,
  loadCore,
  passDoubles,
  withBlock,
} from '../core/core.js';
import { storeOf } from '../core/source.js';
import { copyTriangles, MESH_ARRAYS, meshData } from '../core/triangles.js';
import { IB_TRIANGLES, LARGEST_IMAGE_SIDE } from '../generated/boundary.js';
import { checkBuffer, InstanceBuffer } from '../instances/instance-buffer.js';

/** @import { Matrix } from '../base/check.js' */
/** @import { Mesh } from '../gl/mesh.js' */

/**
 * @typedef {object} OccludersState
 * @property {number} address of the core's `ib_occluders`
 * @property {Lifetime} lifetime
 * @property {number} version rises whenever what they hide may have changed
 * @property {Map<InstanceBuffer, {handles: Set<number>, version: number, lifetime: Lifetime}>} placing
 *   the buffers that place occluders, with the placement version last seen of each
 */

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** @type {WeakMap<Occluders, OccludersState>} */
const states = new WeakMap();

/** @param {Occluders} occluders */
const stateOf = (occluders) => /** @type {OccludersState} */ (states.get(occluders));

/** @param {number[]} m */
export const hasPerspective = (m) => m[3] !== 0 || m[7] !== 0 || m[11] !== 0;

/**
 * A number that differs whenever what they hide may.
 * @param {Occluders} occluders
 */
export function versionOf(occluders) {
  const state = stateOf(occluders);
  for (const [buffer, placed] of state.placing) {
    const version = placed.lifetime.alive ? storeOf(buffer).placementVersion : -1;
    if (version !== placed.version) state.version++;
    placed.version = version;
  }
  return state.version;
}

/**
 * Their address for one call into the core; or 0 once they have been disposed of, and hide nothing.
 * @param {Occluders} occluders
 */
export function addressOf(occluders) {
  const { address, lifetime, placing } = stateOf(occluders);
  // The core is about to read the buffers' versions, which their stores must be told of.
  for (const [buffer, placed] of placing)
    if (placed.lifetime.alive) storeOf(buffer).open('Occluders');
  return lifetime.alive ? address : 0;
}

/** @param {{address: number, handles: Set<number>}} placed */
function removeAll({ address, handles }) {
  for (const handle of handles) core.ib_occluders_remove(address, handle);
}

/** @type {(method: string, name: string, value: unknown) => number[]} */
function checkAffine(method, name, value) {
  const matrix = checkVector(method, name, value, 16);
  if (!hasPerspective(matrix) && Math.abs(matrix[15] - 1) <= 1e-6) return matrix;
  throw wrongValue(method, name, 'a matrix whose last row is 0, 0, 0, 1', value);
}

/** Solid things that hide others, such as terrain and buildings. */
export class Occluders {
  #pixels;
  /** @type {OccludersState} */
  #state;
  /** @type {Map<number, InstanceBuffer | undefined>} the buffer that places each handle's occluder */
  #handles = new Map();

  /** @param {{width?: number, height?: number}} [options] of the depth image, in pixels */
  constructor(options = {}) {
    const method = 'new Occluders';
    const { width = 256, height = 128 } = checkRecord(method, 'options', options, [
      'width',
      'height',
    ]);
    checkInteger(method, 'width', width, 1, LARGEST_IMAGE_SIDE);
    checkInteger(method, 'height', height, 1, LARGEST_IMAGE_SIDE);
    loadCore();
    const address = construct(method, (out) => core.ib_occluders_new(width, height, out));
    const lifetime = new Lifetime('Occluders', core.ib_occluders_free, address).ownedBy(this);
    this.#pixels = width * height;
    this.#state = { address, lifetime, version: 0, placing: new Map() };
    states.set(this, this.#state);
  }

  /**
   * Returns a handle. The triangles are copied, and hide from both sides.
   * @param {Mesh | {positions: ArrayLike<number>, indices?: ArrayLike<number>}} mesh
   * @param {Matrix | InstanceBuffer} [placement] a buffer places a copy at each instance, as they change
   * @param {Matrix} [bufferToWorld] where that buffer stands, such as its mesh's `matrixWorld`
   */
  add(mesh, placement = IDENTITY, bufferToWorld = IDENTITY) {
    const method = 'Occluders.add';
    lifetimes.get(mesh)?.check(method);
    const { positions, indices } =
      meshData.get(mesh) ??
      copyTriangles(method, checkRecord(method, 'mesh', /** @type {object} */ (mesh), MESH_ARRAYS));
    const buffer = placement instanceof InstanceBuffer ? checkBuffer(method, placement) : undefined;
    const matrix = buffer
      ? checkAffine(method, 'bufferToWorld', bufferToWorld)
      : checkAffine(method, 'placement', placement);
    const { address, lifetime, placing } = this.#state;
    lifetime.check(method);

    const corners = indices ?? Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
    const handle = withBlock(method, 4 * (positions.length + corners.length), (block) => {
      heap.f32.set(positions, block / 4);
      heap.u32.set(corners, block / 4 + positions.length);
      heap.u32[(exchange + IB_TRIANGLES.positions) / 4] = block;
      heap.u32[(exchange + IB_TRIANGLES.vertex_count) / 4] = positions.length / 3;
      heap.u32[(exchange + IB_TRIANGLES.indices) / 4] = block + positions.byteLength;
      heap.u32[(exchange + IB_TRIANGLES.index_count) / 4] = corners.length;
      const place = passDoubles(matrix, IB_TRIANGLES.bytes);
      const instances = buffer && storeOf(buffer).open(method);
      return construct(method, (out) =>
        instances
          ? core.ib_occluders_add_instances_at(address, exchange, instances, place, out)
          : core.ib_occluders_add(address, exchange, place, out),
      );
    });
    this.#handles.set(handle, buffer);
    if (buffer) remember(placing, buffer, () => this.#follow(buffer)).handles.add(handle);
    this.#state.version++;
    return handle;
  }

  /**
   * The core points at a placing buffer, so that buffer's occluders must go before it is freed.
   * @param {InstanceBuffer} buffer
   */
  #follow(buffer) {
    const { address, lifetime: own } = this.#state;
    /** @type {Set<number>} */
    const handles = new Set();
    const lifetime = new Lifetime('Occluders', removeAll, { address, handles });
    return { handles, version: -1, lifetime: lifetime.endWith(own).endWith(lifetimes.get(buffer)) };
  }

  /** @param {number} handle from `add` */
  remove(handle) {
    const method = 'Occluders.remove';
    const { address, lifetime, placing } = this.#state;
    lifetime.check(method);
    const buffer = this.#handles.get(
      checkInteger(method, 'handle', handle, 1, Number.MAX_SAFE_INTEGER),
    );
    if (!this.#handles.delete(handle))
      throw wrongValue(method, 'handle', 'one that add() gave, and that is still there', handle);
    core.ib_occluders_remove(address, handle);
    const placed = buffer && placing.get(buffer);
    if (placed?.handles.delete(handle) && !placed.handles.size) {
      placed.lifetime.end();
      placing.delete(/** @type {InstanceBuffer} */ (buffer));
    }
    this.#state.version++;
  }

  /**
   * A copy of a view's depth image, for debugging: from 0 (near) to 1 (nothing), bottom row first.
   * @param {Matrix} viewProjection
   */
  image(viewProjection) {
    const method = 'Occluders.image';
    const matrix = checkVector(method, 'viewProjection', viewProjection, 16);
    this.#state.lifetime.check(method);
    return withBlock(method, 4 * this.#pixels, (block) => {
      checkStatus(method, core.ib_occluders_depths(addressOf(this), passDoubles(matrix), block));
      return heap.f32.slice(block / 4, block / 4 + this.#pixels);
    });
  }

  /** Frees the memory at once. The buffers that place them are not affected. */
  dispose() {
    this.#state.lifetime.end();
    this.#state.placing.clear();
    this.#handles.clear();
    this.#state.version++;
  }

  [DISPOSE]() {
    this.dispose();
  }
}

/**
 * Returns `occluders` if they are alive, or null if there are none.
 * @param {string} method
 * @param {Occluders | null | undefined} occluders
 */
export function checkOccluders(method, occluders) {
  if (occluders == null) return null;
  if (!(occluders instanceof Occluders))
    throw wrongType(method, 'occluders', 'an Occluders', occluders);
  lifetimes.get(occluders)?.check(method);
  return occluders;
}
