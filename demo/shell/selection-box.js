import { pointOn } from './pointer.js';

/** @import { Stage } from './stage.js' */

/** Lets a drag draw a box on the canvas, in place of moving the camera. Two fingers still move it. */
export class SelectionBox {
  /** Whether a plain drag draws. One with Shift always does. */
  enabled = false;

  #frame = Object.assign(document.createElement('div'), { id: 'selection', hidden: true });
  #listening = new AbortController();
  /** @type {number[] | null} x and y of the first corner and of the opposite one, from -1 to 1 */
  #corners = null;
  #controls;

  /**
   * @param {Stage} stage
   * @param {(corners: number[]) => void} onClose
   */
  constructor({ canvas, camera }, onClose) {
    this.#controls = camera.controls;
    canvas.after(this.#frame);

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
      this.#show([...pointOn(canvas, event), ...pointOn(canvas, event)]);
    });
    on('pointermove', (event) => {
      if (this.#corners && event.isPrimary)
        this.#show([...this.#corners.slice(0, 2), ...pointOn(canvas, event)]);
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
    this.#controls.enableRotate = this.#controls.enablePan = this.#frame.hidden = !corners;
    const [x0, y0, x1, y1] = corners ?? [];
    const sides = [Math.max(y0, y1), Math.max(x0, x1), -Math.min(y0, y1), -Math.min(x0, x1)];
    this.#frame.style.inset = sides.map((side) => `${50 - 50 * side}%`).join(' ');
  }

  dispose() {
    this.#show(null);
    this.#listening.abort();
    this.#frame.remove();
  }
}
