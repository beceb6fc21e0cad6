/**
 * Frees a draw's geometry as soon as its context is lost, when deleting is no error.
 *
 * Relies on: three.js freeing an object's buffers at its `dispose` event. After a restore it still listens
 * on each geometry for the lost context, and would delete that context's buffers from the new one.
 */
import { remember } from '../../base/remember.js';

/** @import { Mesh, WebGLRenderer } from 'three' */

/** @type {WeakMap<EventTarget, Set<WeakRef<Mesh>>>} */
const drawsByCanvas = new WeakMap();
/** @type {FinalizationRegistry<{draws: Set<WeakRef<Mesh>>, reference: WeakRef<Mesh>}>} */
const forgotten = new FinalizationRegistry(({ draws, reference }) => draws.delete(reference));
/** @type {WeakMap<Mesh, WeakRef<Mesh>>} */
const references = new WeakMap();

/** @param {EventTarget} canvas */
function startWatching(canvas) {
  /** @type {Set<WeakRef<Mesh>>} */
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
 * @param {Mesh} draw
 */
export function freeOnContextLoss(renderer, draw) {
  const draws = remember(drawsByCanvas, renderer.domElement, startWatching);
  const reference = remember(references, draw, () => new WeakRef(draw));
  if (!draws.has(reference)) forgotten.register(draw, { draws: draws.add(reference), reference });
}
