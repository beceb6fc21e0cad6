/** In CSS pixels. A press that strays further is a drag, and belongs to the camera. */
const TAP_SLACK = 10;

/**
 * Where an event is on the canvas: x and y from -1 to 1, with y up.
 * @param {HTMLCanvasElement} canvas
 * @param {PointerEvent} event
 */
export function pointOn(canvas, { offsetX, offsetY }) {
  return [(offsetX / canvas.clientWidth) * 2 - 1, 1 - (offsetY / canvas.clientHeight) * 2];
}

/**
 * Reports hovering and taps as points from -1 to 1. Nothing is hovered during a drag, or by touch.
 * @param {HTMLCanvasElement} canvas
 * @param {{onHover(point: number[] | null): void, onTap(point: number[]): void}} listeners
 */
export function watchPointer(canvas, { onHover, onTap }) {
  /** @type {PointerEvent | null} */
  let press = null;

  canvas.addEventListener('pointerdown', (event) => {
    // A second finger makes it a pinch, and a selection tool may have taken the press.
    press = event.isPrimary && event.button === 0 && !event.defaultPrevented ? event : null;
  });
  canvas.addEventListener('pointermove', (event) => {
    if (press && Math.hypot(event.x - press.x, event.y - press.y) > TAP_SLACK) press = null;
    onHover(event.buttons ? null : pointOn(canvas, event));
  });
  canvas.addEventListener('pointerup', (event) => {
    if (press) onTap(pointOn(canvas, event));
    press = null;
  });
  canvas.addEventListener('pointerleave', () => onHover(null));
}
