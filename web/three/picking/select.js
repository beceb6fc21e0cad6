/** Selection by a rectangle on screen, and the box around a selection. */
import { Box3, Matrix4, Vector4 } from 'three';
import { checkArray, checkFloat, checkIndex, checkVector } from '../../base/check.js';
import { findInFrustum, storeOf } from '../../for-adapters.js';
import { IB_AS_BOX } from '../../generated/boundary.js';
import { CameraView } from '../culling/camera-view.js';
import { viewProjectionOf } from '../culling/cameras.js';

/** @import { Camera } from 'three' */
/** @import { BufferDrawing } from '../drawing/buffer-drawing.js' */

/**
 * Of some instances, the ones that a camera would draw any part of.
 * @template {Uint32Array} Indices
 * @param {Indices} indices
 * @param {BufferDrawing} drawing
 * @param {Camera} camera
 */
function drawnAmong(indices, drawing, camera) {
  const { instances, parts, player } = drawing;
  const [UNSEEN, DRAWN] = [1, 2];
  const states = new Uint8Array(instances.count);
  for (const index of indices) states[index] = UNSEEN;
  /** @type {(index: number, level: number) => boolean} */
  const showsAnyPart = (index, level) =>
    parts
      .partsOf(instances.getKind(index))
      .some(
        (part) =>
          part.level === level &&
          part.only !== 'shadow' &&
          part.ownLayers?.test(camera.layers) !== false &&
          !player?.hides(index, part),
      );

  const view = new CameraView(drawing, camera, camera, false);
  const rules = { ...drawing.rulesUnder(drawing.settings), parts: undefined };
  const cull = drawing.cullFor(rules);
  try {
    if (view.isFinite) cull.update(`${drawing.name}.select`, view, rules);
    for (let level = 0; level < cull.levelCount; level++) {
      for (const fading of [false, true]) {
        const { first, count } = cull.rangeOf(level, undefined, fading);
        for (const index of cull.indices().subarray(first, first + count))
          if (states[index] === UNSEEN && showsAnyPart(index, level)) states[index] = DRAWN;
      }
    }
  } finally {
    cull.dispose();
  }
  return indices.filter((index) => states[index] === DRAWN);
}

/**
 * Whether a box lies wholly beyond one side of a rectangle on screen.
 * @param {Box3} box
 * @param {Matrix4} toClip
 * @param {number[]} rectangle
 */
function isBeside({ min, max }, toClip, [x0, y0, x1, y1]) {
  const corner = new Vector4();
  let beyond = 15;
  for (let k = 0; beyond && k < 8; k++) {
    corner.set((k & 1 ? max : min).x, (k & 2 ? max : min).y, (k & 4 ? max : min).z, 1);
    const { x, y, w } = corner.applyMatrix4(toClip);
    beyond &=
      +(x < Math.min(x0, x1) * w) |
      (+(x > Math.max(x0, x1) * w) << 1) |
      (+(y < Math.min(y0, y1) * w) << 2) |
      (+(y > Math.max(y0, y1) * w) << 3);
  }
  return beyond !== 0;
}

/**
 * @param {BufferDrawing} drawing
 * @param {Camera} camera
 * @param {ArrayLike<number>} rectangle
 */
export function selectInRectangle(drawing, camera, rectangle) {
  const method = `${drawing.name}.select`;
  const [x0, y0, x1, y1] = checkVector(method, 'rectangle', rectangle, 4, checkFloat);
  let seen = drawing.owner.visible && drawing.layers.test(camera.layers);
  drawing.owner.traverseAncestors(({ visible }) => (seen &&= visible));
  if (!seen) return new Uint32Array(0);
  drawing.follow();
  const { instances, settings } = drawing;
  const toClip = viewProjectionOf(camera).multiply(drawing.owner.matrixWorld);
  const polygon = Float64Array.of(x0, y0, x1, y0, x1, y1, x0, y1);
  const query = { meshes: drawing.meshes(), shape: IB_AS_BOX, layerMask: settings.layerMask };
  const touched = findInFrustum(method, storeOf(instances), toClip.elements, polygon, query);
  if (!touched.length) return touched;
  // A kind's box holds all its poses and equipment, which is far more than one figure takes up.
  const [box, matrix] = [new Box3(), new Matrix4()];
  return drawnAmong(touched, drawing, camera).filter(
    (index) =>
      !drawing.player?.measure(index, box) ||
      !isBeside(box, instances.getMatrix(index, matrix).premultiply(toClip), [x0, y0, x1, y1]),
  );
}

/**
 * Each instance's box is put into world space by itself, which is tighter than one box for all.
 * @param {BufferDrawing} drawing
 * @param {Box3} target
 * @param {ArrayLike<number> | undefined} indices
 */
export function boundsInWorld(drawing, target, indices) {
  drawing.follow();
  const { name, owner, player, instances, settings, limit } = drawing;
  const [method, meshes] = [`${name}.getBounds`, drawing.meshes()];
  const given = indices && Array.from(checkArray(method, 'indices', indices));
  given?.forEach((index, k) => checkIndex(method, `indices[${k}]`, index, instances.count));
  owner.updateWorldMatrix(true, false);
  const { matrixWorld } = owner;
  const turns = [1, 2, 4, 6, 8, 9].some((k) => matrixWorld.elements[k]);
  if (!given && !turns)
    return target.copy(drawing.measureContent(settings.layerMask)).applyMatrix4(matrixWorld);

  target.makeEmpty();
  const [box, matrix] = [new Box3(), new Matrix4()];
  for (let k = 0; k < (given?.length ?? Math.min(instances.count, limit)); k++) {
    const index = given ? given[k] : k;
    if (!given && !(instances.getLayers(index) & settings.layerMask)) continue;
    const at = meshes.byKind ? 6 * instances.getKind(index) : 0;
    box.min.fromArray(meshes.numbers, at);
    box.max.fromArray(meshes.numbers, at + 3);
    if (given) player?.measure(index, box);
    box.applyMatrix4(instances.getMatrix(index, matrix).premultiply(matrixWorld));
    // A kind may have no model, and raw floats may be anything.
    if (Number.isFinite(box.min.x + box.min.y + box.min.z)) target.union(box);
  }
  return target;
}
