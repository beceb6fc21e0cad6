import { PartBatches } from './batch.js';
import { boxNumbersOf } from './buffer-content.js';
import { Part } from './part.js';

/** @import { Mesh } from 'three' */
/** @import { Meshes } from '../../for-adapters.js' */
/** @import { MeshLevel } from '../objects/arguments.js' */

/** The parts of an InstanceBufferMesh: the mesh itself, and each further level. */
export class MeshLevels {
  #batches = new PartBatches();
  #revision = 0;
  /** @type {{margin: number, meshes: Meshes} | undefined} */
  #measured;

  /**
   * @param {Mesh} owner
   * @param {MeshLevel[]} levels
   */
  constructor(owner, levels) {
    const further = levels.map(({ geometry, material }) => ({
      geometry,
      get material() {
        return material ?? owner.material;
      },
      get morphTargetInfluences() {
        return owner.morphTargetInfluences;
      },
    }));
    this.#batches.setParts([owner, ...further].map((each, level) => new Part(each, { level })));
  }

  get batches() {
    return this.#batches.batches;
  }

  follow() {
    if (!this.#batches.follow()) return this.#revision;
    this.#measured = undefined;
    return ++this.#revision;
  }

  /** @param {number} margin */
  meshesWith(margin) {
    if (this.#measured?.margin !== margin) {
      const numbers = boxNumbersOf(this.partsOf(), margin);
      this.#measured = { margin, meshes: { numbers, byKind: false } };
    }
    return this.#measured.meshes;
  }

  partsOf() {
    return this.#batches.parts;
  }

  dispose() {
    this.#batches.dispose();
  }
}
