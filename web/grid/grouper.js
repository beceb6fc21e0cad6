/** What an InstancedRenderContext and an adapter's grid both need: the callbacks, and their passes. */
import {
  checkBoolean,
  checkBox,
  checkDistance,
  checkFinite,
  checkNumber,
  checkRecord,
  wrongType,
} from '../core/check.js';
import { core, loadCore } from '../core/core.js';
import { gridInternals } from './cell-grid.js';
import { CellKinds } from './cell-kinds.js';
import { Pass, recordFormat } from './pass.js';

/** @import { Box } from '../core/check.js' */
/** @import { CellGrid, Grid } from './cell-grid.js' */
/** @import { KindCallbacks } from './cell-kinds.js' */
/** @import { View } from './pass.js' */
/** @import { TransformCallback } from './transforms.js' */

/**
 * `margin` is how far, in world units, a cell's meshes may reach past the cell. `cellAttribute` gives
 * each record the cell's value, as the attribute `cell`.
 * @typedef {KindCallbacks & {getTransform?: TransformCallback, margin?: number, cellAttribute?: boolean}} ContextOptions
 */

const CALLBACKS = ['getKey', 'getMeshesAndMaterial', 'getTransform', 'isOpaque', 'getColor'];

/** @type {View} */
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
  /** Rises with each invalidation. */
  invalidations = 0;
  /** @type {Set<Pass>} */
  #passes = new Set();
  #forgetting = false;
  #surveyed = { epoch: -1, version: 0 };

  /**
   * @param {string} method
   * @param {ContextOptions} options
   * @param {string[]} [moreKeys] that the options may have
   */
  constructor(method, options, moreKeys = []) {
    checkRecord(method, 'options', options, [...CALLBACKS, 'margin', 'cellAttribute', ...moreKeys]);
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
    loadCore();
    this.kinds = new CellKinds(method, { getKey, getMeshesAndMaterial, isOpaque, getColor });
  }

  /** @param {string} method */
  newPass(method) {
    const pass = new Pass(method, this.kinds, this.format);
    this.#passes.add(pass);
    return pass;
  }

  /** @param {Pass} pass */
  endPass(pass) {
    this.#passes.delete(pass);
    pass.dispose();
  }

  /**
   * Counts from the next `beginCall`, since a callback may be running.
   * @param {string} method
   * @param {Box} [box]
   */
  invalidate(method, box) {
    this.kinds.lifetime.check(method);
    const sides = box === undefined ? undefined : checkBox(method, 'box', box, checkNumber);
    if (!sides) this.#forgetting = true;
    else if (this.format.getTransform) for (const pass of this.#passes) pass.invalidate(sides);
    this.invalidations++;
  }

  beginCall() {
    if (this.#forgetting) this.kinds.forget();
    this.#forgetting = false;
  }

  /**
   * Asks about every value in the grid, for a renderer that must know its draws before its views. It
   * always takes the same grid, and looks only at what has changed.
   * @param {string} method
   * @param {Grid} grid
   */
  survey(method, grid) {
    const { kinds } = this;
    const version = core.ib_cell_grid_version(grid.open(method), false);
    const since = kinds.epoch === this.#surveyed.epoch ? this.#surveyed.version : 0;
    if (since === version) return;
    core.ib_kinds_survey(kinds.address, grid.open(method), since);
    kinds.learn(method);
    this.#surveyed = { epoch: kinds.epoch, version };
  }
}
