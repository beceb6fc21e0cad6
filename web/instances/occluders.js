import { checkInteger, checkRecord, checkVector, wrongType, wrongValue } from '../core/check.js';
import { allocated, core, heap, loadCore, passDoubles } from '../core/core.js';
import { DISPOSE, Lifetime, lifetimes } from '../core/lifetime.js';
import { remember } from '../core/remember.js';
import { internalsOf } from '../core/source.js';
import { boxAround, copyTriangles, MESH_ARRAYS, meshData } from '../core/triangles.js';
import { LARGEST_IMAGE_SIDE, OCCLUDER_MESH } from '../generated/boundary.js';
import { checkBuffer, InstanceBuffer } from './instance-buffer.js';
import { hasPerspective, sameNumbers } from './list-camera.js';

/** @import { Matrix } from '../core/check.js' */
/** @import { Mesh } from '../gl/mesh.js' */

/** Enough for two eyes, a mirror and a map, each keeping its image through a still frame. */
const MOST_IMAGES = 4;
const OPTION_NAMES = ['width', 'height'];
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/**
 * The address of an up-to-date image for a view.
 * @type {(method: string, occluders: Occluders, matrix: number[]) => number}
 */
export let imageOf;

/**
 * A number that differs whenever anything that they hide may.
 * @type {(occluders: Occluders) => number}
 */
export let versionOf;

/** @param {Set<number>} blocks */
function freeBlocks(blocks) {
  for (const block of blocks) core.ib_heap_free(block);
}

/** @type {(method: string, name: string, value: unknown) => number[]} */
function checkAffine(method, name, value) {
  const matrix = checkVector(method, name, value, 16);
  if (!hasPerspective(matrix) && Math.abs(matrix[15] - 1) <= 1e-6) return matrix;
  throw wrongValue(method, name, 'a matrix whose last row is 0, 0, 0, 1', value);
}

/** @type {(a: number[], b: number[], c: number[]) => number} */
const determinant = (a, b, c) =>
  a.reduce(
    (sum, _, k) => sum + a[k] * (b[(k + 1) % 3] * c[(k + 2) % 3] - b[(k + 2) % 3] * c[(k + 1) % 3]),
    0,
  );

/**
 * Gives clip z over w from a place on the screen and 1 / w. The z row is a sum of the other three and
 * a constant, by Cramer's rule; x and y count only if the near plane is oblique.
 * @param {number[]} m
 * @returns {(x: number, y: number, nearness: number) => number}
 */
function perspectiveDepth(m) {
  const [x, y, z, w] = [0, 1, 2, 3].map((row) => [m[row], m[4 + row], m[8 + row]]);
  const [a, b, c] = [determinant(z, y, w), determinant(x, z, w), determinant(x, y, z)].map(
    (each) => each / determinant(x, y, w),
  );
  const rest = m[14] - a * m[12] - b * m[13] - c * m[15];
  return (across, up, nearness) => a * across + b * up + c + rest * nearness;
}

/** Solid things that hide others, such as terrain and buildings. */
export class Occluders {
  #width;
  #height;
  #lifetime;
  /** @type {Set<number>} */
  #blocks = new Set();
  /**
   * The matrix places the buffer, or without one the mesh.
   * @type {Map<number, {mesh: number, matrix: number[], buffer: InstanceBuffer | null}>}
   */
  #entries = new Map();
  #nextHandle = 1;
  /**
   * For each buffer, how many entries it places, and its placement version, or -1 once it has been
   * disposed of.
   * @type {Map<InstanceBuffer, {uses: number, version: number}>}
   */
  #followed = new Map();
  #version = 0;
  /**
   * The last used is last.
   * @type {{address: number, matrix: number[], version: number}[]}
   */
  #images = [];

  static {
    imageOf = (method, occluders, matrix) => occluders.#imageFor(method, matrix);
    versionOf = (occluders) => occluders.#follow();
  }

