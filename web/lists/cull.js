import { versionOf } from './occluders.js';

/** @import { Occluders } from './occluders.js' */

/**
 * A camera, in the space of what it looks at. A view is never changed: a camera that moves gets a new one.
 * @typedef {object} View
 * @property {number[]} matrix to clip space
 * @property {number[]} lodMatrix to the clip space of the camera whose sizes on screen count
 * @property {number[]} eye
 * @property {Occluders | null} occluders
 * @property {number[]} [occluderMatrix] from their space to clip space, if that is not `matrix`
 * @property {number[]} [units] the distance that one unit along each axis counts for
 * @property {boolean} [unbounded] whether what is outside the frustum is kept too
 * @property {[pixels: number, viewportHeight: number]} [pixelError] what a level's error may cover
 */

/**
 * What one view sees of a buffer or a grid. This is the one place that decides whether to cull again.
 * @abstract
 * @template Rules all else that decides what is kept. Like a view, it is replaced and never changed
 */
export class Cull {
  /** Rises each time that it culls. */
  revision = 0;
  /** @type {View | undefined} */
  view;
  /** @type {Rules | undefined} */
  rules;
  #version = NaN;
  #occludersVersion = 0;

  /**
   * Culls, unless nothing that matters has changed since the last time. Returns whether it did.
   * @param {string} method
   * @param {View} view
   * @param {Rules} rules
   */
  update(method, view, rules) {
    const occludersVersion = view.occluders ? versionOf(view.occluders) : 0;
    if (
      view === this.view &&
      rules === this.rules &&
      this.contentVersion() === this.#version &&
      occludersVersion === this.#occludersVersion
    )
      return false;
    // If culling throws, the next update tries again.
    this.invalidate();
    this.#version = this.select(method, view, rules);
    this.view = view;
    this.rules = rules;
    this.#occludersVersion = occludersVersion;
    this.revision++;
    return true;
  }

  /**
   * Updates with the last view and rules, if there have been any.
   * @param {string} method
   */
  repeat(method) {
    if (this.view && this.rules) this.update(method, this.view, this.rules);
  }

  /** Has the next update cull, whatever has changed. */
  invalidate() {
    this.#version = NaN;
  }

  /**
   * A number that differs once an edit may have changed what the last cull kept.
   * @abstract
   * @returns {number}
   */
  contentVersion() {
    return NaN;
  }

  /**
   * Culls, and returns the content version that the result holds for.
   * @abstract
   * @param {string} _method
   * @param {View} _view
   * @param {Rules} _rules
   * @returns {number}
   */
  select(_method, _view, _rules) {
    return NaN;
  }
}
