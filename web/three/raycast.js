/** Finds candidates with the spatial index, and has three.js test their triangles. */
import { Matrix4, Mesh, Quaternion, Ray, Vector3 } from 'three';
import { checkRay, instancesOnRay } from '../instances/for-adapters.js';

/** @import { Intersection, Raycaster } from 'three' */
/** @import { InstanceDrawing } from './instance-drawing.js' */

/** three.js inverts the matrix, so a flat instance is given this much thickness. */
const THINNEST = 1e-9;

/** Stands in for one instance after another. */
const probe = new Mesh();
const NO_LOOKS = {
  geometry: probe.geometry,
  material: probe.material,
  morphTargetInfluences: undefined,
};
const [toLocal, placed, ray] = [new Matrix4(), new Matrix4(), new Ray()];
const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
/** @type {WeakMap<InstanceDrawing, object>} */
const rows = new WeakMap();

/**
 * @param {InstanceDrawing} drawing
 * @param {Raycaster} raycaster
 */
function candidatesOf({ name, owner, instances, meshes, settings }, raycaster) {
  if (!owner.matrixWorld.determinant()) return [];
  const method = `${name}.raycast`;
  const { origin, direction } = ray
    .copy(raycaster.ray)
    .applyMatrix4(toLocal.copy(owner.matrixWorld).invert());
  const query = {
    ray: checkRay(method, origin, direction),
    meshes,
    maxDistance: Infinity,
    layerMask: settings.layerMask,
  };
  if (raycaster.far < Infinity) {
    // A little further, to leave a hit at the very end for three.js to judge.
    query.maxDistance =
      raycaster.ray.at(raycaster.far, position).applyMatrix4(toLocal).distanceTo(origin) *
      (1 + 1e-9);
  }
  return instancesOnRay(method, instances, query);
}

/**
 * @param {InstanceDrawing} drawing
 * @param {Raycaster} raycaster
 * @param {Intersection[]} hits
 */
export function intersectInstances(drawing, raycaster, hits) {
  const { owner, instances, parts } = drawing;
  if (!rows.has(drawing)) rows.set(drawing, {});
  for (const index of candidatesOf(drawing, raycaster)) {
    const row = instances.getInstance(index, rows.get(drawing));
    const { x, y, z, sx, sy, sz, qx = 0, qy = 0, qz = 0, qw = 1 } = row;
    scale.set(sx || THINNEST, sy || THINNEST, sz || THINNEST);
    placed
      .compose(position.set(x, y, z), rotation.set(qx, qy, qz, qw).normalize(), scale)
      .premultiply(owner.matrixWorld);
    const kind = instances.getKind(index);

    for (const part of parts) {
      if (
        !part.pickable ||
        (part.kind ?? kind) !== kind ||
        part.ownLayers?.test(raycaster.layers) === false
      )
        continue;
      probe.geometry = part.shape.geometry;
      probe.material = part.appearance.material;
      probe.morphTargetInfluences = part.appearance.morphTargetInfluences;
      probe.matrixWorld.copy(placed);
      part.pose?.apply(probe, row.animation, drawing.time);
      let hit = hits.length;
      probe.raycast(raycaster, hits);
      for (; hit < hits.length; hit++) {
        hits[hit].object = owner;
        hits[hit].instanceId = index;
        if (part.source) Reflect.set(hits[hit], 'part', part.source);
      }
    }
  }
  Object.assign(probe, NO_LOOKS);
}
