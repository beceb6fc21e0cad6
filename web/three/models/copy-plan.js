/** Decides how many copies a pool gets of each small part, so that thousands of kinds take bounded memory. */
import { MOST_COPIES, PACKED_VERTICES, powerOfTwoUpTo } from '../drawing/copies.js';

/** @import { InstanceBuffer } from '../../index.js' */

/** All of a model's copies have at most so many vertices: 8 MB, with normals and uvs. */
const MOST_VERTICES = 2 ** 18;
/** With no more kinds than this, each gets copies however few instances it has. Its programs then never change. */
const FEW_KINDS = 32;
/** Otherwise a kind needs so many instances for each copy. */
const INSTANCES_FOR_COPY = 4;

export class CopyPlan {
  #instances;
  /** @type {Uint8Array | undefined} by kind, how many copies its instances call for; nothing with few kinds */
  #wanted;
  /** What each kind that wants copies may take. */
  #vertices = MOST_VERTICES / FEW_KINDS;
  // What it was made for.
  #instanceCount = 0;
  #kindsSetSince = 0;

  /** @param {InstanceBuffer} instances */
  constructor(instances) {
    this.#instances = instances;
  }

  noteKindSet() {
    this.#kindsSetSince++;
  }

  /**
   * Counts the instances again once much has changed.
   * @param {number} kindCount
   * @param {(kind: number) => void} onChange is told of each kind whose copies may now differ
   */
  follow(kindCount, onChange) {
    if (kindCount <= FEW_KINDS) return;
    const [{ count }, before] = [this.#instances, this.#instanceCount];
    const isSettled =
      count <= 2 * before && 2 * count >= before && 8 * this.#kindsSetSince < kindCount;
    if (this.#wanted && isSettled) return;
    this.#instanceCount = count;
    this.#kindsSetSince = 0;

    const counts = new Uint32Array(kindCount);
    for (const kind of this.#instances.getColumn('kind')) counts[kind]++;
    const wanted = Uint8Array.from(counts, (each) =>
      powerOfTwoUpTo(Math.max(1, Math.min(each / INSTANCES_FOR_COPY, MOST_COPIES))),
    );
    const wanting = wanted.reduce((sum, copies) => sum + Number(copies > 1), 0);
    const vertices = powerOfTwoUpTo(MOST_VERTICES / Math.max(wanting, FEW_KINDS));
    for (let kind = 0; kind < kindCount; kind++) {
      const old = this.#wantedBy(kind);
      if (wanted[kind] !== old || (old > 1 && vertices !== this.#vertices)) onChange(kind);
    }
    this.#wanted = wanted;
    this.#vertices = vertices;
  }

  /** @param {number} kind */
  #wantedBy(kind) {
    return this.#wanted ? (this.#wanted[kind] ?? 1) : MOST_COPIES;
  }

  /**
   * @param {number} kind
   * @param {number} vertices of one of its small pieces
   * @param {number} pieces how many of those it has
   */
  copiesOf(kind, vertices, pieces) {
    const room = Math.min(PACKED_VERTICES, this.#vertices / pieces);
    return powerOfTwoUpTo(Math.max(1, Math.min(this.#wantedBy(kind), room / vertices)));
  }
}
