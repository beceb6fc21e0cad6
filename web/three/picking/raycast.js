/** Finds candidates with the spatial index, and has three.js test their triangles. */
import { Matrix4, Quaternion, Ray, Vector3 } from 'three';
import { checkRay } from '../../base/check.js';
import { remember } from '../../base/remember.js';
import { findAllOnRay, storeOf } from '../../for-adapters.js';
import { instancesInBeam } from './beam.js';
import { raycastPart } from './probe.js';

/** @import { Intersection, Raycaster } from 'three' */
/** @import { BufferDrawing } from '../drawing/buffer-drawing.js' */

/** three.js inverts the matrix, so a flat instance is given this much thickness. */
const THINNEST = 1e-9;

const [toLocal, placed, posed, ray] = [new Matrix4(), new Matrix4(), new Matrix4(), new Ray()];
const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
/** @type {WeakMap<BufferDrawing, object>} */
const rows = new WeakMap();

/**
 * The instances whose boxes a ray meets, nearest first, with distances in the object's own units.
 * @param {BufferDrawing} drawing
 * @param {Raycaster} raycaster
 * @param {number} unit how far the ray goes in the world for each of those units
 */
function candidatesOf(drawing, raycaster, unit) {
  const method = `${drawing.name}.raycast`;
  // A ray meets lines and points from some way off.
  const { Line, Points } = raycaster.params;
  const reach = drawing.parts.hasLinesOrPoints ? Math.max(Line.threshold, Points.threshold) : 0;
  if (reach > 0) return instancesInBeam(method, drawing, raycaster.ray, reach);
  const { settings, limit } = drawing;
  return findAllOnRay(method, storeOf(drawing.instances), {
    ray: checkRay(method, ray.origin, ray.direction),
    meshes: drawing.meshes(),
    // A little further, to leave a hit at the very end for three.js to judge.
    maxDistance: (raycaster.far / unit) * (1 + 1e-9),
    layerMask: settings.layerMask,
  }).filter(({ index }) => index < limit);
}

/**
 * @param {BufferDrawing} drawing
 * @param {number} index
 * @param {Raycaster} raycaster
 * @param {Intersection[]} hits
 */
function intersectInstance(drawing, index, raycaster, hits) {
  const { owner, instances, parts, player, swappedMaterial: material } = drawing;
  const row = instances.getInstance(
    index,
    remember(rows, drawing, () => ({})),
  );
  const { x, y, z, sx, sy, sz, qx = 0, qy = 0, qz = 0, qw = 1 } = row;
  if (!sx && !sy && !sz) return;
  scale.set(sx || THINNEST, sy || THINNEST, sz || THINNEST);
  placed
    .compose(position.set(x, y, z), rotation.set(qx, qy, qz, qw).normalize(), scale)
    .premultiply(owner.matrixWorld);

  for (const part of parts.partsOf(instances.getKind(index))) {
    if (!part.pickable || part.ownLayers?.test(raycaster.layers) === false) continue;
    part.follow();
    if (player?.hides(index, part) || player?.misses(index, part, placed, raycaster.ray)) continue;
    const frame = player?.frameOf(index, part);
    const geometry = part.pose?.apply(posed.copy(placed), part.watcher, frame);
    let hit = hits.length;
    raycastPart(part, part.pose ? posed : placed, raycaster, hits, { geometry, material });
    for (; hit < hits.length; hit++) {
      Object.assign(hits[hit], { object: owner, instanceId: index });
      if (part.node) Reflect.set(hits[hit], 'part', parts.nodeOf?.(index, part));
    }
  }
}

/**
 * With three-mesh-bvh's `raycaster.firstHitOnly`, it adds only the nearest hit.
 * @param {BufferDrawing} drawing
 * @param {Raycaster & {firstHitOnly?: boolean}} raycaster
 * @param {Intersection[]} hits
 */
export function intersectInstances(drawing, raycaster, hits) {
  const { matrixWorld } = drawing.owner;
  if (!matrixWorld.determinant()) return;
  ray.copy(raycaster.ray).applyMatrix4(toLocal.copy(matrixWorld).invert());
  const { elements: m } = matrixWorld;
  const { x, y, z } = ray.direction;
  const unit = Math.hypot(...[0, 1, 2].map((k) => m[k] * x + m[4 + k] * y + m[8 + k] * z));
  const candidates = candidatesOf(drawing, raycaster, unit);
  if (!raycaster.firstHitOnly) {
    // In the buffer's order, so that equally near hits come out as an InstancedMesh's do.
    for (const { index } of candidates.sort((a, b) => a.index - b.index))
      intersectInstance(drawing, index, raycaster, hits);
    return;
  }

  /** @type {Intersection[]} */
  const nearest = [];
  for (const { index, distance } of candidates) {
    if (distance * unit > nearest[0]?.distance) break;
    intersectInstance(drawing, index, raycaster, nearest);
    nearest.sort((a, b) => a.distance - b.distance).splice(1);
  }
  hits.push(...nearest);
}
