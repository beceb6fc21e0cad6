import { checkBox, checkNumber, checkVector, wrongType } from '../base/check.js';
import { DISPOSE } from '../base/lifetime.js';
import { checkGrid, EVERYTHING, Grouper } from './grouper.js';

/** @import { Box, Matrix } from '../base/check.js' */
/** @import { Source } from '../core/source.js' */
/** @import { CellGrid } from './cell-grid.js' */
/** @import { Grouping, GroupingView } from './grouping.js' */

/** @typedef {import('./grouper.js').ContextOptions} ContextOptions */
/** @typedef {{drawMeshInstanced(mesh: any, group: Source, material: any): unknown}} GroupRenderer */

/** More calls than this in one frame are taken for a forgotten reset. */
const MOST_CALLS = 64;

/** Groups a grid's cells into instanced draws, and keeps the groups: a frame costs what changed. */
export class InstancedRenderContext {
  #grouper;
  /** @type {Grouping[]} */
  #groupings = [];
  /** The render calls so far in this frame; always 0 until the first reset. */
  #calls = 0;
  #hasFrames = false;
  #rendering = false;

  /** @param {ContextOptions} options */
  constructor(options) {
    const method = 'new InstancedRenderContext';
    this.#grouper = new Grouper(method, options);
  }

  /**
   * Calls `renderer.drawMeshInstanced(mesh, group, material)` for each key and sub-mesh.
   * @param {CellGrid} grid
   * @param {GroupRenderer} renderer
   */
  renderInstanced(grid, renderer) {
    const method = 'InstancedRenderContext.renderInstanced';
    this.#render(method, grid, renderer, EVERYTHING);
  }

  /**
   * Only the cells that the closed box touches. It is in world units, and sides may be infinite.
   * @param {Box} box
   * @param {CellGrid} grid
   * @param {GroupRenderer} renderer
   */
  renderVolumeInstanced(box, grid, renderer) {
    const method = 'InstancedRenderContext.renderVolumeInstanced';
    this.#render(method, grid, renderer, {
      ...EVERYTHING,
      volume: checkBox(method, 'box', box, checkNumber),
    });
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
      margin: this.#grouper.margin,
    };
    this.#render(method, grid, renderer, view);
  }

  /**
   * @param {string} method
   * @param {CellGrid} grid
   * @param {GroupRenderer} renderer
   * @param {GroupingView} view
   */
  #render(method, grid, renderer, view) {
    this.#checkIdle(method);
    const internals = checkGrid(method, grid);
    if (typeof renderer?.drawMeshInstanced !== 'function') {
      throw wrongType(method, 'renderer', 'an object with drawMeshInstanced()', renderer);
    }
    if (this.#calls === MOST_CALLS) {
      throw new RangeError(
        `${method}: a frame has at most ${MOST_CALLS} render calls; start each with resetFrameBuffers()`,
      );
    }
    this.#grouper.beginCall();

    const grouping = (this.#groupings[this.#calls] ??= this.#grouper.newGrouping(method));
    this.#rendering = true;
    try {
      grouping.update(method, internals, view);
      if (this.#hasFrames) this.#calls++;
      for (const draw of grouping.filledDraws()) {
        const group = /** @type {Source} */ (grouping.group(draw.group));
        for (const [mesh, material] of draw.parts)
          renderer.drawMeshInstanced(mesh, group, material);
      }
    } finally {
      this.#rendering = false;
    }
  }

  /** @param {string} method */
  #checkIdle(method) {
    this.#grouper.palette.lifetime.check(method);
    if (this.#rendering)
      throw new Error(`${method}: called from inside a render call of this context`);
  }

  /** Starts a frame. Each render call in it keeps its own groups, good until the next reset. */
  resetFrameBuffers() {
    const method = 'InstancedRenderContext.resetFrameBuffers';
    this.#checkIdle(method);
    this.#hasFrames = true;
    this.#calls = 0;
  }

  /**
   * From the next render call on, forgets every callback's answers; or given a box in the world, only
   * those of `getTransform` for the cells that it touches.
   * @param {Box} [box]
   */
  invalidate(box) {
    const method = 'InstancedRenderContext.invalidate';
    this.#grouper.invalidate(method, box);
  }

  /** Frees the memory at once, that of the groups too. */
  dispose() {
    if (this.#rendering) this.#checkIdle('InstancedRenderContext.dispose');
    this.#grouper.palette.lifetime.end();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
