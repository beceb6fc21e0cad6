/** Keeps each scene's view and settings for as long as the browser's tab is open. */

/** @import { Stage } from './stage.js' */

/** @param {string} scene */
const keyOf = (scene) => `${scene}${location.search}`;

/**
 * @param {Stage} stage
 * @param {string} scene
 */
export function saveState({ gui, camera }, scene) {
  const state = { settings: gui.save(), eye: camera.lens.position, target: camera.controls.target };
  try {
    sessionStorage.setItem(keyOf(scene), JSON.stringify(state));
  } catch {
    // Where storage is switched off, a scene just starts afresh.
  }
}

/** @param {string} scene */
function savedState(scene) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(scene)) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {Stage} stage
 * @param {string} scene
 */
export function restoreState({ gui, camera }, scene) {
  const state = savedState(scene);
  if (!state) return;
  gui.load(state.settings);
  camera.lens.position.copy(state.eye);
  camera.controls.target.copy(state.target);
}
