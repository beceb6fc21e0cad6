/** @import { Object3D } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */

/** An id is a generation times this, plus a slot. */
const ID_SLOTS = 2 ** 26;

/**
 * The instances of one object, in the order of its own instances.
 * @typedef {{object: Object3D, ids: number[]}} Source
 */

/** Which of a scene's objects each instance was made from. It goes by ids, and so survives any edit. */
export class SourceMap {
  #instances;
  /** @type {Map<Object3D, Source>} */
  #byObject = new Map();
  /** @type {(Source | undefined)[]} by the slot of an instance's id, as is the next */
  #sources = [];
  /** @type {number[]} */
  #instanceIds = [];

  /** @param {InstanceBuffer} instances */
  constructor(instances) {
    this.#instances = instances;
  }

  /** @param {Object3D} object */
  has(object) {
    return this.#byObject.has(object);
  }

  /** @type {(object: Object3D, first: number, count: number) => void} its instances are new, and side by side */
  add(object, first, count) {
    /** @type {Source} */
    const source = { object, ids: new Array(count) };
    this.#byObject.set(object, source);
    for (let k = 0; k < count; k++) {
      const id = (source.ids[k] = this.#instances.idAt(first + k));
      const slot = id - ID_SLOTS * Math.floor(id / ID_SLOTS);
      this.#sources[slot] = source;
      this.#instanceIds[slot] = k;
    }
  }

  /**
   * Those of an object's instances that are still there.
   * @param {Object3D} object
   */
  indicesOf(object) {
    const ids = this.#byObject.get(object)?.ids ?? [];
    return ids.map((id) => this.#instances.indexOf(id)).filter((index) => index >= 0);
  }

  /**
   * Forgets an object, and returns its `indicesOf`.
   * @param {Object3D} object
   */
  take(object) {
    const [source, indices] = [this.#byObject.get(object), this.indicesOf(object)];
    this.#byObject.delete(object);
    for (const id of source?.ids ?? [])
      if (this.#sources[id % ID_SLOTS] === source) this.#sources[id % ID_SLOTS] = undefined;
    return indices;
  }

  /** @param {number} index */
  sourceAt(index) {
    // Asking for an id would make a buffer that has none start to keep them.
    if (!this.#byObject.size) return null;
    const id = this.#instances.idAt(index);
    const [source, instanceId] = [this.#sources[id % ID_SLOTS], this.#instanceIds[id % ID_SLOTS]];
    return source?.ids[instanceId] === id ? { object: source.object, instanceId } : null;
  }

  /**
   * @param {Object3D} object
   * @param {number} instanceId
   */
  indexOf(object, instanceId) {
    const id = this.#byObject.get(object)?.ids[instanceId];
    return id === undefined ? -1 : this.#instances.indexOf(id);
  }
}
