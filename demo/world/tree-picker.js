import { Mesh, Raycaster, Vector3 } from 'three';
import { createTreeShapes, LEVEL_DISTANCES, TREE_BOUNDS } from './tree-shapes.js';

/** @import { InstanceBuffer } from '../../web/index.js' */
/** @import { Ray } from '../shell/orbit-camera.js' */
/** @import { Island } from './island.js' */

const { trunk, crowns } = createTreeShapes();

/**
 * The index of the tree that shows on a ray. A fir's box is mostly air, so in each box that the ray
 * meets this tests the triangles of the level that is drawn, until no nearer ones can come.
 * @param {{trees: InstanceBuffer, island: Island}} forest
 * @param {Ray} ray
 * @param {number} range
 */
export function pickTree({ trees, island }, ray, range) {
  const [origin, direction] = [ray.origin, ray.direction].map((each) =>
    new Vector3().fromArray(each),
  );
  const [raycaster, probe] = [new Raycaster(origin, direction, 0, range), new Mesh()];
  let nearest;
  for (const { index, distance } of trees.raycastAll(origin, direction, TREE_BOUNDS, {
    maxDistance: range,
  })) {
    if (distance > raycaster.far) break;
    const center = new Vector3(0, 0.4, 0).applyMatrix4(trees.getMatrix(index, probe.matrixWorld));
    const level = LEVEL_DISTANCES.filter((start) => center.distanceTo(origin) >= start).length;
    for (probe.geometry of level ? [crowns[level]] : [crowns[0], trunk]) {
      const [hit] = raycaster.intersectObject(probe);
      if (hit) [nearest, raycaster.far] = [index, hit.distance];
    }
  }
  return nearest === undefined || island.hides(ray, raycaster.far) ? undefined : nearest;
}
