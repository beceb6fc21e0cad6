import { Box3, Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { isSmall } from './copies.js';
import { afterGeometry, noteGeometry, versionOf } from './geometry-notes.js';

/** @import { BufferGeometry } from 'three' */

const NO_BOX = new Box3();
const point = new Vector3();

/** @type {WeakMap<BufferGeometry, GeometryWatcher>} */
const watchers = new WeakMap();

/** @param {any} attribute */
function finiteBoxOf(attribute) {
  const box = new Box3();
  for (let k = 0; k < attribute.count; k++) {
    point.fromBufferAttribute(attribute, k);
    if (attribute.itemSize < 3) point.z = 0;
    if (Number.isFinite(point.x + point.y + point.z)) box.expandByPoint(point);
  }
  return box;
}

/** Notices changes to one of the caller's geometries, and keeps its box. It never writes to it. */
export class GeometryWatcher {
  /** Rises with any change that shows. */
  revision = 0;
  /** Rises when an attribute is added, removed or replaced. */
  layoutRevision = 0;
  /**
   * Around the vertices with their morph targets, and the caller's `boundingBox` if there is one.
   * It is replaced, never changed.
   */
  box = NO_BOX;
  /** Whether several copies of it can share one of the GPU's instances. */
  isSmall = false;

  /** @type {unknown[] | undefined} */
  #notes;
  /** @type {unknown[]} */
  #attributes = [];
  #positionVersion = -1;
  #vertexBox = NO_BOX;

  /** @param {BufferGeometry} geometry */
  constructor(geometry) {
    this.geometry = geometry;
    this.follow();
  }

  /**
   * All who draw a geometry share one watcher.
   * @param {BufferGeometry} geometry
   */
  static of(geometry) {
    return remember(watchers, geometry, () => new GeometryWatcher(geometry));
  }

  /** Looks for changes, and returns the revision. */
  follow() {
    if (!this.#notes || afterGeometry(this.#notes, 0, this.geometry) < 0) this.#takeChanges();
    return this.revision;
  }

  #takeChanges() {
    const { index, attributes, morphAttributes, boundingBox } = this.geometry;
    this.revision++;
    /** @type {unknown[]} */
    const notes = [];
    noteGeometry(notes, this.geometry);
    // An array that has been pushed to keeps room for more.
    this.#notes = notes.slice();
    const [known, now] = [
      this.#attributes,
      [index, morphAttributes.position].concat(...Object.entries(/** @type {any} */ (attributes))),
    ];
    const sameLayout = now.length === known.length && now.every((each, k) => each === known[k]);
    this.#attributes = now;
    if (!sameLayout) this.layoutRevision++;
    this.isSmall = isSmall(this.geometry);
    if (!sameLayout || versionOf(attributes.position) !== this.#positionVersion) {
      this.#positionVersion = versionOf(attributes.position);
      this.#vertexBox = attributes.position?.array ? this.#measureVertices() : NO_BOX;
    }
    const box = boundingBox ? this.#vertexBox.clone().union(boundingBox) : this.#vertexBox;
    if (!box.equals(this.box)) this.box = box;
  }

  /** As three.js's `computeBoundingBox`, but a vertex that is not finite draws nothing, and so is passed over. */
  #measureVertices() {
    const { attributes, morphAttributes, morphTargetsRelative } = this.geometry;
    const box = finiteBoxOf(attributes.position);
    for (const target of morphAttributes.position ?? []) {
      const own = finiteBoxOf(target);
      if (morphTargetsRelative && !own.isEmpty())
        own.set(own.min.add(box.min), own.max.add(box.max));
      box.union(own);
    }
    return box;
  }
}
