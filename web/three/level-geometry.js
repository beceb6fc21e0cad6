import { Box3, InstancedBufferGeometry, Sphere } from 'three';
import { remember } from '../instances/for-adapters.js';

/** @import { BufferGeometry } from 'three' */
/** @import { ListAttributes } from './list-attributes.js' */

/**
 * A live copy of one of the caller's attributes, for which three.js makes another GL buffer.
 * Disposing of ours then deletes nothing that the caller's other meshes use.
 * @param {any} original
 * @param {Map<object, any>} aliases
 * @returns {any}
 */
function aliasOf(original, aliases) {
  if (original.isGLBufferAttribute) return original;
  return remember(aliases, original, () => {
    const own = original.isInterleavedBufferAttribute
      ? { data: aliasOf(original.data, aliases) }
      : { updateRanges: [], onUploadCallback() {} };
    return Object.assign(Object.create(original), own);
  });
}

/** The caller's geometry for one level of detail, with instance attributes added. */
export class LevelGeometry {
  geometry = new InstancedBufferGeometry();
  /** Around the vertices, and the caller's `boundingBox` if there is one. */
  box = new Box3();

  #original;
  #level;
  /** @type {unknown[]} */
  #seen = [];
  #positionVersion = -1;
  #vertexBox = new Box3();

  /**
   * @param {BufferGeometry} original
   * @param {number} level
   */
  constructor(original, level) {
    this.#original = original;
    this.#level = level;
    this.geometry.instanceCount = 0;
    this.follow();
  }

  /** Takes over what the caller has changed. */
  follow() {
    const { geometry } = this;
    const { index, attributes, groups, drawRange, boundingBox } = this.#original;
    const present = [index, ...Object.entries(attributes).flat()];
    if (present.length !== this.#seen.length || present.some((item, k) => item !== this.#seen[k])) {
      geometry.dispose();
      const aliases = new Map();
      geometry.index = index && aliasOf(index, aliases);
      for (const name of this.#seen) if (typeof name === 'string') geometry.deleteAttribute(name);
      for (const name in attributes)
        geometry.setAttribute(name, aliasOf(attributes[name], aliases));
      this.#seen = present;
      this.#positionVersion = -1;
    }
    geometry.groups = groups;
    geometry.drawRange = drawRange;

    /** @type {any} */
    const position = attributes.position;
    const { version } = position.data ?? position;
    if (version !== this.#positionVersion && position.array) {
      this.#vertexBox.setFromBufferAttribute(position);
    }
    this.#positionVersion = version;
    this.box.copy(this.#vertexBox);
    if (boundingBox) this.box.union(boundingBox);
    geometry.boundingSphere = this.box.getBoundingSphere(geometry.boundingSphere ?? new Sphere());
  }

  /**
   * three.js uploads a geometry's attributes before it says which view it is drawing. So every
   * list's buffer is listed, under a name that no shader has.
   * @param {ListAttributes[]} lists
   */
  registerLists(lists) {
    const { attributes } = this.geometry;
    const all = lists.flatMap((list) => list.attributes(this.#level).map(([, each]) => each));
    const oneForEachBuffer = [...new Map(all.map((each) => [each.data, each])).values()];
    for (let k = oneForEachBuffer.length; attributes[`#${k}`]; k++) delete attributes[`#${k}`];
    oneForEachBuffer.forEach((each, k) => (attributes[`#${k}`] = each));
    this.select(lists[0]);
  }

  /**
   * Makes the next draw show this list's instances.
   * @param {ListAttributes} list
   */
  select(list) {
    for (const [name, attribute] of list.attributes(this.#level)) {
      this.geometry.attributes[name] = attribute;
    }
    this.geometry.instanceCount = list.count(this.#level);
  }
}
