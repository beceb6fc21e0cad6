/** What the core should answer, worked out one instance at a time with three.js's maths. */
import { Box3, Frustum, Matrix4, Quaternion, Ray, Sphere, Vector3 } from 'three';

const toBox = ({ min, max }) => new Box3(new Vector3(...min), new Vector3(...max));

/** With `meshBounds`, only those that have a box. */
function validInstances(buffer, layerMask, meshBounds) {
  const valid = [];
  for (let index = 0; index < buffer.count; index++) {
    const { x, y, z, sx, sy, sz, qx = 0, qy = 0, qz = 0, qw = 1 } = buffer.getInstance(index);
    if (![x, y, z, sx, sy, sz, qx, qy, qz, qw].every(Number.isFinite) || !(qx || qy || qz || qw))
      continue;
    if (layerMask !== undefined && !(buffer.getLayers(index) & layerMask)) continue;
    const box = Array.isArray(meshBounds) ? meshBounds[buffer.getKind(index)] : meshBounds;
    if (meshBounds && !box) continue;
    const parts = [
      new Vector3(x, y, z),
      new Quaternion(qx, qy, qz, qw).normalize(),
      new Vector3(sx, sy, sz),
    ];
    valid.push({ index, parts, meshBox: box, matrix: new Matrix4().compose(...parts) });
  }
  return valid;
}

export function expectedBounds(buffer, meshBounds) {
  const bounds = new Box3();
  for (const { matrix, meshBox } of validInstances(buffer, undefined, meshBounds))
    bounds.union(toBox(meshBox).applyMatrix4(matrix));
  return bounds.isEmpty() ? null : { min: bounds.min.toArray(), max: bounds.max.toArray() };
}

/** The kept indices of each level. `last` is what this gave for the update before. */
export function expectedLevels(buffer, meshBounds, options, { camera, matrix }, last = []) {
  const {
    lod = [],
    lodSizes = [],
    maxDistance = Infinity,
    minSize = 0,
    hysteresis = 0,
    sort = 'none',
    layerMask = 255,
  } = options;
  const lastLevels = new Map(
    last.flatMap((indices, level) => indices.map((index) => [index, level])),
  );
  const starts = [...lod, ...lodSizes];
  const frustum = new Frustum().setFromProjectionMatrix(matrix);
  const forward = camera.getWorldDirection(new Vector3());
  const levels = [[], ...starts.map(() => [])];
  for (const { index, matrix: placed, meshBox } of validInstances(buffer, layerMask, meshBounds)) {
    const sphere = toBox(meshBox).getBoundingSphere(new Sphere()).applyMatrix4(placed);
    const distance = sphere.center.distanceTo(camera.position);
    if (!frustum.intersectsSphere(sphere) || distance > maxDistance) continue;
    const depth = sphere.center.sub(camera.position).dot(forward);
    const size = camera.isPerspectiveCamera
      ? sphere.radius / distance / Math.tan((camera.getEffectiveFOV() * Math.PI) / 360)
      : (2 * sphere.radius * camera.zoom) / (camera.top - camera.bottom);
    if (size < minSize) continue;
    const measure = lod.length ? distance : size;
    let level = starts.filter((start) => (lod.length ? measure >= start : measure < start)).length;
    const before = lastLevels.get(index) ?? level;
    const crossed = starts[level > before ? before : before - 1];
    if (level !== before && Math.abs(measure - crossed) < crossed * hysteresis) level = before;
    levels[level].push({
      index,
      depth,
      kind: Array.isArray(meshBounds) ? buffer.getKind(index) : 0,
    });
  }
  const sign = { none: 0, any: 0, 'front-to-back': 1, 'back-to-front': -1 }[sort];
  return levels.map((kept) =>
    kept.sort((a, b) => a.kind - b.kind || sign * (a.depth - b.depth)).map(({ index }) => index),
  );
}

export function expectedSpheres(buffer, meshBounds, layerMask) {
  return validInstances(buffer, layerMask, meshBounds).map(({ index, matrix, meshBox }) => ({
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
  meshBounds,
  { maxDistance = Infinity, layerMask = 255 },
) {
  const hits = [];
  for (const { index, parts, meshBox } of validInstances(buffer, layerMask, meshBounds)) {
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
