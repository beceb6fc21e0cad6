/** Finds the kinds whose meshes or geometries the caller has changed, by comparing them with notes. */
import { afterGeometry, noteGeometry } from '../drawing/geometry-notes.js';

/** @import { Appearance, Part } from '../drawing/part.js' */

/** In place of a kind, in notes that are no longer wanted. */
const ERASED = -1;

/** @type {(notes: unknown[], appearance: Appearance) => void} */
function noteAppearance(notes, appearance) {
  const { geometry, material, castShadow, receiveShadow, renderOrder, layers } = appearance;
  notes.push(appearance, geometry, castShadow, receiveShadow, renderOrder, layers?.mask);
  notes.push(appearance.customDepthMaterial, appearance.customDistanceMaterial);
  notes.push(material, Array.isArray(material) ? [...material] : undefined);
  noteGeometry(notes, geometry);
}

/** @type {(materials: unknown[], noted: unknown[]) => boolean} */
function haveSameSlots(materials, noted) {
  for (let k = 0; k < noted.length; k++) if (materials[k] !== noted[k]) return false;
  return materials.length === noted.length;
}

/** @type {(notes: any[], at: number) => number} as `afterGeometry` */
function afterAppearance(notes, at) {
  const appearance = notes[at];
  const isSame =
    appearance.geometry === notes[at + 1] &&
    appearance.castShadow === notes[at + 2] &&
    appearance.receiveShadow === notes[at + 3] &&
    appearance.renderOrder === notes[at + 4] &&
    appearance.layers?.mask === notes[at + 5] &&
    appearance.customDepthMaterial === notes[at + 6] &&
    appearance.customDistanceMaterial === notes[at + 7] &&
    appearance.material === notes[at + 8] &&
    (notes[at + 9] === undefined || haveSameSlots(notes[at + 8], notes[at + 9]));
  return isSame ? afterGeometry(notes, at + 10, notes[at + 1]) : -1;
}

export class ChangePoller {
  /** @type {any[]} for each kind: its number, how many notes it has with these two, and those of its parts */
  #notes = [];
  /** @type {number[]} where each kind's notes start */
  #starts = [];
  #erased = 0;

  /**
   * Remembers how a kind's parts are now.
   * @param {number} kind
   * @param {Part[]} parts
   */
  note(kind, parts) {
    this.#erase(kind);
    const notes = this.#notes;
    const start = (this.#starts[kind] = notes.push(kind, 0) - 2);
    // A last level serves those beyond it too.
    parts.forEach(({ appearance }, k) => {
      if (appearance !== parts[k - 1]?.appearance) noteAppearance(notes, appearance);
    });
    notes[start + 1] = notes.length - start;
  }

  /** @param {number} kind */
  #erase(kind) {
    const [notes, start] = [this.#notes, this.#starts[kind]];
    if (start === undefined) return;
    notes[start] = ERASED;
    notes.fill(null, start + 2, start + notes[start + 1]);
    this.#erased += notes[start + 1];
    if (2 * this.#erased < notes.length) return;
    let kept = 0;
    for (let at = 0, length; at < notes.length; at += length) {
      length = notes[at + 1];
      if (notes[at] === ERASED) continue;
      this.#starts[notes[at]] = kept;
      for (let k = 0; k < length; k++) notes[kept++] = notes[at + k];
    }
    notes.length = kept;
    this.#erased = 0;
  }

  /** @param {Set<number>} changed gets the kinds that are not as noted */
  poll(changed) {
    const notes = this.#notes;
    for (let start = 0; start < notes.length; start += notes[start + 1]) {
      if (notes[start] === ERASED) continue;
      const end = start + notes[start + 1];
      let at = start + 2;
      while (at >= 0 && at < end) at = afterAppearance(notes, at);
      if (at < 0) changed.add(notes[start]);
    }
  }
}
