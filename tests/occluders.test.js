import { Matrix4, OrthographicCamera, Plane, Ray, Vector3 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList, memoryUsage, Mesh, Occluders } from '../web/index.js';
import { near, throwsError } from './support/checks.js';
import { AHEAD, bufferOf, CUBE, ORIGIN } from './support/scenes.js';

const FLAT = new OrthographicCamera(-20, 20, 20, -20, 0, 100).projectionMatrix;

/** A rectangle that faces the camera. */
const wall = (z, left = -50, right = 50, bottom = -50, top = 50) => ({
  positions: [left, bottom, z, right, bottom, z, right, top, z, left, top, z],
  indices: [0, 1, 2, 0, 2, 3],
});

function occludersOf(...meshes) {
  const occluders = new Occluders();
  for (const mesh of meshes) occluders.add(mesh);
  return occluders;
}

/** The same by a scan and through the index, for which each is there many times over. */
function keptOf(rows, occluders, matrix = AHEAD, options = {}) {
  const [few, many] = [1, 600].map((copies) => {
    const list = new DrawList(
      bufferOf(Array(copies).fill(rows).flat(), { rotation: true }),
      CUBE,
      options,
    );
    list.update(matrix, ORIGIN, { occluders });
    return [...new Set(list.indices().map((index) => index % rows.length))];
  });
  assert.equal(many.toSorted(), few.toSorted());
  return few;
}

test('what is wholly behind a wall is dropped, from either side and under either projection', () => {
  const rows = [{ z: -5 }, { z: -20 }, { z: -10.4 }, { z: -14, sx: 12, qy: 1 }, { z: -14, sx: 12 }];
  for (const matrix of [AHEAD, FLAT]) {
    for (const mesh of [wall(-10), wall(-10, 50, -50)])
      assert.equal(keptOf(rows, occludersOf(mesh), matrix), [0, 2, 3]);
  }
  const options = { lodSizes: [0.5], sort: 'back-to-front', output: 'indices' };
  assert.equal(keptOf(rows, occludersOf(wall(-10)), AHEAD, options), [2, 0, 3]);
});

test('a doorway, and a treetop over a ridge', () => {
  const doorway = occludersOf(wall(-10, -50, -0.1), wall(-10, 0.1, 50), wall(-10, -1, 1, 2, 50));
  assert.equal(keptOf([{ z: -30 }, { x: 3, z: -30 }, { y: 9, z: -30 }], doorway), [0]);
  const ridge = occludersOf(wall(-10, -50, 50, -50, 1));
  assert.equal(
    keptOf(
      [
        { z: -100, sy: 20.1 },
        { z: -100, sy: 17 },
      ],
      ridge,
    ),
    [0],
  );
});

test('only the part of a wall past the near plane hides, even an oblique one', () => {
  const alongside = {
    positions: [1, -50, 20, 1, 50, 20, 1, 50, -90, 1, -50, -90],
    indices: [0, 1, 2, 0, 2, 3],
  };
  assert.equal(
    keptOf(
      [
        { x: 5, z: -20 },
        { x: -5, z: -20 },
      ],
      occludersOf(alongside),
    ),
    [1],
  );
  assert.equal(keptOf([{ z: -20 }], occludersOf(wall(-0.05), wall(3))), [0]);

  // As a mirror's camera has it: the near plane is z = -10 - x, which cuts the wall at x = 0.
  const mirror = new Matrix4().fromArray(AHEAD);
  Object.assign(mirror.elements, { 2: -0.5, 6: 0, 10: -0.5 + 1, 14: -5 });
  assert.equal(
    keptOf(
      [
        { x: 6, z: -30 },
        { x: -6, z: -30 },
      ],
      occludersOf(wall(-10)),
      mirror,
    ),
    [0],
  );
});

test('buildings that are their own occluders hide each other, and never themselves', () => {
  const buildings = bufferOf([{ z: -10, sx: 8, sy: 8 }, { z: -30 }, { x: 8, z: -15, sz: 0 }]);
  const occluders = new Occluders();
  const handle = occluders.add(Mesh.cube(), buildings);
  const list = new DrawList(buildings, CUBE);
  const kept = (matrix = AHEAD) => (
    list.update(matrix, undefined, { occluders }),
    [...list.indices()]
  );
  assert.equal(
    [kept(), kept(FLAT)],
    [
      [0, 2],
      [0, 2],
    ],
  );
  buildings.setLayers(0, 0);
  assert.equal(kept(), [1, 2]);
  buildings.setLayers(0, 1);
  occluders.remove(handle);
  assert.equal(kept(), [0, 1, 2]);
  throwsError(() => occluders.remove(handle), RangeError, /handle/);
});

