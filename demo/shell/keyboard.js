import { Spherical, Vector3 } from 'three';

/** @import { OrbitCamera } from './orbit-camera.js' */

const ARROWS = /** @type {Record<string, number[]>} */ ({
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
});
const ZOOMS = /** @type {Record<string, number>} */ ({ '+': 0.9, '=': 0.9, '-': 1 / 0.9 });
/** In radians, and as a share of the distance to the target. */
const [TURN, PAN] = [0.08, 0.06];

export const ORBIT_KEYS =
  'Arrows orbit, Shift and arrows pan, + and − zoom, and Home resets the view.';

/**
 * Arrows orbit, and with Shift pan; + and - zoom; Enter taps the cross; and Home resets the view.
 * @param {HTMLCanvasElement} canvas
 * @param {OrbitCamera} camera
 * @param {{onEnter(): void, onReset(): void}} listeners
 */
export function watchKeyboard(canvas, { lens, controls }, { onEnter, onReset }) {
  canvas.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Enter') return onEnter();
    if (event.key === 'Home') return onReset();
    if (!controls.enabled || !(event.key in ARROWS || event.key in ZOOMS)) return;
    event.preventDefault();
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    const orbit = new Spherical().setFromVector3(lens.position.clone().sub(controls.target));
    orbit.radius *= ZOOMS[event.key] ?? 1;
    if (event.shiftKey) {
      controls.target.add(
        new Vector3(across, 0, down)
          .applyAxisAngle(lens.up, orbit.theta)
          .multiplyScalar(PAN * orbit.radius),
      );
    } else {
      orbit.theta += TURN * across;
      orbit.phi += TURN * down;
    }
    lens.position.setFromSpherical(orbit.makeSafe()).add(controls.target);
    controls.update();
  });
}
