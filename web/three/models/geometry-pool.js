/** Geometries of one vertex layout, side by side in one, so that a single draw can use any of them. */
import { BufferAttribute, BufferGeometry, FloatType } from 'three';
import { isInstanced } from '../drawing/attribute-table.js';
import {
  attributeLike,
  copyIndices,
  copyVertices,
  hasMorphs,
  strideOf,
} from '../drawing/copies.js';

/** @import { GeometryWatcher } from '../drawing/geometry-watcher.js' */

/**
 * The place in a pool of one geometry, or of packed copies of some of its triangles.
 * @typedef {object} PoolEntry
 * @property {GeometryWatcher} watcher
 * @property {number} revision of the watcher, when it was copied
 * @property {number} firstVertex
 * @property {number} vertices in each copy
 * @property {number} copies
 * @property {number} firstIndex
 * @property {number} start in the geometry's own indices
 * @property {number} count of those
 * @property {number} size how many vertices and indices it takes in all
 * @property {number} users
 */

/**
 * The same for geometries that can share a pool; nothing for one that cannot be in any.
 * @param {BufferGeometry} geometry
 */
export function layoutOf(geometry) {
  const { attributes, index } = geometry;
  if (hasMorphs(geometry)) return undefined;
  if (!attributes.position || (index && !index.array)) return undefined;
  const layout = [];
  for (const name in attributes) {
    /** @type {any} */
    const { array, itemSize, normalized, gpuType, isFloat16BufferAttribute } = attributes[name];
    if (!array || isFloat16BufferAttribute || isInstanced(attributes[name])) return undefined;
    // An interleaved attribute has no gpuType.
    layout.push(
      `${name} ${array.constructor.name} ${itemSize} ${normalized} ${gpuType ?? FloatType}`,
    );
  }
  return layout.sort().join();
}

/**
 * A quick test that two geometries have the same `layoutOf`, of which the second has one. It may be
 * false for some that do.
 * @param {any} one
 * @param {any} other
 */
export function haveOneLayout(one, other) {
  for (const _ in one.morphAttributes) return false;
  let count = 0;
  for (const name in one.attributes) {
    const [a, b] = [one.attributes[name], other.attributes[name]];
    if (
      a.constructor !== b?.constructor ||
      !a.isBufferAttribute ||
      a.array.constructor !== b.array.constructor
    )
      return false;
    if (a.itemSize !== b.itemSize || a.normalized !== b.normalized || a.gpuType !== b.gpuType)
      return false;
    count++;
  }
  return count === Object.keys(other.attributes).length && !one.index?.isGLBufferAttribute;
}

/** From this many vertices on, indices have 32 bits. */
const WIDE = 65535;

export class GeometryPool {
  /** It is replaced when it grows. */
  geometry = new BufferGeometry();
  layoutRevision = 0;

  /** @type {Map<GeometryWatcher | string, PoolEntry>} */
  #entries = new Map();
  /** @type {PoolEntry[]} */
  #unwritten = [];
  #vertices = 0;
  #indices = 0;
  /** Of vertices and indices together, so many are of entries that have users. */
  #used = 0;
  /** @type {WeakRef<object> | 'several' | undefined} */
  #drawnOn;

  /** Whether most of it is left over from geometries that have gone. */
  get isWasteful() {
    return 2 * this.#used < this.#vertices + this.#indices;
  }

