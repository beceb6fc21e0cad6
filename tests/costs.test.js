/** A call's work follows its job. These count bytes and calls into the core, and never time. */
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  DrawList,
  GpuBuffer,
  GpuTexture,
  InstanceBuffer,
  memoryUsage,
  Mesh,
  Occluders,
} from '../web/index.js';
import { fakeGl } from './support/fake-gl.js';
import { call, CALLS, disposeWorld, makeWorld } from './support/everything.js';
import { seeded } from './support/random.js';
import { Replica } from './support/replica.js';
import { AHEAD, ahead, bufferOf, CUBE, deepFreeze, line, ORIGIN } from './support/scenes.js';
import { versionOf } from '../web/lists/occluders.js';
import { storeOf } from '../web/core/source.js';

const BLOCK = 32;

test('no call of a buffer marks more than the records that it changes', () => {
  const changesMany =
    /^buffer\.(resize|emit|integrate|remove|removeRange|removeMany|batchUpdate|restore|sortSpatially)$/;
  for (const name of Object.keys(CALLS).filter((each) => !changesMany.test(each))) {
    const world = makeWorld(2000);
    const replica = new Replica(world.buffer);
    replica.check();
    call(world, name);
    assert.ok(replica.check() <= BLOCK, name);
    disposeWorld(world);
  }
});

test('a whole column, set of rows or saved state with one value changed uploads one block', () => {
  const [count, changed] = [20_000, 12_345];
  const layout = {
    rotation: true,
    attributes: { phase: 1, wind: 2, tag: { size: 1, type: 'uint32' } },
  };
  const rows = Array.from({ length: count }, (_, x) => ({ x, kind: x % 3, layers: 1 + (x % 7) }));
  const buffer = bufferOf(rows, layout);
  const [gpu, replica] = [new GpuBuffer(fakeGl(), buffer), new Replica(buffer)];
  const uploadAfter = (write) => {
    gpu.upload();
    write();
    replica.check();
    return gpu.upload() / buffer.drawInfo().stride;
  };
  const saved = buffer.serialize();
  for (const name of [...buffer.drawInfo().attributes.map((each) => each.name), 'layers', 'kind']) {
    const values = buffer.getColumn(name);
    const size = values.length / count;
    assert.is(
      uploadAfter(() => buffer.setColumn(name, values)),
      0,
      name,
    );
    values[size * changed + size - 1] = 9;
    assert.is(
      uploadAfter(() => buffer.setColumn(name, values)),
      BLOCK,
      name,
    );
    assert.equal(buffer.getColumn(name), values);
    assert.is(
      uploadAfter(() => buffer.restore(saved)),
      BLOCK,
      name,
    );
  }
  const matrices = buffer.getColumn('matrix');
  buffer.setColumn('matrix', matrices);
  assert.is(
    uploadAfter(() => buffer.setColumn('matrix', matrices.with(16 * changed + 13, 9))),
    BLOCK,
  );
  buffer.batchUpdate(rows);
  const id = buffer.idAt(0);
  assert.is(
    uploadAfter(() => buffer.batchUpdate(rows.with(changed, { x: -1 }))),
    BLOCK,
  );
  assert.is(buffer.indexOf(id), -1);
});

