/** Keeps each scene's view, settings and own state for as long as the browser's tab is open. */

/** @import { Scene, Stage } from './stage.js' */

/** @param {string} name */
const keyOf = (name) => `${name}${location.search}`;

/**
 * @param {Stage} stage
 * @param {string} name
 * @param {Scene} scene
 */
export function saveState({ gui, camera }, name, scene) {
  const state = {
    settings: gui.save(),
    eye: camera.lens.position,
    target: camera.controls.target,
    own: scene.save?.(),
  };
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(state));
  } catch {
    // Where storage is switched off, a scene just starts afresh.
  }
}

/** @param {string} name */
function savedState(name) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {Stage} stage
 * @param {string} name
 * @param {Scene} scene
 */
export function restoreState({ gui, camera }, name, scene) {
  const state = savedState(name);
  if (!state) return;
  gui.load(state.settings);
  camera.lens.position.copy(state.eye);
  camera.controls.target.copy(state.target);
  if (state.own) scene.load?.(state.own);
}
