import { Box3, Matrix4, OrthographicCamera, Vector3 } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid, DrawList, InstancedRenderContext } from '../web/index.js';
import {
  expectedHits,
  expectedLevels,
  expectedNearest,
  expectedSpheres,
} from './support/brute-force.js';
import { near, SOAK, throwsError } from './support/checks.js';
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
import { oneMesh, recorder } from './support/worlds.js';

const POINT = { min: ORIGIN, max: ORIGIN };
/** Too few for an index, and enough. */
const SIZES = [20, 2000];

test('regions are closed, and a box may be flat or endless', () => {
  for (const buffer of SIZES.map((count) => line(count))) {
    const box = (from, to) => ({ min: [from, 0, -Infinity], max: [to, 0, Infinity] });
    assert.equal(buffer.queryBox(box(3, 5)), Uint32Array.of(3, 4, 5));
    assert.equal([...buffer.queryBox(box(1e-300, 2 - 1e-12))], [1]);
    assert.is(buffer.queryBox(box(-Infinity, Infinity)).length, buffer.count);
    assert.equal([...buffer.querySphere([7, 4, 0], 5)], [4, 5, 6, 7, 8, 9, 10]);
    assert.equal([...buffer.querySphere([7, 0, 0], 0)], [7]);
    assert.is(buffer.querySphere(ORIGIN, Infinity).length, buffer.count);
    const meshBounds = { min: [0, 0, 0], max: [0, 4, 0] };
    assert.equal([...buffer.querySphere([7, 5, 0], 1, { meshBounds })], [7]);
  }
});

test('a result is the caller’s own', () => {
  const buffer = line(2000);
  const found = buffer.querySphere(ORIGIN, 1);
  buffer.querySphere([9, 0, 0], 500);
  assert.equal([[...found], found.buffer.byteLength], [[0, 1], 8]);
});

test('nearest breaks ties by index, and keeps maxDistance itself', () => {
  for (const buffer of SIZES.map((count) => line(count))) {
    assert.equal(buffer.nearest([5.5, 0, 0]), Uint32Array.of(5));
    assert.equal([...buffer.nearest([5, 0, 0], { count: 4 })], [5, 4, 6, 3]);
    assert.equal([...buffer.nearest([5, 0, 0], { count: 1e9, maxDistance: 1 })], [5, 4, 6]);
    assert.equal([...buffer.nearest([5, 9, 0], { maxDistance: 8 })], []);
    assert.equal([...buffer.nearest(ORIGIN, { count: 0 })], []);
    buffer.setColumn('position', new Float32Array(3 * buffer.count));
    assert.equal([...buffer.nearest([1, 2, 3], { count: 3 })], [0, 1, 2]);
  }
});

test('a polygon may be concave or cross itself, and its outline counts', () => {
  const rows = Array.from({ length: 41 * 41 }, (_, i) => ({
    x: (i % 41) - 20,
    y: Math.floor(i / 41) - 20,
  }));
  const buffer = bufferOf(rows);
  const view = new Matrix4().makeScale(1 / 16, 1 / 16, 1);
  const under = (corners) =>
    Array.from(
      buffer.queryFrustum(view, { polygon: corners.map((value) => value / 16) }),
      (i) => `${rows[i].x},${rows[i].y}`,
    ).join(' ');
  assert.is(under([0, 0, 2, 2, 2, 0, 0, 2]), '0,0 2,0 0,1 1,1 2,1 0,2 2,2');
  assert.is(under([0, 0, 2, 0, 2, 2, 1, 0.5, 0, 2]), '0,0 1,0 2,0 0,1 2,1 0,2 2,2');
  assert.is(under([15, 0, 99, 0, 99, 0.5]), '15,0 16,0');
  assert.is(under([18, 0, 99, 0, 99, 9]), '');
  for (const polygon of [[], [0, 0, 1, 1], [0, 0, 1, 1, 2, 2, 3]]) {
    throwsError(() => buffer.queryFrustum(view, { polygon }), RangeError, /polygon.length/);
  }
});

test('hovering over points of no size finds the one under the cursor, not a higher one aside', () => {
  const flat = { sx: 0, sy: 0, sz: 0 };
  const buffer = bufferOf([
    { x: 10, y: 80, ...flat },
    { x: 0.1, ...flat },
  ]);
  const camera = new OrthographicCamera(-50, 50, 50, -50, 0, 200);
  camera.position.y = 100;
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const view = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  const polygon = [-0.01, -0.01, 0.01, -0.01, 0.01, 0.01, -0.01, 0.01];
  assert.equal([...buffer.queryFrustum(view, { polygon })], [1]);
});

