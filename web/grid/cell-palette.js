import {
  checkArray,
  checkBoolean,
  checkFloat,
  checkVector,
  wrongType,
  wrongValue,
} from '../base/check.js';
import { allocated, core, heap } from '../core/core.js';
import { Lifetime } from '../base/lifetime.js';
import { NO_GROUP } from '../generated/boundary.js';

/**
 * @typedef {object} CellCallbacks
 * @property {(cell: number) => unknown} [getKey] cells with equal keys share a draw
 * @property {(cell: number) => ReadonlyArray<readonly any[]>} getMeshesAndMaterial
 *   `[mesh, material]` pairs; none for air
 * @property {(cell: number) => boolean} [isOpaque] a cell between six opaque ones is left out
 * @property {(cell: number) => ArrayLike<number> | {isColor: true, r: number, g: number, b: number}} [getColor] RGB or RGBA
 */

/** @typedef {{group: number, parts: unknown[][], smallestCell: number}} KeyMeshes */

/** @type {(method: string, name: string, color: any) => number[]} */
function checkColor(method, name, color) {
  const parts = checkArray(method, name, color?.isColor ? [color.r, color.g, color.b] : color);
  if (parts.length !== 3 && parts.length !== 4)
    throw wrongValue(method, name, '3 or 4 numbers', color);
  return checkVector(method, name, parts, parts.length, checkFloat);
}

/** @type {(a: KeyMeshes, b: KeyMeshes) => number} */
export const bySmallestCell = (a, b) => a.smallestCell - b.smallestCell;

/** Asks the callbacks what each cell value means, once, and tells the core. */
export class CellPalette {
  /** Rises whenever the answers are forgotten. */
  epoch = 0;
  /** Rises whenever `draws` may differ. */
  revision = 0;
  /**
   * With holes, for keys that have no meshes or are no longer known.
   * @type {KeyMeshes[]}
   */
  drawsByGroup = [];

  #callbacks;
  /** @type {Map<unknown, KeyMeshes>} */
  #byKey = new Map();
  /** @type {Map<number, KeyMeshes>} */
  #byCell = new Map();
  /**
   * Each key's group number. It outlasts one `forget()`, so that a key that comes back has the same
   * group objects.
   * @type {Map<unknown, number>}
   */
  #numbers = new Map();
  /** @type {number[]} */
  #freeNumbers = [];

  /**
   * @param {string} method
   * @param {CellCallbacks} callbacks
   */
  constructor(method, callbacks) {
    this.#callbacks = callbacks;
    this.address = allocated(method, core.ib_palette_new(Boolean(callbacks.isOpaque)));
    this.lifetime = new Lifetime(
      'InstancedRenderContext',
      core.ib_palette_free,
      this.address,
    ).ownedBy(this);
  }

  /** One for each key that has meshes, in order of its smallest cell value. */
  get draws() {
    return this.drawsByGroup.filter(Boolean).sort(bySmallestCell);
  }

  /** @param {number} cell a value that it has been asked about */
  drawOf(cell) {
    return this.#byCell.get(cell);
  }

  forget() {
    core.ib_palette_forget(this.address);
    for (const [key, number] of this.#numbers) {
      if (!this.#byKey.has(key) && this.#numbers.delete(key)) this.#freeNumbers.push(number);
    }
    this.#byKey.clear();
    this.#byCell.clear();
    this.drawsByGroup = [];
    this.epoch++;
    this.revision++;
  }

  /**
   * Defines the values that the core has listed as unknown.
   * @param {string} method
   */
  learn(method) {
    const count = core.ib_palette_unknown_count(this.address);
    // A copy, since a callback may render with another context.
    for (const cell of new Uint16Array(heap.u8.buffer, core.ib_palette_unknown(), count).slice())
      this.#define(method, cell);
  }

  /**
   * @param {string} method
   * @param {number} cell
   */
  #define(method, cell) {
    const { getKey, isOpaque, getColor } = this.#callbacks;
    const key = getKey ? getKey(cell) : cell;
    if (key === undefined || key instanceof Promise) {
      throw wrongType(method, `the answer of getKey(${cell})`, 'a key', key);
    }
    const opaque =
      isOpaque && checkBoolean(method, `the answer of isOpaque(${cell})`, isOpaque(cell));
    const draw = this.#byKey.get(key) ?? this.#addDraw(method, key, cell);
    draw.smallestCell = Math.min(draw.smallestCell, cell);
    this.revision++;
    if (getColor && draw.parts.length) {
      const [r, g, b, a = 1] = checkColor(
        method,
        `the answer of getColor(${cell})`,
        getColor(cell),
      );
      allocated(method, core.ib_palette_set_color(this.address, cell, r, g, b, a));
    }
    this.#byCell.set(cell, draw);
    core.ib_palette_define(this.address, cell, draw.group, Boolean(opaque));
  }

  /**
   * @param {string} method
   * @param {unknown} key
   * @param {number} cell
   */
  #addDraw(method, key, cell) {
    const { getMeshesAndMaterial } = this.#callbacks;
    const answer = getMeshesAndMaterial(cell);
    const name = `the answer of getMeshesAndMaterial(${cell})`;
    if (!Array.isArray(answer)) throw wrongType(method, name, 'an array of pairs', answer);
    const parts = Array.from(answer, (pair, k) => {
      if (Array.isArray(pair) && pair.length === 2 && pair[0] != null) return [...pair];
      throw wrongType(method, `item ${k} of ${name}`, 'a pair [mesh, material]', pair);
    });
    const number = this.#numbers.get(key) ?? this.#freeNumbers.pop() ?? this.#numbers.size;
    this.#numbers.set(key, number);
    const draw = { group: parts.length ? number : NO_GROUP, parts, smallestCell: cell };
    if (parts.length) this.drawsByGroup[number] = draw;
    this.#byKey.set(key, draw);
    return draw;
  }
}
