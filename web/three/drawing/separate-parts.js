import { Batch } from './batch.js';
import { MorphWeights, readMorphWeights } from './morph-weights.js';
import { boxAroundParts, meshesOf } from './part.js';

/** @import { Meshes } from '../../for-adapters.js' */
/** @import { Part } from './part.js' */

/** A few parts, each with a batch of its own for each material: a mesh's levels, or a grid's meshes. */
export class SeparateParts {
  /** @type {Part[]} */
  parts = [];
  /** @type {Batch[]} replaced, never changed */
  batches = [];
  /** @type {MorphWeights | undefined} a mesh's, if its instances have their own */
  poses;
  /** @type {Map<Part, Batch[]>} */
  #byPart = new Map();
  /** @type {object[]} each part's box, when it was last followed */
  #boxes = [];
  #revision = 0;
  /** @type {{margin: number, meshes: Meshes} | undefined} */
  #measured;

  /**
   * Replaces the parts. The batches of parts that remain are kept; the others are disposed of.
   * @param {Part[]} parts
   */
  setParts(parts) {
    const old = this.#byPart;
    this.#byPart = new Map(parts.map((part) => [part, old.get(part) ?? [new Batch(part, 0)]]));
    for (const [part, batches] of old)
      if (!this.#byPart.has(part)) batches.forEach((batch) => batch.dispose());
    this.parts = parts;
    this.#boxes = [];
    this.#revision++;
    this.batches = [...this.#byPart.values()].flat();
    return this;
  }

  /** Catches up with the caller's geometries and materials. Returns a number that rises when a box changes. */
  follow() {
    const { parts } = this;
    for (let k = 0; k < parts.length; k++) {
      const part = parts[k];
      part.follow();
      if (this.#boxes[k] !== part.watcher.box) {
        this.#boxes[k] = part.watcher.box;
        this.#measured = undefined;
        this.#revision++;
      }
      const { material } = part.appearance;
      if (Array.isArray(material)) this.#addSlots(part, material.length);
    }
    this.#followWeights(parts[0]?.appearance.morphTexture);
    return this.#revision;
  }

  /** @param {import('three').DataTexture | null | undefined} texture */
  #followWeights(texture) {
    if (!texture && !this.poses) return;
    if (texture !== this.poses?.texture)
      this.poses = texture ? new MorphWeights(texture) : undefined;
    const poseTraits = this.poses?.follow().traits;
    for (const batch of this.batches)
      if (batch.poseTraits !== poseTraits)
        Object.assign(batch, {
          poseTraits,
          readPose: readMorphWeights,
          revision: batch.revision + 1,
        });
  }

  /**
   * @param {Part} part
   * @param {number} count
   */
  #addSlots(part, count) {
    const batches = /** @type {Batch[]} */ (this.#byPart.get(part));
    if (count <= batches.length) return;
    while (batches.length < count) batches.push(new Batch(part, batches.length));
    this.batches = [...this.#byPart.values()].flat();
  }

  /** @param {number} margin */
  meshesWith(margin) {
    if (this.#measured?.margin !== margin)
      this.#measured = { margin, meshes: meshesOf(boxAroundParts(this.parts), margin, false) };
    return this.#measured.meshes;
  }

  partsOf() {
    return this.parts;
  }

  dispose() {
    for (const batch of this.batches) batch.dispose();
  }
}
