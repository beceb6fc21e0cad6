/** Thresholds for each kind, levels by error, and fades, against plain arithmetic. */
import { Box3, Matrix4, OrthographicCamera, PerspectiveCamera, Sphere, Vector3 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { checkListSettings, levelRulesOf, ListCull } from '../web/for-adapters.js';
import { DrawList, InstanceBuffer } from '../web/index.js';
import { checkMeshes } from '../web/instances/mesh-bounds.js';
import { SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { AHEAD, bufferOf, CUBE, ORIGIN } from './support/scenes.js';

const BOXES = [
  CUBE,
  { min: [-1, 0, -1], max: [1, 6, 1] },
  { min: [0, 0, 0], max: [0.2, 0.2, 0.2] },
];
const levelsOf = (list, count) =>
  Array.from({ length: count }, (_, k) => [...list.level(k).indices()].sort());
const twoKindsAt = (...distances) =>
  bufferOf(distances.flatMap((z) => [0, 1].map((kind) => ({ z: -z, kind }))));

test('a list takes thresholds for each kind, and kinds may differ in how many they have', () => {
  const buffer = twoKindsAt(5, 10, 30);
  buffer.addInstances([{ z: -99, kind: 7 }]);
  const list = new DrawList(buffer, CUBE, { lod: [[10, 20], new Float32Array([25])] });
  list.update(AHEAD, ORIGIN);
  assert.equal(levelsOf(list, 3), [[0, 1, 3, 6], [2, 5], [4]]);
  assert.equal([...list.level(1, 1).indices()], [5]);
  assert.equal(list.lod, [[10, 20], [25]]);
  assert.ok(Object.isFrozen(list.lod[0]));

  // A cube is 1.5 / distance in size here.
  list.lodSizes = [[], [0.2, 0.1]];
  list.update(AHEAD, ORIGIN);
  assert.equal(levelsOf(list, 3), [[0, 1, 2, 4, 6], [3], [5]]);
  list.lod = [7, 50];
  list.update(AHEAD, ORIGIN);
  assert.equal(levelsOf(list, 3), [[0, 1], [2, 3, 4, 5], [6]]);
});

test('bad thresholds of a kind are refused by name, and leave the list as it was', () => {
  const list = new DrawList(twoKindsAt(5), CUBE, { lod: [[10, 20], [25]] });
  throwsError(
    () =>
      (list.lod = [
        [10, 20],
        [9, 8],
      ]),
    RangeError,
    /lod\[1\]\[1\] must be ascending/,
  );
  throwsError(() => (list.lod = [[10], [9]]), RangeError, /the longest of lod must be 2/);
  throwsError(() => (list.lod = [[10, 20], 5]), TypeError, /lod\[1\]/);
  assert.equal(list.lod, [[10, 20], [25]]);
});

test('hysteresis holds at each kind’s own thresholds', () => {
  const list = new DrawList(twoKindsAt(9.5), CUBE, { lod: [[10], [11]], hysteresis: 0.1 });
  const levelsFrom = (z) => (list.update(AHEAD, [0, 0, z]), levelsOf(list, 2));
  assert.equal(
    [0, 1, 2, 3, 1, 0].map((z) => levelsFrom(z)[1]),
    [[], [], [0], [0, 1], [0, 1], [0]],
  );
});

/** For each level, the share of an instance's pixels that it gets. */
function expectedShares(
  sphere,
  scale,
  { measure, starts, fade },
  { camera, limits, allowedError },
) {
  const distance = sphere.center.distanceTo(camera.position);
  const zoom = camera.projectionMatrix.elements[5];
  const onScreen = (length, at) => (length * zoom) / (camera.isPerspectiveCamera ? at : 1);
  const size = onScreen(sphere.radius, distance);
  if (distance > limits.maxDistance || size < limits.minSize) return [];
  const clamp = (share) => Math.max(0, Math.min(1, share));
  const shown = fade
    ? Math.min(
        clamp((1 - distance / limits.maxDistance) / fade),
        clamp((size / limits.minSize - 1) / fade),
      )
    : 1;
  const nearest = Math.max(distance - sphere.radius, 0);
  const past = starts.map(
    (start) =>
      ({
        lod: distance / start - 1,
        lodSizes: 1 - size / start,
        errors: allowedError / onScreen(start * scale, nearest) - 1,
      })[measure],
  );
  const reached = [
    1,
    ...past.map((each) => (fade ? clamp(0.5 + each / fade) : Number(each >= 0))),
    0,
  ];
  return reached.slice(1).map((later, level) => shown * (reached[level] - later));
}

test('every measure and fade gives each instance its share at each level, with no gap or overlap', () => {
  const random = seeded(23);
  const buffer = new InstanceBuffer({ rotation: true });
  for (let i = 0; i < 4000; i++) {
    const [[x, y, z], [qx, qy, qz], sx] = [
      random.vector(-300, 300),
      random.vector(-1, 1),
      random.between(0.5, 2),
    ];
    buffer.addInstances([
      { x, y: y / 20, z, qx, qy, qz, sx, sy: sx, sz: sx, kind: random.below(3) },
    ]);
  }
  const matrices = Array.from({ length: buffer.count }, (_, i) =>
    buffer.getMatrix(i, new Matrix4()),
  );
  const meshes = checkMeshes('', BOXES);
  const fourLevels = checkListSettings('', { lod: [1, 2, 3] });
  const cull = new ListCull('', buffer, {
    settings: fourLevels,
    levels: levelRulesOf(fourLevels),
    meshes,
  });
  const STARTS = { lod: [30, 33, 90], lodSizes: [0.1, 0.05, 0.02], errors: [0.05, 0.1, 0.3] };
  let fading = 0;
  for (let round = 0; round < 40 * SOAK; round++) {
    const kindLevels = BOXES.map(() => {
      const measure = random.pick(Object.keys(STARTS));
      return {
        measure,
        starts: STARTS[measure].slice(0, random.integer(round % 2 ? 3 : 0, 3)),
        fade: random.pick([0, 0.15, 0.6]),
      };
    });
    const side = random.between(20, 900);
    const camera =
      round % 4 ? new PerspectiveCamera() : new OrthographicCamera(-side, side, side, -side);
    camera.position.set(...random.vector(-50, 50));
    const limits = {
      maxDistance: random.pick([Infinity, 280]),
      minSize: random.pick([0, 0, 0.01]),
    };
    const sort = random.pick(['none', 'any', 'back-to-front']);
    const matrix = camera.projectionMatrix.toArray();
    const height = random.pick([180, 1080]);
    const settings = checkListSettings('', { ...limits, sort });
    cull.update(
      '',
      {
        matrix,
        lodMatrix: matrix,
        eye: camera.position.toArray(),
        unbounded: true,
        occluders: null,
        pixelError: [1, height],
      },
      {
        settings,
        meshes,
        levels: { ...levelRulesOf(settings, undefined, kindLevels, true), count: 4 },
      },
    );

    /** For each instance, each level's span of the noise. */
    const spans = matrices.map(() => []);
    const { buffer: heap, byteOffset } = cull.fades.pack();
    const words = new Uint16Array(heap, byteOffset, 2 * cull.fades.count);
    const indices = cull.indices();
    for (let level = 0; level < 4; level++) {
      for (const isFading of [false, true]) {
        const { first, count } = cull.rangeOf(level, undefined, isFading);
        for (let at = first; at < first + count; at++)
          spans[indices[at]][level] = isFading ? [words[2 * at], words[2 * at + 1]] : [0, 256];
      }
    }
    fading += cull.fades.count;
    assert.is(indices.length, spans.flat().length);
    spans.forEach((own, index) => {
      const kind = buffer.getKind(index);
      const box = new Box3(new Vector3(...BOXES[kind].min), new Vector3(...BOXES[kind].max));
      const sphere = box.getBoundingSphere(new Sphere()).applyMatrix4(matrices[index]);
      const shares = expectedShares(sphere, matrices[index].getMaxScaleOnAxis(), kindLevels[kind], {
        camera,
        limits,
        allowedError: 2 / height,
      });
      for (let level = 0, covered = 0; level < 4; level++) {
        const [from, to] = own[level] ?? [covered, covered];
        if (from !== covered || !(Math.abs(to - from - 256 * (shares[level] ?? 0)) <= 1.01))
          assert.unreachable(
            `round ${round}: instance ${index} has ${JSON.stringify(own)}, for ${shares}`,
          );
        covered = to;
      }
    });
  }
  assert.ok(fading > 5000, `${fading}`);
});

test.run();
