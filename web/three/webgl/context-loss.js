/**
 * After a restore, three.js still listens on each geometry for the context that was lost, and would
 * delete that one's buffers from the new one, which is an error. While it is lost, deleting is not.
 */
import { remember } from '../../for-adapters.js';

/** @import { WebGLRenderer } from 'three' */
/** @import { Draw } from '../drawing/draw.js' */

/** @type {WeakMap<EventTarget, Set<WeakRef<Draw>>>} */
const drawsByCanvas = new WeakMap();
/** @type {FinalizationRegistry<{draws: Set<WeakRef<Draw>>, reference: WeakRef<Draw>}>} */
const forgotten = new FinalizationRegistry(({ draws, reference }) => draws.delete(reference));
/** @type {WeakMap<Draw, WeakRef<Draw>>} */
const references = new WeakMap();

/** @param {EventTarget} canvas */
function startWatching(canvas) {
  /** @type {Set<WeakRef<Draw>>} */
  const draws = new Set();
  canvas.addEventListener('webglcontextlost', () => {
    for (const reference of draws) {
      reference.deref()?.geometry.dispose();
      reference.deref()?.dispatchEvent({ type: /** @type {any} */ ('dispose') });
    }
  });
  return draws;
}

/**
 * @param {WebGLRenderer} renderer
 * @param {Draw} draw
 */
export function freeOnContextLoss(renderer, draw) {
  const draws = remember(drawsByCanvas, renderer.domElement, startWatching);
  const reference = remember(references, draw, () => new WeakRef(draw));
  if (!draws.has(reference)) forgotten.register(draw, { draws: draws.add(reference), reference });
}
