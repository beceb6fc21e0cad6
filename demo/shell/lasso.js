import { pointOn } from './pointer.js';

/** @import { Stage } from './stage.js' */

const SVG = 'http://www.w3.org/2000/svg';

/** @type {(...opposite: number[]) => number[]} */
const boxOf = (x0, y0, x1, y1) => [x0, y0, x1, y0, x1, y1, x0, y1];

/** Lets a drag draw an outline on the canvas, in place of moving the camera. Two fingers still move it. */
export class Lasso {
  /** Whether a plain drag draws. One with Shift always does. */
  enabled = false;

  #overlay = document.createElementNS(SVG, 'svg');
  #outline = this.#overlay.appendChild(document.createElementNS(SVG, 'polygon'));
  #listening = new AbortController();
  /** @type {number[] | null} x and y of each corner so far, from -1 to 1 */
  #corners = null;
  #controls;

  /**
   * @param {Stage} stage
   * @param {(polygon: number[]) => void} onClose gets too few corners for a polygon after a click
   * @param {{rectangle?: boolean}} [options] whether the outline is the drag's box, and not its path
   */
  constructor({ canvas, camera }, onClose, { rectangle = false } = {}) {
    this.#controls = camera.controls;
    this.#overlay.id = 'lasso';
    this.#overlay.setAttribute('viewBox', '-1 -1 2 2');
    this.#overlay.setAttribute('preserveAspectRatio', 'none');
    canvas.after(this.#overlay);

    /** @type {(type: string, listener: (event: PointerEvent) => void) => void} */
    const on = (type, listener) =>
      // While capturing, so as to come before the camera's controls.
      canvas.addEventListener(type, /** @type {EventListener} */ (listener), {
        capture: true,
        signal: this.#listening.signal,
      });
    on('pointerdown', (event) => {
      // A second finger makes it a pinch, which leaves the selection as it was.
      if (!event.isPrimary) return this.#show(null);
      if (event.button !== 0 || !(this.enabled || event.shiftKey)) return;
      event.preventDefault();
      canvas.setPointerCapture(event.pointerId);
      const [x, y] = pointOn(canvas, event);
      this.#show(rectangle ? boxOf(x, y, x, y) : [x, y]);
    });
    on('pointermove', (event) => {
      const corners = this.#corners;
      if (!corners || !event.isPrimary) return;
      const [x, y] = pointOn(canvas, event);
      this.#show(rectangle ? boxOf(corners[0], corners[1], x, y) : [...corners, x, y]);
    });
    on('pointerup', (event) => {
      if (!this.#corners || !event.isPrimary) return;
      onClose(this.#corners);
      this.#show(null);
    });
    on('pointercancel', () => this.#show(null));
  }

  /** @param {number[] | null} corners */
  #show(corners) {
    this.#corners = corners;
    // The controls still see the press, so that they know of both fingers in a pinch.
    this.#controls.enableRotate = this.#controls.enablePan = !corners;
    this.#outline.setAttribute('points', corners?.join(' ') ?? '');
  }

  dispose() {
    this.#show(null);
    this.#listening.abort();
    this.#overlay.remove();
  }
}
