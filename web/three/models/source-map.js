/** @import { Object3D } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */

/** An id is a generation times this, plus a slot. */
const ID_SLOTS = 2 ** 26;

/** Which of a scene's objects each instance was made from. It goes by ids, and so survives any edit. */
export class SourceMap {
  #instances;
  #objects;
  #instanceIds;
  /** Each instance's id, in the order in which they were made. */
  #ids;
  /** Each instance's place in `#ids`, by its id's slot. */
  #orderBySlot;
  /** @type {Map<Object3D, number> | undefined} the place of each object's first instance */
  #firstByObject;

  /**
   * @param {InstanceBuffer} instances just made
   * @param {{objects: Object3D[], instanceIds: number[]}} sources
   */
  constructor(instances, { objects, instanceIds }) {
    this.#instances = instances;
    this.#objects = objects;
    this.#instanceIds = Uint32Array.from(instanceIds);
    this.#ids = Float64Array.from(objects, (_, index) => instances.idAt(index));
    this.#orderBySlot = new Uint32Array(
      1 + this.#ids.reduce((most, id) => Math.max(most, id % ID_SLOTS), 0),
    );
    this.#ids.forEach((id, order) => (this.#orderBySlot[id % ID_SLOTS] = order));
  }

  /** @param {number} index */
  sourceAt(index) {
    const id = this.#instances.idAt(index);
    const order = this.#orderBySlot[id % ID_SLOTS];
    if (this.#ids[order] !== id) return null;
    return { object: this.#objects[order], instanceId: this.#instanceIds[order] };
  }

  /**
   * @param {Object3D} object
   * @param {number} instanceId
   */
  indexOf(object, instanceId) {
    const objects = this.#objects;
    if (!this.#firstByObject) {
      this.#firstByObject = new Map();
      for (let order = objects.length; order--;) this.#firstByObject.set(objects[order], order);
    }
    const first = this.#firstByObject.get(object) ?? Infinity;
    // A BatchedMesh's deleted instances leave gaps, so it may come sooner than its id says.
    for (let order = Math.min(first + instanceId, objects.length - 1); order >= first; order--) {
      if (objects[order] === object && this.#instanceIds[order] === instanceId)
        return this.#instances.indexOf(this.#ids[order]);
    }
    return -1;
  }
}
