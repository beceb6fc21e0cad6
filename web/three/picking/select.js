/** Selection by a rectangle on screen, and the box around a selection. */
import { Box3, Matrix4, Vector4 } from 'three';
import { asMeshBounds, checkArray, checkIndex, checkVector } from '../../for-adapters.js';
import { CameraCull } from '../culling/camera-cull.js';
import { viewProjectionOf } from '../culling/cameras.js';

/** @import { Camera } from 'three' */
/** @import { ListSelection } from '../culling/list-selection.js' */
/** @import { BufferContent } from '../drawing/buffer-content.js' */
/** @import { Drawing } from '../drawing/drawing.js' */

/**
 * Of some instances, the ones that a camera would draw any part of.
 * @template {Uint32Array} Indices
 * @param {Indices} indices
 * @param {Drawing} drawing
 * @param {BufferContent} content
 * @param {Camera} camera
 */
function drawnAmong(indices, drawing, { instances, parts }, camera) {
  const [UNSEEN, DRAWN] = [1, 2];
  const states = new Uint8Array(instances.count);
  for (const index of indices) states[index] = UNSEEN;
  const cull = new CameraCull(drawing);
  try {
    const selection = /** @type {ListSelection | undefined} */ (
      cull.aim(camera, camera, false).upToDate()?.selection
    );
    selection?.forEachShown((index, level) => {
      if (states[index] !== UNSEEN) return;
      for (const part of parts.partsOf(instances.getKind(index))) {
        const seen = part.only !== 'shadow' && part.ownLayers?.test(camera.layers) !== false;
        if (seen && part.level === level && !drawing.player?.hides(index, part))
          states[index] = DRAWN;
      }
    });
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
 * @param {Drawing} drawing
 * @param {BufferContent} content
 * @param {Camera} camera
 * @param {ArrayLike<number>} rectangle
 */
export function selectInRectangle(drawing, content, camera, rectangle) {
  const [x0, y0, x1, y1] = checkVector(`${drawing.name}.select`, 'rectangle', rectangle, 4);
  let seen = drawing.owner.visible && drawing.layers.test(camera.layers);
  drawing.owner.traverseAncestors(({ visible }) => (seen &&= visible));
  if (!seen) return new Uint32Array(0);
  const { instances } = content.follow();
  const { meshes, settings } = content.rulesFor(false);
  const toClip = viewProjectionOf(camera).multiply(drawing.owner.matrixWorld).clone();
  const touched = instances.queryFrustum(toClip, {
    meshBounds: asMeshBounds(meshes),
    shape: 'box',
    polygon: [x0, y0, x1, y0, x1, y1, x0, y1],
    layerMask: settings.layerMask,
  });
  if (!touched.length) return touched;
  // A kind's box holds all its poses and equipment, which is far more than one figure takes up.
  const [box, matrix] = [new Box3(), new Matrix4()];
  return drawnAmong(touched, drawing, content, camera).filter(
    (index) =>
      !drawing.player?.measure(index, box) ||
      !isBeside(box, instances.getMatrix(index, matrix).premultiply(toClip), [x0, y0, x1, y1]),
  );
}

/**
 * Each instance's box is put into world space by itself, which is tighter than one box for all.
 * @param {Drawing} drawing
 * @param {BufferContent} content
 * @param {Box3} target
 * @param {ArrayLike<number> | undefined} indices
 */
export function boundsInWorld({ name, owner, player }, content, target, indices) {
  const method = `${name}.getBounds`;
  const { instances } = content.follow();
  const { meshes, settings, limit } = content.rulesFor(false);
  const given = indices && Array.from(checkArray(method, 'indices', indices));
  given?.forEach((index, k) => checkIndex(method, `indices[${k}]`, index, instances.count));
  owner.updateWorldMatrix(true, false);
  const { matrixWorld } = owner;
  const turns = [1, 2, 4, 6, 8, 9].some((k) => matrixWorld.elements[k]);
  if (!given && !turns)
    return target.copy(content.measure(settings.layerMask)).applyMatrix4(matrixWorld);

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