test('three.js’s vectors, boxes and matrices are taken as they are', () => {
  const buffer = line(9);
  const [v, matrix] = [(...xyz) => new Vector3(...xyz), new Matrix4().fromArray(AHEAD)];
  const box = new Box3(v(-0.5, -0.5, -0.5), v(0.5, 0.5, 0.5));
  assert.equal([...buffer.queryBox(box)], [0]);
  assert.equal(buffer.raycastAll(v(2, 5, 0), v(0, -1, 0), box), [{ index: 2, distance: 4.5 }]);
  assert.equal(buffer.bounds(box), buffer.bounds(CUBE));
  const list = new DrawList(buffer, box, { maxDistance: 1 });
  list.update(matrix, v(-0.5, 0, 0));
  assert.equal([...list.indices()], [0]);
  throwsError(() => buffer.nearest(v(0, NaN, 0)), RangeError, /point\[1\]/);
  throwsError(() => buffer.nearest({ x: 1, y: 2 }), TypeError, /point\[2\]/);

  const grid = new CellGrid({ origin: v(1, 0, 0) });
  grid.fill(v(0, 0, 0), v(1, 1, 1), 1);
  const drawn = recorder();
  new InstancedRenderContext({
    getMeshesAndMaterial: oneMesh,
    getTransform: () => matrix,
  }).renderInstanced(grid, drawn);
  assert.equal(drawn.draws[0].group.getColumn('matrix'), new Float32Array(AHEAD));
});

/** By the even-odd rule. */
function contains(polygon, { x, y }) {
  let inside = false;
  for (let i = 0; i < polygon.length; i += 2) {
    const [x0, y0, x1, y1] = [0, 1, 2, 3].map((k) => polygon[(i + k) % polygon.length]);
    if (y0 > y !== y1 > y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) inside = !inside;
  }
  return inside;
}

test('every query matches brute force, with edits in between', () => {
  const found = { box: 0, sphere: 0, frustum: 0, polygon: 0, nearest: 0, ray: 0 };
  for (let seed = 0; seed < 40 * SOAK; seed++) {
    const random = seeded(seed);
    const center = random.pick([ORIGIN, ORIGIN, [3e6, -1e5, 7e5]]);
    const buffer = randomBuffer(random, center);
    const somewhere = () => new Vector3(...random.vector(-90, 90)).add(new Vector3(...center));
    for (let round = 0; round < 5; round++) {
      for (let edit = random.below(4); edit; edit--) editAtRandom(random, buffer, center);
      const check = (kind, ours, expected) => {
        assert.equal([...ours], expected, `${kind}, seed ${seed}, round ${round}`);
        found[kind] += expected.length;
      };
      const layerMask = random.pick([255, 255, 2]);
      const mesh = random.pick([undefined, randomMeshBox(random)]);
      const options = { layerMask, ...(mesh && { meshBounds: mesh }) };
      const spheres = expectedSpheres(buffer, mesh ?? POINT, layerMask);
      const where = (holds) =>
        spheres.filter(({ sphere }) => holds(sphere)).map(({ index }) => index);

      const box = new Box3().setFromPoints([somewhere(), somewhere()]);
      if (random.below(3) === 0) box.min.y = -Infinity;
      check(
        'box',
        buffer.queryBox(box, options),
        where((sphere) => box.intersectsSphere(sphere)),
      );
      const [point, radius] = [somewhere(), random.between(0, 90)];
      check(
        'sphere',
        buffer.querySphere(point, radius, options),
        where((sphere) => sphere.center.distanceTo(point) <= radius + sphere.radius),
      );

      const view = randomCamera(random, center);
      const [seen] = expectedLevels(buffer, mesh ?? POINT, { layerMask }, view);
      check('frustum', buffer.queryFrustum(view.matrix, options), seen);
      const polygon = Array.from({ length: 2 * random.integer(3, 8) }, () =>
        random.between(-1.1, 1.1),
      );
      const inFront = (place) =>
        view.camera.isOrthographicCamera || view.camera.worldToLocal(place.clone()).z < 0;
      const under = new Set(
        where(
          ({ center: place }) =>
            inFront(place) && contains(polygon, place.clone().applyMatrix4(view.matrix)),
        ),
      );
      check(
        'polygon',
        buffer.queryFrustum(view.matrix, { ...options, polygon }),
        seen.filter((index) => under.has(index)),
      );

      const limits = { layerMask, maxDistance: random.pick([Infinity, 40]) };
      const wanted = { ...limits, count: random.pick([1, 7, 300]) };
      check('nearest', buffer.nearest(point, wanted), expectedNearest(buffer, point, wanted));
      const ray = [
        point.toArray(),
        random.vector(-1, 1),
        { min: [-4, -2, -3], max: [3, 5, 4] },
        limits,
      ];
      const [hits, expected] = [buffer.raycastAll(...ray), expectedHits(buffer, ...ray)];
      check(
        'ray',
        hits.map(({ index }) => index),
        expected.map(({ index }) => index),
      );
      near(
        hits.map(({ distance }) => distance),
        expected.map(({ distance }) => distance),
        1e-7,
      );
    }
    buffer.dispose();
  }
  for (const kind in found) assert.ok(found[kind] > 200, `only ${found[kind]} by ${kind}`);
});

test.run();
