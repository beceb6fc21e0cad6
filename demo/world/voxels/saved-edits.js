import { CellGrid } from '../../../web/index.js';

const KEY = 'instancing-wasm voxel edits';
const CHUNK = [16, 16, 16];

/**
 * The edits that the browser has refused so far, each x, y, z and the cell. They outlast the scene, and
 * are offered again with every new edit.
 * @type {number[][]}
 */
const unsaved = [];

addEventListener('beforeunload', (event) => unsaved.length && event.preventDefault());

/**
 * Reads the stored edits: a sparse grid, whose cells are one more than the world's so that what was dug
 * out is not empty. Throws if storage is refused.
 * @param {() => void} [onDamage]
 */
function readStored(onDamage) {
  const text = localStorage.getItem(KEY);
  try {
    if (text) return CellGrid.deserialize(Uint8Array.from(text, (letter) => letter.charCodeAt(0)));
  } catch {
    onDamage?.();
  }
  return new CellGrid();
}

/** Keeps a visitor's edits to a grid in `localStorage`, which all of the browser's tabs share. */
export class SavedEdits {
  #grid;
  #listening = new AbortController();

  /**
   * Applies the edits so far.
   * @param {CellGrid} grid
   * @param {{onEdit(): void, onUndo(): void, onDamage(): void}} listeners the first two hear of other tabs
   */
  constructor(grid, { onEdit, onUndo, onDamage }) {
    this.#grid = grid;
    this.#applyAll(onDamage);
    const follow = (/** @type {StorageEvent} */ { key, newValue }) => {
      if (key !== KEY) return;
      if (newValue === null) return onUndo();
      this.#applyAll(onDamage);
      onEdit();
    };
    addEventListener('storage', follow, { signal: this.#listening.signal });
  }

  /** @param {() => void} onDamage */
  #applyAll(onDamage) {
    let stored;
    try {
      stored = readStored(onDamage);
    } catch {
      // The visitor hears of it when an edit cannot be stored.
    }
    const chunks = stored?.chunks() ?? new Int32Array(0);
    for (let at = 0; stored && at < chunks.length; at += 3) {
      const min = chunks.subarray(at, at + 3);
      const edits = stored.getRegion(min, CHUNK);
      const cells = this.#grid.getRegion(min, CHUNK).map((cell, k) => (edits[k] || cell + 1) - 1);
      this.#grid.setRegion(min, CHUNK, cells);
    }
    stored?.dispose();
    for (const [x, y, z, cell] of unsaved) this.#grid.set(x, y, z, cell);
  }

  /**
   * Adds to what is stored now, which another tab may have changed. False if the browser refuses.
   * @param {number[][]} places of the cells that have just been edited
   */
  save(places) {
    for (const [x, y, z] of places) unsaved.push([x, y, z, this.#grid.get(x, y, z)]);
    let stored;
    try {
      stored = readStored();
      for (const [x, y, z, cell] of unsaved) stored.set(x, y, z, cell + 1);
      const text = Array.from(stored.serialize(), (byte) => String.fromCharCode(byte)).join('');
      localStorage.setItem(KEY, text);
      unsaved.length = 0;
      return true;
    } catch {
      return false;
    } finally {
      stored?.dispose();
    }
  }

  /** False if the browser refuses. */
  static forget() {
    unsaved.length = 0;
    try {
      localStorage.removeItem(KEY);
      return true;
    } catch {
      return false;
    }
  }

  dispose() {
    this.#listening.abort();
  }
}