  /**
   * Makes room for a geometry, or finds it. The vertices are copied by the next `flush`.
   * @param {GeometryWatcher} watcher
   * @param {{start: number, count: number, copies: number}} piece
   */
  acquire(watcher, piece) {
    const { attributes, index, id } = watcher.geometry;
    const [vertices, { copies }] = [attributes.position.count, piece];
    const { start, count } = copies > 1 ? piece : { start: 0, count: index?.count ?? vertices };
    const key = copies > 1 ? `${id} ${start} ${count} ${copies}` : watcher;
    let entry = this.#entries.get(key);
    if (!entry || entry.vertices !== vertices || entry.count !== count) {
      const firstVertex =
        copies > 1 ? vertices * Math.ceil(this.#vertices / vertices) : this.#vertices;
      const [firstIndex, before] = [this.#indices, this.#vertices + this.#indices];
      this.#vertices = firstVertex + copies * vertices;
      // In whole triangles, which is how three.js makes the index of a wireframe.
      this.#indices += 3 * Math.ceil((copies * count) / 3);
      const size = this.#vertices + this.#indices - before;
      entry = {
        watcher,
        revision: -1,
        firstVertex,
        vertices,
        copies,
        firstIndex,
        start,
        count,
        size,
        users: 0,
      };
      this.#entries.set(key, entry);
    }
    if (entry.revision !== watcher.revision) this.#unwritten.push(entry);
    entry.revision = watcher.revision;
    if (!entry.users++) this.#used += entry.size;
    return entry;
  }

  /** @param {PoolEntry} entry */
  release(entry) {
    if (!--entry.users) this.#used -= entry.size;
  }

  /**
   * three.js forgets an attribute's changed ranges once any renderer has sent them, so with a second
   * one the pool is sent whole.
   * @param {object} device
   */
  noteDrawn(device) {
    const known = (this.#drawnOn ??= new WeakRef(device));
    if (known === 'several' || known.deref() === device) return;
    this.#drawnOn = 'several';
    for (const attribute of this.#attributes()) attribute.clearUpdateRanges();
  }

  /** @returns {any[]} what holds each array */
  #attributes() {
    const { attributes, index } = /** @type {any} */ (this.geometry);
    return index ? [...Object.values(attributes).map((each) => each.data ?? each), index] : [];
  }

  flush() {
    const unwritten = this.#unwritten.splice(0);
    if (!unwritten.length) return;
    const grown = this.#grow(unwritten[0].watcher.geometry);
    const { attributes, index } = /** @type {any} */ (this.geometry);
    const inRanges = !grown && this.#drawnOn instanceof WeakRef;
    const named = Object.entries(attributes);
    for (const entry of unwritten) {
      const { watcher, firstVertex, vertices, copies, firstIndex, count } = entry;
      for (const [name, to] of named) {
        copyVertices(watcher.geometry.attributes[name], to, entry);
        if (inRanges)
          (to.data ?? to).addUpdateRange(
            firstVertex * strideOf(to),
            copies * vertices * strideOf(to),
          );
      }
      copyIndices(watcher.geometry.index?.array, index.array, entry);
      if (inRanges) index.addUpdateRange(firstIndex, copies * count);
    }
    for (const attribute of this.#attributes()) attribute.needsUpdate = true;
  }

  /**
   * Exact at first, since most pools never grow; then with room. False if there is enough already.
   * @param {BufferGeometry} example
   */
  #grow(example) {
    const old = this.geometry;
    const [vertexRoom, indexRoom] = [
      old.attributes.position?.count ?? 0,
      (old.index?.count ?? 3) - 3,
    ];
    if (old.index && this.#vertices <= vertexRoom && this.#indices <= indexRoom) return false;
    const wanted = Math.max(this.#vertices, Math.ceil(1.25 * vertexRoom));
    const vertices = wanted === WIDE ? WIDE + 1 : wanted;
    const indices = Math.max(this.#indices, 3 * Math.ceil((1.25 * indexRoom) / 3));

    const geometry = (this.geometry = new BufferGeometry());
    for (const [name, each] of Object.entries(
      /** @type {Record<string, any>} */ (example.attributes),
    )) {
      const attribute = attributeLike(each, vertices);
      attribute.array.set(old.attributes[name]?.array ?? []);
      geometry.setAttribute(name, attribute);
    }
    geometry.index = new BufferAttribute(
      new (vertices < WIDE ? Uint16Array : Uint32Array)(indices + 3),
      1,
    );
    geometry.index.array.set(old.index?.array ?? []);
    // A last triangle that is never drawn. Before 0.183, a wireframe's index type goes by the largest index.
    geometry.index.array.fill(vertices - 1, indices);
    old.dispose();
    return true;
  }

  dispose() {
    this.geometry.dispose();
  }
}
