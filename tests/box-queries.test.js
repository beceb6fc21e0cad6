import { Matrix4, Vector3, Vector4 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { boxMeetsPlanes, expectedBoxes } from './support/brute-force.js';
import { SOAK, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import {
  AHEAD,
  bufferOf,
  CUBE,
  editAtRandom,
  line,
  ORIGIN,
  randomBuffer,
  randomCamera,
  randomMeshBox,
} from './support/scenes.js';

const AS_BOXES = { meshBounds: CUBE, shape: 'box' };

test('a wide slab is not found from above it, though its sphere is', () => {
  const slab = bufferOf([{ sx: 40, sz: 40 }]);
  const above = { min: [-1, 25, -1], max: [1, 26, 1] };
  const level = new Matrix4().makeTranslation(0, -25, 0);
  const ask = (options) =>
    [
      slab.queryBox(above, options),
      slab.querySphere([0, 25, 0], 1, options),
      slab.queryFrustum(level, options),
    ].map(({ length }) => length);
  assert.equal(ask({ meshBounds: CUBE }), [1, 1, 1]);
  assert.equal(ask({ meshBounds: CUBE, shape: 'sphere' }), [1, 1, 1]);
  assert.equal(ask(AS_BOXES), [0, 0, 0]);
});

test('touching counts, at a face or a corner, and a region may be a point, flat or endless', () => {
  for (const buffer of [line(20), line(2000)]) {
    const inBox = (min, max) => [...buffer.queryBox({ min, max }, AS_BOXES)];
    assert.equal(inBox([3.5, 0.5, 0.5], [3.5, 9, 9]), [3, 4]);
    assert.equal(inBox([3.5, 0.5 + 1e-12, 0], [3.5, 9, 9]), []);
    assert.equal(inBox([3.2, -Infinity, 0.1], [3.2, Infinity, 0.1]), [3]);
    assert.equal([...buffer.querySphere([7.5, 0.5, 0.5], 0, AS_BOXES)], [7, 8]);
    assert.equal([...buffer.querySphere([7, 2.5, 0], 2, AS_BOXES)], [7]);
    assert.is(buffer.querySphere(ORIGIN, Infinity, AS_BOXES).length, buffer.count);
    const corner = new Matrix4().makeTranslation(-4.5, 1.5, 1.5);
    assert.equal([...buffer.queryFrustum(corner, AS_BOXES)], [3, 4, 5, 6]);
  }
});

test('a view that is wholly inside a box sees it, under any polygon on the screen', () => {
  const room = bufferOf([{ sx: 9000, sy: 9000, sz: 9000 }]);
  const under = (polygon) => room.queryFrustum(AHEAD, { ...AS_BOXES, polygon }).length;
  assert.equal(
    [undefined, [0.3, 0.2, 0.3, 0.2, 0.3, 0.2], [2, 2, 3, 2, 2, 3]].map(under),
    [1, 1, 0],
  );
});

test('a lasso takes a box that it touches, and not one in its hollow', () => {
  const posts = bufferOf([
    { sx: 0.1, sy: 0.1 },
    { x: 0.9, y: 0.1, sx: 0.5, sy: 0.1 },
  ]);
  const horseshoe = [
    -0.7, 0.7, -0.7, -0.7, 0.7, -0.7, 0.7, 0.7, 0.5, 0.7, 0.5, -0.5, -0.5, -0.5, -0.5, 0.7,
  ];
  assert.equal([...posts.queryFrustum(new Matrix4(), { ...AS_BOXES, polygon: horseshoe })], [1]);
});

test('a box shape without meshBounds is refused', () => {
  const ask = () => line(9).querySphere([2, 0, 0], 0.9, { shape: 'box' });
  throwsError(ask, RangeError, /shape 'box' needs meshBounds/);
});

/** The planes of a box's finite sides. */
const planesOfBox = ({ min, max }) =>
  [0, 1, 2]
    .flatMap((axis) => [[0, 0, 0, -min[axis]].with(axis, 1), [0, 0, 0, max[axis]].with(axis, -1)])
    .filter((plane) => Number.isFinite(plane[3]));

/** The planes of a view, and those through the edges of a triangle on its screen. */
function planesOfView(matrix, triangle = []) {
  const inClipSpace = [0, 1, 2].flatMap((axis) =>
    [1, -1].map((sign) => [0, 0, 0, 1].with(axis, sign)),
  );
  const corners = [0, 2, 4].map((at) => new Vector3(triangle[at], triangle[at + 1], 1));
  for (let k = 0; triangle.length && k < 3; k++) {
    const edge = corners[k].clone().cross(corners[(k + 1) % 3]);
    edge.multiplyScalar(Math.sign(edge.dot(corners[(k + 2) % 3])));
    inClipSpace.push([edge.x, edge.y, 0, edge.z]);
  }
  const transposed = matrix.clone().transpose();
  return inClipSpace.map((plane) => new Vector4(...plane).applyMatrix4(transposed).toArray());
}

test('the three region queries match brute force, with kinds, layers and edits', () => {
  const found = { box: 0, sphere: 0, frustum: 0, polygon: 0 };
  const spared = { ...found };
  for (let seed = 0; seed < 24 * SOAK; seed++) {
    const random = seeded(seed);
    const center = random.pick([ORIGIN, ORIGIN, [3e6, -1e5, 7e5]]);
    const buffer = randomBuffer(random, center);
    buffer.resize(Math.min(buffer.count, 800));
    buffer.setColumn(
      'kind',
      Array.from({ length: buffer.count }, () => random.below(4)),
    );
    const somewhere = () => random.vector(-90, 90).map((value, k) => value + center[k]);
    for (let round = 0; round < 3; round++) {
      for (let edit = random.below(4); edit; edit--) editAtRandom(random, buffer, center);
      const large = { min: [-9, -1, -20], max: [12, 1, 3] };
      const meshBounds = random.pick([
        large,
        randomMeshBox(random),
        [large, null, randomMeshBox(random)],
      ]);
      const options = { meshBounds, layerMask: random.pick([255, 2]) };
      const boxes = expectedBoxes(buffer, meshBounds, options.layerMask);
      const check = (name, ask, holds) => {
        const expected = boxes.filter(holds).map(({ index }) => index);
        assert.equal(
          [...ask({ ...options, shape: 'box' })],
          expected,
          `${name}, seed ${seed}, round ${round}`,
        );
        found[name] += expected.length;
        spared[name] += Math.abs(ask(options).length - expected.length);
      };

      const min = somewhere();
      const box = { min, max: min.map((side) => side + random.pick([0, 30, 80, Infinity])) };
      check(
        'box',
        (how) => buffer.queryBox(box, how),
        (each) => boxMeetsPlanes(each, planesOfBox(box)),
      );
      const [point, radius] = [new Vector3(...somewhere()), random.between(0, 90)];
      check(
        'sphere',
        (how) => buffer.querySphere(point, radius, how),
        (each) => each.distanceTo(point) <= radius,
      );
      const { matrix } = randomCamera(random, center);
      const triangle = Array.from({ length: 6 }, () => random.between(-1.2, 1.2));
      for (const [name, polygon] of [['frustum'], ['polygon', triangle]]) {
        const planes = planesOfView(matrix, polygon);
        check(
          name,
          (how) => buffer.queryFrustum(matrix, { ...how, polygon }),
          (each) => boxMeetsPlanes(each, planes),
        );
      }
    }
    buffer.dispose();
  }
  for (const name in found)
    assert.ok(found[name] > 200 && spared[name] > 50, `${name}: ${found[name]}, ${spared[name]}`);
});

test.run();