  /** @param {{width?: number, height?: number}} [options] of the depth image, in pixels */
  constructor(options = {}) {
    const method = 'new Occluders';
    const { width = 256, height = 128 } = checkRecord(method, 'options', options, OPTION_NAMES);
    this.#width = checkInteger(method, 'width', width, 1, LARGEST_IMAGE_SIDE);
    this.#height = checkInteger(method, 'height', height, 1, LARGEST_IMAGE_SIDE);
    loadCore();
    this.#lifetime = new Lifetime(this, 'Occluders', freeBlocks, this.#blocks);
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
    const buffer = placement instanceof InstanceBuffer ? checkBuffer(method, placement) : null;
    const matrix = buffer
      ? checkAffine(method, 'bufferToWorld', bufferToWorld)
      : checkAffine(method, 'placement', placement);
    this.#lifetime.check(method);

    const corners = indices ?? Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
    const address = allocated(method, core.ib_occluder_new(positions.length / 3, corners.length));
    this.#blocks.add(address);
    const { min, max } = boxAround(positions);
    heap.f64.set([...min, ...max], (address + OCCLUDER_MESH.box) / 8);
    heap.f32.set(positions, heap.u32[(address + OCCLUDER_MESH.positions) / 4] / 4);
    heap.u32.set(corners, heap.u32[(address + OCCLUDER_MESH.indices) / 4] / 4);
    this.#entries.set(this.#nextHandle, { mesh: address, matrix, buffer });
    if (buffer) remember(this.#followed, buffer, () => ({ uses: 0, version: -1 })).uses++;
    this.#version++;
    return this.#nextHandle++;
  }

  /** @param {number} handle from `add` */
  remove(handle) {
    const method = 'Occluders.remove';
    this.#lifetime.check(method);
    const entry = this.#entries.get(
      checkInteger(method, 'handle', handle, 1, Number.MAX_SAFE_INTEGER),
    );
    if (!entry)
      throw wrongValue(method, 'handle', 'one that add() gave, and that is still there', handle);
    const { mesh, buffer } = entry;
    this.#entries.delete(handle);
    this.#blocks.delete(mesh);
    core.ib_heap_free(mesh);
    const followed = buffer && this.#followed.get(buffer);
    if (followed && !--followed.uses) this.#followed.delete(buffer);
    this.#version++;
  }

  #follow() {
    for (const [buffer, followed] of this.#followed) {
      const { store } = internalsOf(buffer);
      const version = store.lifetime.alive ? store.placementVersion : -1;
      if (version === followed.version) continue;
      followed.version = version;
      this.#version++;
    }
    return this.#version;
  }

  /**
   * Once disposed of, they hide nothing, and have no image.
   * @param {string} method
   * @param {number[]} matrix
   */
  #imageFor(method, matrix) {
    if (!this.#lifetime.alive) return 0;
    const images = this.#images;
    let place = images.findIndex((each) => sameNumbers(matrix, each.matrix));
    if (place < 0 && images.length < MOST_IMAGES) {
      const address = allocated(method, core.ib_image_new(this.#width, this.#height));
      this.#blocks.add(address);
      place = images.push({ address, matrix, version: -1 }) - 1;
    }
    const [image] = images.splice(Math.max(place, 0), 1);
    images.push(image);
    const version = this.#follow();
    if (place >= 0 && image.version === version) return image.address;

    Object.assign(image, { matrix, version: -1 });
    core.ib_image_begin(image.address, passDoubles(matrix));
    for (const { mesh, matrix: placement, buffer } of this.#entries.values()) {
      const placed = passDoubles(placement);
      if (!buffer) {
        core.ib_occluder_draw(image.address, mesh, placed);
      } else if (lifetimes.get(buffer)?.alive) {
        const instances = internalsOf(buffer).store.open(method);
        allocated(method, core.ib_occluder_draw_instances(image.address, mesh, instances, placed));
      }
    }
    core.ib_image_finish(image.address);
    image.version = version;
    return image.address;
  }

  /**
   * A copy of a view's depth image, for debugging: from 0 (near) to 1 (nothing), bottom row first.
   * @param {Matrix} viewProjection
   */
  image(viewProjection) {
    const method = 'Occluders.image';
    const matrix = checkVector(method, 'viewProjection', viewProjection, 16);
    this.#lifetime.check(method);
    const [width, height] = [this.#width, this.#height];
    const start = core.ib_image_pixels(this.#imageFor(method, matrix)) / 4;
    const depthAt = hasPerspective(matrix) ? perspectiveDepth(matrix) : undefined;
    return heap.f32.subarray(start, start + width * height).map((nearness, i) => {
      if (!nearness || !depthAt) return 1 - nearness;
      const depth = depthAt(
        (2 * (i % width) + 1) / width - 1,
        (2 * Math.floor(i / width) + 1) / height - 1,
        nearness,
      );
      return Math.min(Math.max(depth / 2 + 0.5, 0), 1);
    });
  }

  /** Frees the memory at once. The buffers that place them are not affected. */
  dispose() {
    this.#lifetime.end();
    this.#entries.clear();
    this.#followed.clear();
    this.#version++;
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
