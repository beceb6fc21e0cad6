import { CellGrid } from '../../web/index.js';

const KEY = 'instancing-wasm voxel edits';
const CHUNK = [16, 16, 16];

/** Keeps the chunks that a visitor has changed in `localStorage`, as a second, sparse grid. */
export class SavedEdits {
  #grid;
  /** Each cell is one more than the world's, so that what was dug out is not empty. */
  #edits = new CellGrid();
  #seen;

  /**
   * Applies what was saved before.
   * @param {CellGrid} grid
   */
  constructor(grid) {
    this.#grid = grid;
    try {
      const text = localStorage.getItem(KEY);
      if (text)
        this.#edits = CellGrid.deserialize(Uint8Array.from(text, (letter) => letter.charCodeAt(0)));
    } catch (error) {
      console.warn('The saved edits could not be read.', error);
    }
    copyChunks(this.#edits, grid, this.#edits.chunks(), -1);
    this.#seen = grid.version;
  }

  /** False if the browser would not store them. */
  save() {
    copyChunks(this.#grid, this.#edits, this.#grid.chunks(this.#seen), 1);
    this.#seen = this.#grid.version;
    try {
      localStorage.setItem(
        KEY,
        Array.from(this.#edits.serialize(), (byte) => String.fromCharCode(byte)).join(''),
      );
      return true;
    } catch {
      return false;
    }
  }

  static forget() {
    localStorage.removeItem(KEY);
  }

  dispose() {
    this.#edits.dispose();
  }
}

/**
 * @param {CellGrid} from
 * @param {CellGrid} to
 * @param {Int32Array} chunks
 * @param {number} shift added to each cell
 */
function copyChunks(from, to, chunks, shift) {
  for (let at = 0; at < chunks.length; at += 3) {
    const min = chunks.subarray(at, at + 3);
    to.setRegion(
      min,
      CHUNK,
      from.getRegion(min, CHUNK).map((cell) => cell + shift),
    );
  }
}
