/** What the core should answer, worked out one instance at a time with three.js's maths. */
import { Box3, Frustum, Matrix3, Matrix4, Quaternion, Ray, Sphere, Vector3 } from 'three';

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

export function expectedBounds(buffer, meshBounds, layerMask) {
  const bounds = new Box3();
  for (const { matrix, meshBox } of validInstances(buffer, layerMask, meshBounds))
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

/** Each instance's oriented box: `matrix` takes the unit cube, from 0 to 1, on to it. */
export function expectedBoxes(buffer, meshBounds, layerMask) {
  return validInstances(buffer, layerMask, meshBounds).map(({ index, matrix, meshBox, parts }) => {
    const size = toBox(meshBox).getSize(new Vector3());
    const fromCube = new Matrix4().makeScale(...size).setPosition(...meshBox.min);
    const scaled = toBox(meshBox).applyMatrix4(new Matrix4().makeScale(...parts[2]));
    const distanceTo = (point) =>
      scaled.distanceToPoint(
        point.clone().sub(parts[0]).applyQuaternion(parts[1].clone().invert()),
      );
    return { index, matrix: matrix.multiply(fromCube), distanceTo };
  });
}

/**
 * Whether such a box has a point on the inner side of all planes, given as [a, b, c, d] with
 * ax + by + cz + d >= 0. It tries every point where three planes or sides meet, which is slow, and
 * unlike anything that the core does.
 */
export function boxMeetsPlanes({ matrix }, planes) {
  const m = matrix.elements;
  const local = planes.map((plane) =>
    [0, 4, 8, 12].map((at) => plane.reduce((sum, value, k) => sum + value * m[at + k], 0)),
  );
  if (local.some(([a, b, c, d]) => Math.max(a, 0) + Math.max(b, 0) + Math.max(c, 0) + d < 0))
    return false;
  const sides = [0, 1, 2].flatMap((axis) => [
    [0, 0, 0, 0].with(axis, 1),
    [0, 0, 0, 1].with(axis, -1),
  ]);
  const all = [...sides, ...local];
  const isInside = ({ x, y, z }) =>
    all.every(([a, b, c, d]) => a * x + b * y + c * z + d >= -1e-9 * Math.hypot(a, b, c));
  return all.some((p, i) =>
    all.slice(0, i).some((q, j) =>
      all.slice(0, j).some((r) => {
        const normals = new Matrix3(...[p, q, r].flatMap((plane) => plane.slice(0, 3)));
        const point = new Vector3(-p[3], -q[3], -r[3]);
        return normals.determinant() !== 0 && isInside(point.applyMatrix3(normals.invert()));
      }),
    ),
  );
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
