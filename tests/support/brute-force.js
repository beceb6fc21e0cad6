/** What the core should answer, worked out one instance at a time with three.js's maths. */
import { Box3, Frustum, Matrix4, Quaternion, Ray, Sphere, Vector3 } from 'three';

const toBox = ({ min, max }) => new Box3(new Vector3(...min), new Vector3(...max));

function validInstances(buffer, layerMask) {
  const valid = [];
  for (let index = 0; index < buffer.count; index++) {
    const { x, y, z, sx, sy, sz, qx = 0, qy = 0, qz = 0, qw = 1 } = buffer.getInstance(index);
    if (![x, y, z, sx, sy, sz, qx, qy, qz, qw].every(Number.isFinite) || !(qx || qy || qz || qw))
      continue;
    if (layerMask !== undefined && !(buffer.getLayers(index) & layerMask)) continue;
    const parts = [
      new Vector3(x, y, z),
      new Quaternion(qx, qy, qz, qw).normalize(),
      new Vector3(sx, sy, sz),
    ];
    valid.push({ index, parts, matrix: new Matrix4().compose(...parts) });
  }
  return valid;
}

export function expectedBounds(buffer, meshBox) {
  const bounds = new Box3();
  for (const { matrix } of validInstances(buffer))
    bounds.union(toBox(meshBox).applyMatrix4(matrix));
  return bounds.isEmpty() ? null : { min: bounds.min.toArray(), max: bounds.max.toArray() };
}

/** The kept indices of each level. */
export function expectedLevels(buffer, meshBox, options, { camera, matrix }) {
  const { lod = [], maxDistance = Infinity, sort = 'none', layerMask = 255 } = options;
  const frustum = new Frustum().setFromProjectionMatrix(matrix);
  const forward = camera.getWorldDirection(new Vector3());
  const levels = [[], ...lod.map(() => [])];
  for (const { index, matrix: placed } of validInstances(buffer, layerMask)) {
    const sphere = toBox(meshBox).getBoundingSphere(new Sphere()).applyMatrix4(placed);
    const distance = sphere.center.distanceTo(camera.position);
    if (!frustum.intersectsSphere(sphere) || distance > maxDistance) continue;
    const depth = sphere.center.sub(camera.position).dot(forward);
    levels[lod.filter((start) => distance >= start).length].push({ index, depth });
  }
  const sign = { none: 0, any: 0, 'front-to-back': 1, 'back-to-front': -1 }[sort];
  return levels.map((kept) =>
    kept.sort((a, b) => sign * (a.depth - b.depth)).map(({ index }) => index),
  );
}

export function expectedSpheres(buffer, meshBox, layerMask) {
  return validInstances(buffer, layerMask).map(({ index, matrix }) => ({
    index,
    sphere: toBox(meshBox).getBoundingSphere(new Sphere()).applyMatrix4(matrix),
  }));
}

export function expectedNearest(buffer, point, { count, maxDistance, layerMask }) {
  return validInstances(buffer, layerMask)
    .map(({ index, parts }) => ({ index, distance: parts[0].distanceTo(point) }))
    .filter(({ distance }) => distance <= maxDistance)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, count)
    .map(({ index }) => index);
}

export const expectedHit = (...args) => expectedHits(...args)[0] ?? null;

export function expectedHits(
  buffer,
  origin,
  direction,
  meshBox,
  { maxDistance = Infinity, layerMask = 255 },
) {
  const hits = [];
  for (const { index, parts } of validInstances(buffer, layerMask)) {
    const [position, rotation, scale] = parts;
    const ray = new Ray(
      new Vector3(...origin).sub(position).applyQuaternion(rotation.invert()),
      new Vector3(...direction).normalize().applyQuaternion(rotation),
    );
    const box = toBox(meshBox).applyMatrix4(new Matrix4().makeScale(...scale));
    const point = box.containsPoint(ray.origin) ? ray.origin : ray.intersectBox(box, new Vector3());
    const distance = point?.distanceTo(ray.origin);
    if (distance <= maxDistance) hits.push({ index, distance });
  }
  return hits.sort((a, b) => a.distance - b.distance);
}
