import { BufferAttribute } from 'three';
import { remember } from '../../base/remember.js';
import {
  attributeLike,
  copyIndices,
  copyVertices,
  MOST_COPIES,
  PACKED_VERTICES,
  powerOfTwoUpTo,
} from './copies.js';
import { ProxyGeometry } from './proxy-geometry.js';
import { Shared } from './shared.js';

/** @import { GeometryWatcher } from './geometry-watcher.js' */

/** @typedef {{watcher: GeometryWatcher, copies: number}} PackingKey */
/** @typedef {{start: number, count: number}} Copy the indices of the first copy. The others follow them */

/** What a renderer gets in place of a small geometry: copies of it, as copies.js describes. */
export class PackedGeometry extends ProxyGeometry {
  /** In each copy. */
  vertices = 0;
  /** @type {Copy} of the whole geometry. Each group is one too, and has the `original` that it stands for */
  copy = { start: 0, count: 0 };
  #revision = -1;

  /** @param {PackingKey} key */
  constructor({ watcher, copies }) {
    super(watcher);
    this.copies = copies;
  }

  follow() {
    const { watcher } = this;
    if (watcher.revision === this.#revision) return this;
    const vertices = watcher.geometry.attributes.position.count;
    const isResized = vertices !== this.vertices;
    this.vertices = vertices;
    this.#revision = watcher.revision;
    if (isResized || watcher.layoutRevision !== this.layoutRevision) this.takeAttributes();
    this.#write();
    return this;
  }

  /** @param {any} attribute */
  standInFor(attribute) {
    return attributeLike(attribute, this.copies * this.vertices);
  }

  #write() {
    const { geometry, copies, vertices } = this;
    const { attributes, index, drawRange, groups } = this.watcher.geometry;
    const place = { firstVertex: 0, vertices, copies };
    for (const [name, to] of Object.entries(
      /** @type {Record<string, any>} */ (geometry.attributes),
    )) {
      if (to.isGLBufferAttribute) continue;
      copyVertices(attributes[name], to, place);
      to.needsUpdate = true;
    }

    const end = Math.min(index?.count ?? vertices, drawRange.start + drawRange.count);
    let length = 0;
    const ranges = [drawRange, ...groups].map((range) => {
      const start = Math.max(range.start, drawRange.start, 0);
      const triangles = Math.floor((Math.min(end, range.start + range.count) - start) / 3);
      const count = 3 * Math.max(0, triangles);
      return { ...place, start, count, firstIndex: (length += copies * count) - copies * count };
    });
    if (!geometry.index || geometry.index.count < length) {
      geometry.dispose();
      geometry.index = new BufferAttribute(new Uint16Array(Math.max(length, 3)), 1);
    }
    for (const range of ranges) copyIndices(index?.array, geometry.index.array, range);
    geometry.index.needsUpdate = true;
    const [whole, ...ofGroups] = ranges.map(({ firstIndex, count }) => ({
      start: firstIndex,
      count,
    }));
    this.copy = whole;
    geometry.groups = groups.map((original, k) => ({ ...original, ...ofGroups[k], original }));
  }
}

/** @type {Shared<PackingKey, PackedGeometry>} */
export const packedGeometries = new Shared((key) => new PackedGeometry(key));

/** @type {WeakMap<GeometryWatcher, PackingKey[]>} by the number of copies */
const keys = new WeakMap();

/**
 * The same object for all who need as many copies. A few instances get only a few.
 * @param {GeometryWatcher} watcher of a small geometry
 * @param {number} instances at least 1
 */
export function packingKeyFor(watcher, instances) {
  const room = PACKED_VERTICES / watcher.geometry.attributes.position.count;
  const copies = powerOfTwoUpTo(Math.min(2 * instances - 1, MOST_COPIES, room));
  return (remember(keys, watcher, () => [])[copies] ??= { watcher, copies });
}
