/** In CSS pixels. A press that strays further is a drag, and belongs to the camera. */
const TAP_SLACK = 6;

/**
 * Reports hovering and taps as points from -1 to 1. Nothing is hovered during a drag, or by touch.
 * @param {HTMLCanvasElement} canvas
 * @param {{onHover(point: number[] | null): void, onTap(point: number[]): void}} listeners
 */
export function watchPointer(canvas, { onHover, onTap }) {
  /** @type {PointerEvent | null} */
  let press = null;
  /** @param {PointerEvent} event */
  const pointOf = ({ offsetX, offsetY }) => [
    (offsetX / canvas.clientWidth) * 2 - 1,
    1 - (offsetY / canvas.clientHeight) * 2,
  ];

  canvas.addEventListener('pointerdown', (event) => {
    // A second finger makes it a pinch.
    press = event.isPrimary && event.button === 0 ? event : null;
  });
  canvas.addEventListener('pointermove', (event) => {
    if (press && Math.hypot(event.x - press.x, event.y - press.y) > TAP_SLACK) press = null;
    onHover(event.buttons ? null : pointOf(event));
  });
  canvas.addEventListener('pointerup', (event) => {
    if (press) onTap(pointOf(event));
    press = null;
  });
  canvas.addEventListener('pointerleave', () => onHover(null));
}