test('the index, lists and bounds follow columns that are nearly as they were', () => {
  const random = seeded(4);
  const buffer = line(3000);
  const [positions, layers, kinds] = ['position', 'layers', 'kind'].map((name) =>
    buffer.getColumn(name),
  );
  const list = new DrawList(buffer, [CUBE], { output: 'indices' });
  const slab = [1e-4, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  for (let round = 0; round < 60; round++) {
    const [index, first] = [random.integer(40, 2999), random.below(40)];
    random.pick([
      () =>
        buffer.setColumn(
          'position',
          positions.fill(9, 3 * index + 1, 3 * index + 2).subarray(3 * first),
          first,
        ),
      () => buffer.setColumn('layers', layers.fill(0, index, index + 1).subarray(first), first),
      () => buffer.setColumn('kind', kinds.fill(256, index, index + 1).subarray(first), first),
    ])();
    list.update(slab);
    const kept = [...layers.keys()].filter((i) => layers[i] && !kinds[i] && !positions[3 * i + 1]);
    assert.equal([...list.indices()], kept);
  }
});

test('colours and attributes cause no cull, measure or raster, and all else does', () => {
  const writes = Object.keys(CALLS).filter((name) =>
    /^buffer\.(set|add|remove|swap|edit|re|batch|clear)/.test(name),
  );
  const cosmetic = writes.filter((name) => {
    const world = makeWorld(100);
    const store = storeOf(world.buffer);
    const before = [store.placementVersion, versionOf(world.occluders)];
    call(world, name);
    const changed = store.placementVersion > before[0];
    assert.is(versionOf(world.occluders) > before[1], changed, name);
    disposeWorld(world);
    return !changed;
  });
  assert.equal(cosmetic, ['buffer.setColor', 'buffer.setAttribute', 'buffer.setColumn']);

  // Moving a record behind the library's back shows whether a list has culled again.
  const buffer = ahead(5, 6);
  const list = new DrawList(buffer, CUBE, { lod: [50] });
  list.update(AHEAD, ORIGIN);
  buffer.pack()[2] = 5;
  buffer.setColor(1, 0.5, 0, 0);
  list.lod = [50];
  list.update(AHEAD, ORIGIN);
  assert.equal([list.count, list.pack()[16]], [2, 0.5]);
  buffer.setTransform(1, 0, 0, -7);
  list.update(AHEAD, ORIGIN);
  assert.equal([...list.indices()], [1]);
});

test('bounds measures only what has changed, until an extreme instance does', () => {
  const buffer = line(5000);
  assert.equal(buffer.bounds(CUBE).max, [4999.5, 0.5, 0.5]);
  buffer.pack()[10 * 1000 + 2] = 77;
  buffer.setTransform(3000, 0, 8, 0);
  assert.equal(buffer.bounds(CUBE).max, [4999.5, 8.5, 0.5]);
  buffer.setTransform(3000, 0, 0, 0);
  assert.equal(buffer.bounds(CUBE).max, [4999.5, 0.5, 77.5]);
});

test('frozen meshBounds are read once by every query, and others afresh each time', () => {
  let reads = 0;
  const watched = (boxes) => new Proxy(boxes, { get: (target, key) => (reads++, target[key]) });
  const buffer = line(600);
  const askAll = (meshBounds) => [
    buffer.raycast([3, 9, 0], [0, -1, 0], meshBounds),
    buffer.raycastAll([3, 9, 0], [0, -1, 0], meshBounds),
    buffer.queryBox(CUBE, { meshBounds }),
    buffer.querySphere(ORIGIN, 2, { meshBounds, shape: 'box' }),
    buffer.queryFrustum(AHEAD, { meshBounds }),
    buffer.bounds(meshBounds),
  ];
  const boxesOf = (size) =>
    Array.from({ length: 1000 }, () => ({ min: [0, 0, 0], max: [0.5, size, 0] }));
  const frozen = [1, 2, 3, 4, 5, 6].map((size) => watched(deepFreeze(boxesOf(size))));
  askAll(CUBE);
  const { usedBytes } = memoryUsage();
  for (const [k, boxes] of [...frozen.entries(), ...frozen.entries()])
    assert.equal(askAll(boxes), askAll(boxesOf(k + 1)));
  reads = 0;
  frozen.forEach(askAll);
  assert.is(reads, 0);
  const kept = memoryUsage().usedBytes - usedBytes;
  assert.ok(kept > 100_000 && kept < 500_000, `${kept} bytes are kept`);

  let top = 1;
  const unfrozenCorner = [1, 1, 1];
  const changing = [
    Object.freeze({ min: Object.freeze([0, 0, 0]), max: unfrozenCorner }),
    Object.freeze({
      min: Object.freeze([0, 0, 0]),
      get max() {
        return Object.freeze([1, top, 1]);
      },
    }),
  ].map((box) => Object.freeze([box]));
  for (top = 1; top < 4; top++) {
    unfrozenCorner[1] = top;
    for (const boxes of changing) assert.is(buffer.bounds(boxes).max[1], top);
  }
  buffer.dispose();
  assert.ok(memoryUsage().usedBytes < usedBytes);
});

/** What 100 steps upload at most, as a multiple of the chunks that each loads and unloads. */
function streamingUpload(Copy, chunkCount, sizeOf) {
  const buffer = new InstanceBuffer();
  const [gpu, chunks] = [new Copy(fakeGl(), buffer), []];
  const load = () => {
    const length = sizeOf();
    const first = buffer.addColumns({ x: new Float32Array(length).fill(chunks.length) });
    chunks.push(Array.from({ length }, (_, k) => buffer.idAt(first + k)));
    return length;
  };
  while (chunks.length < 1.3 * chunkCount) load();
  // The copy has now been as large as it will be.
  gpu.upload();
  let worst = 0;
  const unload = () => {
    const ids = chunks.shift();
    for (const id of ids) buffer.swapRemove(buffer.indexOf(id));
    return ids.length;
  };
  while (chunks.length > chunkCount) unload();
  gpu.upload();
  for (let step = 0; step < 100; step++) {
    const streamed = unload() + load();
    worst = Math.max(worst, gpu.upload() / (40 * streamed));
  }
  assert.is(buffer.count, chunks.flat().length);
  buffer.dispose();
  return worst;
}

test('streaming a chunk by ids and swapRemove uploads about that chunk', () => {
  const random = seeded(2);
  for (const Copy of [GpuBuffer, GpuTexture]) {
    for (const chunkCount of [30, 150]) {
      for (const sizeOf of [() => 1000, () => random.integer(700, 1300)]) {
        const worst = streamingUpload(Copy, chunkCount, sizeOf);
        assert.ok(worst > 0.5 && worst < 2, `${Copy.name}, ${chunkCount} chunks: ${worst}`);
      }
    }
  }
});

test('removing an occluder looks at no other, and its buffer is followed until the last goes', () => {
  const [occluders, cube, places] = [new Occluders(), Mesh.cube(), line(1)];
  const handles = Array.from({ length: 500 }, () => occluders.add(cube, places));
  const { values } = Map.prototype;
  let walks = 0;
  Map.prototype.values = function () {
    walks++;
    return values.call(this);
  };
  for (const handle of handles.slice(1)) occluders.remove(handle);
  Map.prototype.values = values;
  assert.is(walks, 0);
  const follows = (x) => {
    const before = versionOf(occluders);
    places.setTransform(0, x, 0, 0);
    return versionOf(occluders) > before;
  };
  assert.is(follows(1), true);
  occluders.remove(handles[0]);
  assert.is(follows(2), false);
});

test.run();
