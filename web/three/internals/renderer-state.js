/**
 * What WebGPURenderer knows but does not tell.
 *
 * Relies on: its `_currentRenderContext` and `_isDeviceLost`, and a clipping context's `getGroupContext`.
 */

/**
 * The height in pixels of the viewport that is being drawn.
 * @type {(renderer: any) => number}
 */
export const currentViewportHeight = (renderer) => renderer._currentRenderContext?.viewportValue.w;

/**
 * What clips an object in the render that is under way.
 * @type {(renderer: any, scene: object, object: any) => any}
 */
export function clippingContextOf(renderer, scene, object) {
  const outer =
    object === scene || !object.parent
      ? renderer._currentRenderContext.clippingContext
      : clippingContextOf(renderer, scene, object.parent);
  return object.isClippingGroup && object.enabled ? outer.getGroupContext(object) : outer;
}

/** @type {(renderer: any) => boolean} */
export const isDeviceLost = (renderer) => renderer._isDeviceLost;