test('a list follows the buffer that places its occluders, until that is disposed of', () => {
  const [walls, occluders] = [bufferOf([{ x: 200 }]), new Occluders()];
  occluders.add(wall(-10), walls);
  const list = new DrawList(bufferOf([{ z: -20 }]), [CUBE]);
  const counts = [
    () => {},
    () => walls.setTransform(0, 0, 0, 0),
    () => walls.edit().fill(NaN),
    () => walls.batchUpdate([{}]),
    () => walls.dispose(),
  ].map((change) => (change(), list.update(AHEAD, undefined, { occluders }), list.count));
  assert.equal(counts, [1, 0, 1, 0, 1]);
  occluders.dispose();
  throwsError(() => list.update(AHEAD, undefined, { occluders }), Error, /disposed/);
});

test('huge triangles hide what they can, and nothing that shows; far origins work', () => {
  const ground = (size) => ({ positions: [-size, -2, -size, size, -2, -size, 0, -2, size] });
  const rows = [
    { y: -6, z: -20 },
    { y: -1.4, z: -20 },
  ];
  assert.equal(keptOf(rows, occludersOf(ground(1e6))), [1]);
  for (const size of [1e12, 1e20, 3e38])
    assert.ok(keptOf(rows, occludersOf(ground(size))).includes(1));

  const far = new Matrix4().makeTranslation(1e6, 0, 0);
  const occluders = new Occluders();
  occluders.add(wall(-10), far);
  const view = new Matrix4().fromArray(AHEAD).multiply(far.clone().invert());
  assert.equal(
    keptOf(
      [
        { x: 1e6, z: -9.9 },
        { x: 1e6, z: -40 },
      ],
      occluders,
      view,
    ),
    [0],
  );
});

test('the image has GL’s depths, bottom row first, and lists share it', () => {
  const occluders = new Occluders({ width: 5, height: 3 });
  occluders.add(wall(-0.2, -50, 50, -50, 0));
  const depthOf = (matrix) =>
    new Ray(undefined, new Vector3(0, 0, -1))
      .intersectPlane(new Plane(new Vector3(0, 0, 1), 0.2), new Vector3())
      .applyMatrix4(matrix).z /
      2 +
    0.5;
  for (const matrix of [new Matrix4().fromArray(AHEAD), FLAT]) {
    near(
      [...occluders.image(matrix)],
      [...Array(5).fill(depthOf(matrix)), ...Array(10).fill(1)],
      1e-6,
    );
  }
  const list = new DrawList(bufferOf([]), CUBE);
  list.update(AHEAD);
  const used = memoryUsage().usedBytes;
  list.update(AHEAD, undefined, { occluders });
  assert.ok(memoryUsage().usedBytes <= used);
});

test('bad meshes, placements and sizes throw', () => {
  const occluders = new Occluders();
  throwsError(() => new Occluders({ width: 0 }), RangeError, /width/);
  throwsError(() => new Occluders({ height: 4096 }), RangeError, /2048/);
  throwsError(() => occluders.add(wall(Infinity)), RangeError, /positions\[2\]/);
  throwsError(() => occluders.add({ ...wall(1), indices: [0, 1, 4] }), RangeError, /indices\[2\]/);
  throwsError(() => occluders.add(wall(1), AHEAD), RangeError, /last row/);
  throwsError(
    () => new DrawList(bufferOf([]), CUBE).update(AHEAD, ORIGIN, { occluders: {} }),
    TypeError,
    /occluders/,
  );
});

test('a buffer that stands at a survey origin hides, given its matrix', () => {
  const toWorld = new Matrix4().makeRotationY(1).setPosition(5_412_000, 30, 610_000);
  const worldView = new Matrix4().fromArray(AHEAD).multiply(toWorld.clone().invert());
  const houses = bufferOf([
    { z: -20, sx: 10, sy: 10 },
    { x: 900, z: -20 },
  ]);
  const [local, placed] = [new Occluders(), new Occluders()];
  local.add(Mesh.cube(), houses);
  placed.add(Mesh.cube(), houses, toWorld);
  assert.ok(local.image(worldView).every((depth) => depth === 1));
  for (const x of [0, 3]) {
    houses.setTransform(0, x, 0, -20);
    const expected = [...local.image(AHEAD)];
    assert.ok(expected.some((depth) => depth < 1));
    near([...placed.image(worldView)], expected, 1e-4);
  }
});

test('a buffer that places occluders follows two moves of one instance, with a cull between them', () => {
  const houses = bufferOf(Array.from({ length: 5000 }, (_, k) => ({ x: 1000 + k, z: -5 })));
  const occluders = new Occluders();
  occluders.add(wall(0, -2, 2, -2, 2), houses);
  const list = new DrawList(bufferOf([{ z: -20 }]), CUBE);
  const kept = [500, 0, 700, 0].map((x) => {
    houses.setTransform(5, x, 0, -5);
    list.update(AHEAD, ORIGIN, { occluders });
    return list.count;
  });
  assert.equal(kept, [1, 0, 1, 0]);
});

test.run();
