/** Selection by a rectangle on screen, and the box around a selection. */
import { Box3, Matrix4 } from 'three';
import { asMeshBounds, checkArray, checkIndex, checkVector } from '../../for-adapters.js';
import { CameraCull } from '../culling/camera-cull.js';
import { viewProjectionOf } from '../culling/cameras.js';

/** @import { Camera } from 'three' */
/** @import { ListSelection } from '../culling/list-selection.js' */
/** @import { BufferContent } from '../drawing/buffer-content.js' */
/** @import { Drawing } from '../drawing/drawing.js' */

/**
 * For each instance that a camera would draw, 1 + its level; and otherwise 0.
 * @param {Drawing} drawing
 * @param {BufferContent} content
 * @param {Camera} camera
 */
function drawnLevels(drawing, { instances, settings }, camera) {
  const levels = new Uint16Array(instances.count);
  const cull = new CameraCull(drawing);
  try {
    if (!cull.aim(camera, camera, false).upToDate()) return levels;
    const { list } = /** @type {ListSelection} */ (cull.selection);
    for (let level = 0; level <= settings.lod.length + settings.lodSizes.length; level++)
      for (const index of list.level(level).indices()) levels[index] = level + 1;
    return levels;
  } finally {
    cull.dispose();
  }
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
  const { instances, parts } = content.follow();
  const { meshes, settings } = content.rulesFor(false);
  const touched = instances.queryFrustum(
    viewProjectionOf(camera).multiply(drawing.owner.matrixWorld),
    {
      meshBounds: asMeshBounds(meshes),
      shape: 'box',
      polygon: [x0, y0, x1, y0, x1, y1, x0, y1],
      layerMask: settings.layerMask,
    },
  );
  const levels = touched.length ? drawnLevels(drawing, content, camera) : [];
  return touched.filter((index) =>
    parts
      .partsOf(instances.getKind(index))
      .some(
        ({ level, only, ownLayers }) =>
          level === levels[index] - 1 &&
          only !== 'shadow' &&
          ownLayers?.test(camera.layers) !== false,
      ),
  );
}

/**
 * Each instance's box is put into world space by itself, which is tighter than one box for all.
 * @param {Drawing} drawing
 * @param {BufferContent} content
 * @param {Box3} target
 * @param {ArrayLike<number> | undefined} indices
 */
export function boundsInWorld({ name, owner }, content, target, indices) {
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
    box.applyMatrix4(instances.getMatrix(index, matrix).premultiply(matrixWorld));
    // A kind may have no model, and raw floats may be anything.
    if (Number.isFinite(box.min.x + box.min.y + box.min.z)) target.union(box);
  }
  return target;
}
