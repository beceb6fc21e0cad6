/** Buffers, boxes and cameras to test with. */
import { Matrix4, OrthographicCamera, PerspectiveCamera } from 'three';
import { InstanceBuffer, memoryUsage } from '../../web/index.js';

export const CUBE = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };
/** At the origin, looking along -z, seeing from 0.1 to 1000. */
export const AHEAD = new PerspectiveCamera(60, 1, 0.1, 1000).projectionMatrix.toArray();
export const ORIGIN = [0, 0, 0];

/** Random rows turn, and a buffer without a rotation refuses those. */
export function rowsFor(buffer, rows) {
  if (buffer.drawInfo().attributes[3]?.name === 'rotation' || !Array.isArray(rows)) return rows;
  return rows.map((row) => ('qx' in row ? { ...row, qx: 0, qy: 0, qz: 0 } : row));
}

export function bufferOf(rows, options) {
  const buffer = new InstanceBuffer(options);
  buffer.addInstances(rowsFor(buffer, rows));
  return buffer;
}

/** Instances at x = 0, 1, 2 and so on. */
export const line = (count, options) =>
  bufferOf(
    Array.from({ length: count }, (_, x) => ({ x })),
    options,
  );

/** Instances at these distances in front of AHEAD. */
export const ahead = (...distances) => bufferOf(distances.map((distance) => ({ z: -distance })));

/** The indices of each level of a list: in order, or ascending if the list promises none. */
export const levelsOf = (list) =>
  [0, ...list.lod, ...list.lodSizes].map((_, k) => {
    const indices = list.level(k).indices().slice();
    return [...(list.sort === 'any' ? indices.sort() : indices)];
  });

export const column = (source, offset = 0) => {
  const floats = source.drawInfo().stride / 4;
  return [...source.pack()].filter((_, i) => i % floats === offset);
};

/** Detaches every view. */
export function growHeap() {
  const { heapBytes } = memoryUsage();
  new InstanceBuffer({ capacity: Math.ceil(heapBytes / 40) }).dispose();
}

/** Some are mirrored, flat, large or turned. */
export function randomRow(random, center = ORIGIN) {
  const [x, y, z] = random.vector(-100, 100).map((value, k) => value + center[k]);
  const scale = () => random.pick([1, 1, 1, -1, -1, 0, 4]) * random.between(0.2, 3);
  const [qx, qy, qz] = random.vector(-1, 1);
  return { x, y, z, sx: scale(), sy: scale(), sz: scale(), r: random.next(), qx, qy, qz, qw: 0.3 };
}

export function randomMeshBox(random) {
  if (random.below(3) === 0) return CUBE;
  const min = random.vector(-3, 3);
  return {
    min,
    max: min.map((side) => side + random.pick([0, 1, 1, 1, 1]) * random.between(0.1, 4)),
  };
}

export function deepFreeze(value) {
  for (const item of Object.values(value ?? {})) if (typeof item === 'object') deepFreeze(item);
  return Object.freeze(value);
}

export function randomBuffer(random, center) {
  const count = random.pick([0, 1, 3, 31, 33, 127, 130, 513, 777, 2049, 4099]);
  const options = { rotation: random.below(2) === 0, attributes: random.pick([{}, { phase: 3 }]) };
  const buffer = bufferOf(
    Array.from({ length: count }, () => randomRow(random, center)),
    options,
  );
  if (random.below(3)) buffer.sortSpatially();
  return buffer;
}

/** One change of any kind, raw floats that are not finite or not normalised among them. */
export function editAtRandom(random, buffer, center) {
  const row = randomRow(random, center);
  if (!buffer.count) return buffer.addInstances(rowsFor(buffer, [row]));
  const index = random.below(buffer.count);
  const rotated = 'qw' in buffer.getInstance(0);
  const transformFloats = rotated ? [0, 1, 2, 3, 4, 5, 10, 11, 12, 13] : [0, 1, 2, 3, 4, 5];
  random.pick([
    () => buffer.setTransform(index, row.x, row.y, row.z),
    () => buffer.setScale(index, row.sx * 9, row.sy, row.sz),
    () => buffer.setColor(index, row.r, 0, 0),
    () => buffer.addInstance(row.x, row.y, row.z),
    () =>
      buffer.addInstances(
        rowsFor(
          buffer,
          Array.from({ length: 40 }, () => randomRow(random, center)),
        ),
      ),
    () => buffer.remove(index),
    () => buffer.swapRemove(index),
    () => buffer.swapRemove(buffer.count - 1),
    () => buffer.removeMany([index, buffer.count - 1, random.below(buffer.count)]),
    () => buffer.setLayers(index, random.pick([0, 1, 2, 255])),
    () => buffer.sortSpatially(),
    () =>
      (buffer.edit(index, 1)[random.pick(transformFloats)] = random.pick([
        NaN,
        Infinity,
        -Infinity,
      ])),
    () => {
      const record = buffer.edit(index, 1);
      const factor = random.pick([0, 1e-25, 0.1, 7, 1e25]);
      for (let k = 10; rotated && k < 14; k++) record[k] *= factor;
    },
  ])();
}

export function randomCamera(random, center = ORIGIN) {
  const kind = random.pick(['perspective', 'perspective', 'orthographic', 'infinite']);
  const [side, far] = [random.between(5, 150), random.between(30, 400)];
  const camera =
    kind === 'orthographic'
      ? new OrthographicCamera(-side, side / 2, side, -side, -10, far)
      : new PerspectiveCamera(random.between(20, 120), random.between(0.5, 2), 0.5, far);
  if (kind === 'infinite') Object.assign(camera.projectionMatrix.elements, { 10: -1, 14: -1 });
  camera.position.fromArray(random.vector(-120, 120).map((value, k) => value + center[k]));
  camera.lookAt(...random.vector(-50, 50).map((value, k) => value + center[k]));
  camera.updateMatrixWorld();
  const matrix = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  return { camera, matrix, eye: camera.position.toArray() };
}
