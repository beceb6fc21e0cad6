/**
 * What WebGPURenderer knows but does not tell.
 *
 * Relies on: its `_currentRenderContext` and `_isDeviceLost`.
 */

/**
 * The height in pixels of the viewport that is being drawn.
 * @type {(renderer: any) => number}
 */
export const currentViewportHeight = (renderer) => renderer._currentRenderContext?.viewportValue.w;

/** @type {(renderer: any) => unknown} */
export const currentClippingContext = (renderer) => renderer._currentRenderContext.clippingContext;

/** @type {(renderer: any) => boolean} */
export const isDeviceLost = (renderer) => renderer._isDeviceLost;
