import {
  checkBox,
  checkDistance,
  checkFinite,
  checkNumber,
  checkRecord,
  checkVector,
  wrongType,
} from '../core/check.js';
import { loadCore } from '../core/core.js';
import { CELL_LIMIT } from '../generated/boundary.js';
import { gridInternals } from './cell-grid.js';
import { CellKinds } from './cell-kinds.js';
import { Pass } from './pass.js';

/** @import { Box, Matrix } from '../core/check.js' */
/** @import { Source } from '../core/source.js' */
/** @import { CellGrid, Grid } from './cell-grid.js' */
/** @import { KindCallbacks } from './cell-kinds.js' */
/** @import { View } from './pass.js' */
/** @import { TransformCallback } from './transforms.js' */

/**
 * `margin` is how far, in world units, a cell's meshes may reach past the cell.
 * @typedef {KindCallbacks & {getTransform?: TransformCallback, margin?: number}} ContextOptions
 */
/** @typedef {{drawMeshInstanced(mesh: any, group: Source, material: any): unknown}} GroupRenderer */

/** More calls than this in one frame are taken for a forgotten reset. */
const MAX_PASSES = 64;
const CALLBACKS = ['getKey', 'getMeshesAndMaterial', 'getTransform', 'isOpaque'];

/** @type {View} */
const EVERYTHING = {
  viewProjection: new Array(16).fill(0),
  margin: 0,
  cells: [-1, -1, -1, 1, 1, 1].map((side) => side * CELL_LIMIT),
};

/**
 * The cells that a closed box touches, as the core's `cell_box`.
 * @param {number[]} box
 * @param {Grid} grid
 */
function cellsTouching(box, { origin, cellSize }) {
  return box.map((side, k) => {
    const [start, size] = [origin[k % 3], cellSize[k % 3]];
    let cell = Math.floor((side - start) / size);
    // The division may round across a face.
    if (start + cell * size > side) cell--;
    else if (start + (cell + 1) * size <= side) cell++;
    return Math.max(-CELL_LIMIT, Math.min(CELL_LIMIT, k < 3 ? cell : cell + 1));
  });
}

/** Groups a grid's cells into instanced draws, and keeps the groups: a frame costs what changed. */
export class InstancedRenderContext {
  #kinds;
  #getTransform;
  #margin;
  /** @type {Pass[]} */
  #passes = [];
  /** The render calls so far in this frame; always 0 until the first reset. */
  #calls = 0;
  #hasFrames = false;
  #rendering = false;
  #invalidated = false;

  /** @param {ContextOptions} options */
  constructor(options) {
    const method = 'new InstancedRenderContext';
    checkRecord(method, 'options', options, [...CALLBACKS, 'margin']);
    const { getKey, getMeshesAndMaterial, getTransform, isOpaque, margin = 0 } = options;
    [getKey, getMeshesAndMaterial, getTransform, isOpaque].forEach((callback, k) => {
      const optional = callback === undefined && CALLBACKS[k] !== 'getMeshesAndMaterial';
      if (typeof callback !== 'function' && !optional) {
        throw wrongType(method, CALLBACKS[k], 'a function', callback);
      }
    });
    this.#margin = checkDistance(method, 'margin', checkFinite(method, 'margin', margin));
    this.#getTransform = getTransform;
    loadCore();
    this.#kinds = new CellKinds(method, { getKey, getMeshesAndMaterial, isOpaque });
  }

  /**
   * Calls `renderer.drawMeshInstanced(mesh, group, material)` for each key and sub-mesh.
   * @param {CellGrid} grid
   * @param {GroupRenderer} renderer
   */
  renderInstanced(grid, renderer) {
    this.#render('InstancedRenderContext.renderInstanced', grid, renderer, () => EVERYTHING);
  }

  /**
   * Only the cells that the closed box touches. It is in world units, and sides may be infinite.
   * @param {Box} box
   * @param {CellGrid} grid
   * @param {GroupRenderer} renderer
   */
  renderVolumeInstanced(box, grid, renderer) {
    const method = 'InstancedRenderContext.renderVolumeInstanced';
    const sides = checkBox(method, 'box', box, checkNumber);
    this.#render(method, grid, renderer, (internals) => ({
      ...EVERYTHING,
      cells: cellsTouching(sides, internals),
    }));
  }

  /**
   * At least every cell that the frustum touches, each grown by the context's `margin`.
   * @param {Matrix} viewProjection
   * @param {CellGrid} grid
   * @param {GroupRenderer} renderer
   */
  renderVisibleInstanced(viewProjection, grid, renderer) {
    const method = 'InstancedRenderContext.renderVisibleInstanced';
    const view = {
      ...EVERYTHING,
      viewProjection: checkVector(method, 'viewProjection', viewProjection, 16),
      margin: this.#margin,
    };
    this.#render(method, grid, renderer, () => view);
  }

  /**
   * @param {string} method
   * @param {CellGrid} grid
   * @param {GroupRenderer} renderer
   * @param {(grid: Grid) => View} viewOf
   */
  #render(method, grid, renderer, viewOf) {
    this.#checkIdle(method);
    const internals = gridInternals.get(grid);
    if (!internals) throw wrongType(method, 'grid', 'a CellGrid', grid);
    internals.open(method);
    if (typeof renderer?.drawMeshInstanced !== 'function') {
      throw wrongType(method, 'renderer', 'an object with drawMeshInstanced()', renderer);
    }
    if (this.#calls === MAX_PASSES) {
      throw new RangeError(
        `${method}: a frame has at most ${MAX_PASSES} render calls; start each with resetFrameBuffers()`,
      );
    }
    if (this.#invalidated) this.#kinds.forget();
    this.#invalidated = false;

    const pass = (this.#passes[this.#calls] ??= new Pass(method, this.#kinds, this.#getTransform));
    this.#rendering = true;
    try {
      pass.update(method, internals, viewOf(internals));
      if (this.#hasFrames) this.#calls++;
      for (const draw of this.#kinds.draws) {
        const group = pass.group(draw.group);
        if (!group?.count) continue;
        for (const [mesh, material] of draw.parts)
          renderer.drawMeshInstanced(mesh, group, material);
      }
    } finally {
      this.#rendering = false;
    }
  }

  /** @param {string} method */
  #checkIdle(method) {
    this.#kinds.lifetime.check(method);
    if (this.#rendering)
      throw new Error(`${method}: called from inside a render call of this context`);
  }

  /** Starts a frame. Each render call in it keeps its own groups, good until the next reset. */
  resetFrameBuffers() {
    this.#checkIdle('InstancedRenderContext.resetFrameBuffers');
    this.#hasFrames = true;
    this.#calls = 0;
  }

  /** Forgets every callback's answers, from the next render call on. */
  invalidate() {
    this.#kinds.lifetime.check('InstancedRenderContext.invalidate');
    this.#invalidated = true;
  }

  /** Frees the memory at once, that of the groups too. */
  dispose() {
    if (this.#rendering) this.#checkIdle('InstancedRenderContext.dispose');
    this.#kinds.lifetime.end();
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}
