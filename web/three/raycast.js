import { Matrix4, Mesh, Quaternion, Vector3 } from 'three';
import { checkRay, instancesOnRay, remember } from '../instances/for-adapters.js';

/** @import { BufferGeometry, Intersection, Material, Object3D, Raycaster } from 'three' */
/** @import { InstanceBuffer } from '../index.js' */

/** three.js inverts the matrix, so a flat instance is given this much thickness. */
const THINNEST = 1e-9;

/**
 * For each object, the plain mesh that stands in for one instance after another.
 * @type {WeakMap<Object3D, Mesh>}
 */
const probes = new WeakMap();

/**
 * Finds candidates with the spatial index, and has three.js test their triangles.
 * @param {string} method
 * @param {Raycaster} raycaster
 * @param {{owner: Object3D, instances: InstanceBuffer, meshBox: number[], layerMask: number,
 *   geometry: BufferGeometry, material: Material | Material[]}} target
 */
export function intersectInstances(method, raycaster, target) {
  const { owner, instances, meshBox, layerMask } = target;
  if (!owner.matrixWorld.determinant()) return [];
  const toLocal = owner.matrixWorld.clone().invert();
  const { origin, direction } = raycaster.ray.clone().applyMatrix4(toLocal);
  const ray = checkRay(method, origin.toArray(), direction.toArray());
  const query = { ray, mesh: meshBox, maxDistance: Infinity, layerMask };
  if (raycaster.far < Infinity) {
    const end = raycaster.ray.at(raycaster.far, new Vector3()).applyMatrix4(toLocal);
    // A little further, to leave a hit at the very end for three.js to judge.
    query.maxDistance = end.distanceTo(origin) * (1 + 1e-9);
  }

  const probe = remember(probes, owner, () => new Mesh(target.geometry, target.material));
  /** @type {Intersection[]} */
  const hits = [];
  for (const index of instancesOnRay(method, instances, query)) {
    const { x, y, z, sx, sy, sz, qx = 0, qy = 0, qz = 0, qw = 1 } = instances.getInstance(index);
    const placed = new Matrix4().compose(
      new Vector3(x, y, z),
      new Quaternion(qx, qy, qz, qw).normalize(),
      new Vector3(sx || THINNEST, sy || THINNEST, sz || THINNEST),
    );
    probe.matrixWorld.multiplyMatrices(owner.matrixWorld, placed);
    let hit = hits.length;
    probe.raycast(raycaster, hits);
    for (; hit < hits.length; hit++) Object.assign(hits[hit], { object: owner, instanceId: index });
  }
  return hits;
}
