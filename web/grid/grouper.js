/** What an InstancedRenderContext and an adapter's grid both need: the callbacks, and a grouping for each view. */
import {
  checkBoolean,
  checkBox,
  checkDistance,
  checkFinite,
  checkNumber,
  checkRecord,
  wrongType,
} from '../base/check.js';
import { core, loadPart } from '../core/core.js';
import { gridWasm } from '../generated/wasm.js';
import { gridInternals } from './cell-grid.js';
import { CellPalette } from './cell-palette.js';
import { Grouping, recordFormat } from './grouping.js';

/** @import { Box } from '../base/check.js' */
/** @import { CellGrid } from './cell-grid.js' */
/** @import { Grid } from './grid-state.js' */
/** @import { CellCallbacks } from './cell-palette.js' */
/** @import { GroupingView } from './grouping.js' */
/** @import { TransformCallback } from './transforms.js' */

/**
 * `margin` is how far, in world units, a cell's meshes may reach past the cell. `cellAttribute` gives
 * each record the cell's value, as the attribute `cell`.
 * @typedef {CellCallbacks & {getTransform?: TransformCallback, margin?: number, cellAttribute?: boolean}} ContextOptions
 */

const CALLBACKS = ['getKey', 'getMeshesAndMaterial', 'getTransform', 'isOpaque', 'getColor'];
const CONTEXT_OPTIONS = /* @__PURE__ */ CALLBACKS.concat('margin', 'cellAttribute');

/** @type {GroupingView} */
export const EVERYTHING = {
  viewProjection: new Array(16).fill(0),
  margin: 0,
  volume: [-1, -1, -1, 1, 1, 1].map((side) => side * Infinity),
};

/**
 * @param {string} method
 * @param {CellGrid} grid
 */
export function checkGrid(method, grid) {
  const internals = gridInternals.get(grid);
  if (!internals) throw wrongType(method, 'grid', 'a CellGrid', grid);
  internals.open(method);
  return internals;
}

export class Grouper {
  /** @type {CellCallbacks} */
  #callbacks;
  /** Rises with each invalidation. */
  invalidations = 0;
  /** @type {Set<Grouping>} */
  #groupings = new Set();
  #forgetting = false;
  #described = { epoch: -1, version: 0 };

  /**
   * @param {string} method
   * @param {ContextOptions} options
   * @param {string[]} [moreKeys] that the options may have
   */
  constructor(method, options, moreKeys = []) {
    checkRecord(method, 'options', options, [...CONTEXT_OPTIONS, ...moreKeys]);
    const {
      getKey,
      getMeshesAndMaterial,
      getTransform,
      isOpaque,
      getColor,
      margin = 0,
      cellAttribute = false,
    } = options;
    [getKey, getMeshesAndMaterial, getTransform, isOpaque, getColor].forEach((callback, k) => {
      const optional = callback === undefined && CALLBACKS[k] !== 'getMeshesAndMaterial';
      if (typeof callback !== 'function' && !optional)
        throw wrongType(method, CALLBACKS[k], 'a function', callback);
    });
    this.margin = checkDistance(method, 'margin', checkFinite(method, 'margin', margin));
    this.format = recordFormat(
      getTransform,
      Boolean(getColor),
      checkBoolean(method, 'cellAttribute', cellAttribute),
    );
    loadPart(gridWasm);
    this.#callbacks = { getKey, getMeshesAndMaterial, isOpaque, getColor };
    this.palette = new CellPalette(method, this.#callbacks);
  }

  /**
   * Starts afresh, after the palette has been freed.
   * @param {string} method
   */
  newPalette(method) {
    this.palette = new CellPalette(method, this.#callbacks);
    this.#described.epoch = -1;
  }

  /** @param {string} method */
  newGrouping(method) {
    const grouping = new Grouping(method, this.palette, this.format);
    this.#groupings.add(grouping);
    return grouping;
  }

  /** @param {Grouping} grouping */
  endGrouping(grouping) {
    this.#groupings.delete(grouping);
    grouping.dispose();
  }

  /**
   * Counts from the next `beginCall`, since a callback may be running.
   * @param {string} method
   * @param {Box} [box]
   */
  invalidate(method, box) {
    this.palette.lifetime.check(method);
    const sides = box === undefined ? undefined : checkBox(method, 'box', box, checkNumber);
    if (!sides) this.#forgetting = true;
    else if (this.format.getTransform)
      for (const grouping of this.#groupings) grouping.invalidate(sides);
    this.invalidations++;
  }

  beginCall() {
    if (this.#forgetting) this.palette.forget();
    this.#forgetting = false;
  }

  /**
   * Asks about every value in the grid, for a renderer that must know its draws before its views. It
   * always takes the same grid, and looks only at what has changed.
   * @param {string} method
   * @param {Grid} grid
   */
  describeAllValues(method, grid) {
    const { palette } = this;
    const version = grid.version(method);
    const since = palette.epoch === this.#described.epoch ? this.#described.version : 0;
    if (since === version) return;
    core.ib_palette_list_unknown(palette.address, grid.open(method), since);
    palette.learn(method);
    this.#described = { epoch: palette.epoch, version };
  }
}
