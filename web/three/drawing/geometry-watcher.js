import { Box3, Vector3 } from 'three';
import { remember } from '../../base/remember.js';

/** @import { BufferGeometry } from 'three' */

const NO_BOX = new Box3();
const point = new Vector3();

/** @type {WeakMap<BufferGeometry, GeometryWatcher>} */
const watchers = new WeakMap();

/** @type {(attribute: any) => number} */
export const versionOf = (attribute) => (attribute ? (attribute.data ?? attribute).version : 0);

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

  /** @type {unknown[]} */
  #attributes = [];
  #versions = -1;
  #positionVersion = -1;
  /** The draw range, and each group's start, count and material. */
  #ranges = [NaN];
  #vertexBox = NO_BOX;
  #givenBox = NO_BOX;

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

  /** Looks for changes, and returns the revision. It runs for every frame, and so makes no garbage. */
  follow() {
    const { index, attributes, morphAttributes, boundingBox } = this.geometry;
    const known = this.#attributes;
    let sameLayout = known[0] === index && known[1] === morphAttributes.position;
    let versions = versionOf(index);
    let at = 2;
    for (const name in attributes) {
      sameLayout &&= known[at++] === attributes[name];
      versions += versionOf(attributes[name]);
    }
    sameLayout &&= at === known.length;
    const sameBox = boundingBox ? boundingBox.equals(this.#givenBox) : this.#givenBox === NO_BOX;
    if (!(sameLayout && versions === this.#versions && sameBox && this.#hasSameRanges()))
      this.#takeChanges(sameLayout, versions);
    return this.revision;
  }

  #hasSameRanges() {
    const { drawRange, groups } = this.geometry;
    const known = this.#ranges;
    let same = known[0] === drawRange.start && known[1] === drawRange.count;
    for (let k = 0; same && k < groups.length; k++) {
      const { start, count, materialIndex = 0 } = groups[k];
      same =
        known[3 * k + 2] === start &&
        known[3 * k + 3] === count &&
        known[3 * k + 4] === materialIndex;
    }
    return same && known.length === 2 + 3 * groups.length;
  }

  /**
   * @param {boolean} sameLayout
   * @param {number} versions
   */
  #takeChanges(sameLayout, versions) {
    const { index, attributes, morphAttributes, boundingBox, drawRange, groups } = this.geometry;
    this.revision++;
    this.#versions = versions;
    this.#ranges = [drawRange.start, drawRange.count];
    for (const { start, count, materialIndex = 0 } of groups)
      this.#ranges.push(start, count, materialIndex);
    if (!sameLayout) {
      this.layoutRevision++;
      this.#attributes = [index, morphAttributes.position, ...Object.values(attributes)];
    }
    if (!sameLayout || versionOf(attributes.position) !== this.#positionVersion) {
      this.#positionVersion = versionOf(attributes.position);
      this.#vertexBox = attributes.position?.array ? this.#measureVertices() : NO_BOX;
    }
    this.#givenBox = boundingBox?.clone() ?? NO_BOX;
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
