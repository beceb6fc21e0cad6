/**
 * The height in pixels that each camera was last drawn at. Levels go by it in shadows too, which are drawn
 * before the camera's viewport is set, and in culls that are made outside any render.
 */

/** @import { Camera } from 'three' */

/** @type {WeakMap<Camera, number>} */
const heights = new WeakMap();
/** For a camera that has never been drawn for. */
let latest = 1080;

/** @param {Camera} camera */
export const viewportHeightOf = (camera) => heights.get(camera) ?? latest;

/**
 * @param {Camera} camera
 * @param {number} height
 * @param {boolean} [isGuess] if so, it counts only for a new camera
 */
export function noteViewport(camera, height, isGuess = false) {
  if (height > 0 && !(isGuess && heights.has(camera))) heights.set(camera, (latest = height));
}
