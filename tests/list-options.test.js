import { Matrix4, WebGLCoordinateSystem, WebGPUCoordinateSystem } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  CellGrid,
  DrawList,
  fromZeroToOne,
  InstancedRenderContext,
  memoryUsage,
} from '../web/index.js';
import { near, throwsError } from './support/checks.js';
import { seeded } from './support/random.js';
import { Replica } from './support/replica.js';
import { AHEAD, ahead, bufferOf, CUBE, levelsOf, ORIGIN, randomRow } from './support/scenes.js';
import { oneMesh, recorder } from './support/worlds.js';

function crowd(count) {
  const random = seeded(count);
  return bufferOf(Array.from({ length: count }, () => randomRow(random, [0, 0, -150])));
}

test('a list of indices, and each level, is a source of 4-byte records', () => {
  const buffer = ahead(50, 5, -5, 60);
  const list = new DrawList(buffer, CUBE, { output: 'indices', lod: [10] });
  list.update(AHEAD, ORIGIN);
  for (const [source, indices] of [
    [list, [1, 0, 3]],
    [list.level(1), [0, 3]],
  ]) {
    assert.equal(source.drawInfo(), {
      stride: 4,
      count: indices.length,
      totalBytes: 4 * indices.length,
      positionOffset: -1,
      scaleOffset: -1,
      colorOffset: -1,
      attributes: [{ name: 'index', size: 1, offset: 0, type: 'uint32', normalized: false }],
    });
    const [floats, integers] = [source.pack(), source.indices()];
    assert.instance(floats, Float32Array);
    assert.equal(integers, Uint32Array.from(indices));
    assert.equal([floats.byteOffset, floats.length], [integers.byteOffset, integers.length]);
  }
});

test('a list of indices changes only when the selection does', () => {
  for (const sort of ['none', 'any', 'back-to-front']) {
    const buffer = crowd(5000);
    const list = new DrawList(buffer, CUBE, { output: 'indices', sort });
    list.update(AHEAD);
    const replica = new Replica(list);
    assert.ok(replica.check() > 2000);
    const { version } = list;
    buffer.setColor(list.indices()[9], 0, 0, 0);
    list.update(AHEAD.with(12, 1e-12));
    assert.is(list.version, version);
    buffer.setLayers(list.indices().at(-1), 0);
    list.update(AHEAD);
    assert.ok(list.version > version && replica.check() <= 64);
  }
});

test('a list of indices takes at most 16 bytes for each kept, or 32 if sorted', () => {
  const buffer = crowd(50_000);
  new DrawList(buffer, CUBE).update(AHEAD);
  for (const [sort, most] of Object.entries({ none: 16, any: 16, 'front-to-back': 32 })) {
    const before = memoryUsage().usedBytes;
    const list = new DrawList(buffer, CUBE, { output: 'indices', sort });
    list.update(AHEAD);
    const bytes = (memoryUsage().usedBytes - before) / list.count;
    assert.ok(bytes > 4 && bytes <= most, `${sort}: ${bytes}`);
  }
});

test('settings can be read and set, and count from the next update', () => {
  const buffer = ahead(5, 50, 500);
  buffer.setLayers(0, 1);
  const list = new DrawList(buffer, CUBE, { lod: [10] });
  const { instances, output, lod, maxDistance, sort, layerMask } = list;
  assert.is(instances, buffer);
  assert.equal(
    [output, lod, maxDistance, sort, layerMask],
    ['records', [10], Infinity, 'none', 255],
  );
  list.update(AHEAD, ORIGIN);
  for (const [name, value, expected] of [
    ['lod', [100], [[0, 1], [2]]],
    ['sort', 'back-to-front', [[1, 0], [2]]],
    ['maxDistance', 20, [[0], []]],
    ['maxDistance', Infinity, [[1, 0], [2]]],
    ['layerMask', 2, [[1], [2]]],
  ]) {
    const before = levelsOf(list);
    list[name] = value;
    assert.equal([list[name], levelsOf(list)], [value, before]);
    list.update(AHEAD, ORIGIN);
    assert.equal(levelsOf(list), expected, name);
  }
});

test('a bad setting is refused and changes nothing, and the rest is read-only', () => {
  const distances = [10, 20];
  const list = new DrawList(ahead(5), CUBE, { lod: distances, maxDistance: 9, sort: 'any' });
  for (const [name, value, Type] of [
    ['lod', [10], RangeError],
    ['lod', [20, 10], RangeError],
    ['lod', undefined, TypeError],
    ['maxDistance', NaN, RangeError],
    ['maxDistance', '9', TypeError],
    ['sort', 'up', RangeError],
    ['sort', undefined, TypeError],
    ['layerMask', 256, RangeError],
    ['layerMask', null, TypeError],
  ]) {
    throwsError(() => (list[name] = value), Type, new RegExp(`^DrawList.${name}: `));
  }
  for (const write of [
    () => (list.lod[0] = 1),
    () => (list.output = 'indices'),
    () => (list.instances = ahead()),
  ]) {
    throwsError(write, TypeError);
  }
  distances[0] = 1;
  assert.equal([list.lod, list.maxDistance, list.sort, list.layerMask], [[10, 20], 9, 'any', 255]);
});

test('a maxDistance set later makes the eye needed', () => {
  const list = new DrawList(ahead(5), CUBE);
  list.update(AHEAD);
  list.maxDistance = 1;
  throwsError(() => list.update(AHEAD), TypeError, /eye/);
});

/** The projection of a camera at the origin that sees from 1 to 100. */
function projection(perspective, coordinates, reversed = false) {
  const make = perspective ? 'makePerspective' : 'makeOrthographic';
  return new Matrix4()[make](-1, 1, 1, -1, 1, 100, coordinates, reversed).elements;
}

test('fromZeroToOne gives the same view, so the far plane and the order are right', () => {
  const grid = new CellGrid();
  for (const z of [-20, -1000]) grid.set(0, 0, z, 1);
  for (const perspective of [false, true]) {
    for (const reversed of [false, true]) {
      const matrix = fromZeroToOne(projection(perspective, WebGPUCoordinateSystem, reversed), {
        reversed,
      });
      assert.instance(matrix, Float64Array);
      near([...matrix], projection(perspective, WebGLCoordinateSystem));
      const list = new DrawList(ahead(5, 1000, 50, -5), CUBE, { sort: 'back-to-front' });
      list.update(matrix);
      assert.equal([...list.indices()], [2, 0]);
      const drawn = recorder();
      new InstancedRenderContext({ getMeshesAndMaterial: oneMesh }).renderVisibleInstanced(
        matrix,
        grid,
        drawn,
      );
      assert.is(drawn.draws[0].group.count, 1);
    }
  }
});

test('fromZeroToOne keeps an infinite far plane infinite, and refuses what would overflow', () => {
  const endless = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0];
  const list = new DrawList(ahead(1e30, 0.01), CUBE);
  list.update(fromZeroToOne(endless, { reversed: true }));
  assert.equal([...list.indices()], [0]);
  throwsError(
    () => fromZeroToOne(endless.with(14, 1e308)),
    RangeError,
    /viewProjection is too large/,
  );
});

test.run();
