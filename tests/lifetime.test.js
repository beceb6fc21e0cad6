import { test } from 'uvu';
import * as assert from 'uvu/assert';
import {
  DrawList,
  GpuBuffer,
  GpuTexture,
  InstanceBuffer,
  Material,
  memoryUsage,
  Scatter,
} from '../web/index.js';
import { collect } from './support/checks.js';
import { call, disposeWorld, makeWorld } from './support/everything.js';
import { AHEAD, bufferOf, CUBE } from './support/scenes.js';

const used = () => memoryUsage().usedBytes;

function busyWorld() {
  const world = makeWorld(2000);
  const names = [
    'buffer.idAt',
    'buffer.setLayers',
    'list.update',
    'gpu.upload',
    'gpuTexture.upload',
    'renderer.drawMeshInstanced',
    'threeMesh.update',
  ];
  for (const name of names) call(world, name);
  for (const source of [world.level, world.group, world.indexList])
    world.renderer.drawMeshInstanced(world.mesh, source, new Material());
  assert.ok(used() > 0 && world.gl.live.size > 0);
  return world;
}

test.after.each(() => collect(() => used() === 0));

test('dispose() gives back all wasm and GL memory at once', () => {
  const world = busyWorld();
  disposeWorld(world);
  assert.equal([used(), world.gl.live.size], [0, 0]);
});

test('a forgotten scatter frees its memory, and leaves its instances', async () => {
  const trees = new InstanceBuffer();
  new Scatter(trees, { spacing: 1, radius: 40 }).update([0, 0, 0], { maxMilliseconds: Infinity });
  const [before, { count }] = [used(), trees];
  await collect(() => used() < before);
  assert.ok(count > 2000 && used() < before - 16 * count);
  assert.is(trees.count, count);
  trees.dispose();
});

test('forgotten objects give it all back after collection', async () => {
  const { gl } = busyWorld();
  await collect(() => !used() && !gl.live.size);
  assert.equal([used(), gl.live.size], [0, 0]);
});

test('a forgotten scene is freed even if a listener on its canvas holds it', async () => {
  const forget = () => {
    const world = busyWorld();
    world.gl.canvas.addEventListener('click', () => world.gpu.upload());
  };
  forget();
  await collect(() => !used());
  assert.is(used(), 0);
});

test('the GL object of a GpuBuffer or GpuTexture lives for as long as anyone holds it', async () => {
  const { gl, buffer } = makeWorld();
  const uploaded = (copy) => (copy.upload(), copy);
  const held = [
    uploaded(new GpuBuffer(gl, buffer)).buffer,
    uploaded(new GpuTexture(gl, buffer)).texture,
  ];
  const ids = held.map(({ id }) => id);
  await collect(undefined, 3);
  assert.ok(held.every(({ id }) => gl.live.has(id)));
  held.length = 0;
  await collect(() => !ids.some((id) => gl.live.has(id)));
  assert.not(ids.some((id) => gl.live.has(id)));
});

test('a renderer lets go of a source or mesh that is disposed or forgotten', async () => {
  const { gl, renderer, mesh, buffer } = makeWorld();
  renderer.drawMeshInstanced(mesh, buffer, new Material());
  await collect();
  const held = gl.live.size;
  const drawAndForget = () => renderer.drawMeshInstanced(mesh, bufferOf([{}]), new Material());
  drawAndForget();
  assert.is(gl.live.size, held + 3, 'a buffer, a vertex array, and a program for its layout');
  await collect(() => gl.live.size === held + 1);
  buffer.dispose();
  assert.is(gl.live.size, held - 1);
  mesh.dispose();
  assert.is(gl.live.size, held - 3);
});

test('a view keeps what it shows from being freed, and no longer than it lives', async () => {
  const views = {
    pack: ({ buffer }) => buffer.pack(),
    edit: ({ buffer }) => buffer.edit(1),
    whole: ({ array }) => array.buffer,
    packed: ({ array }) => array.pack(),
    list: ({ list }) => list.pack(),
    indices: ({ list }) => list.indices(),
    level: ({ level }) => level.pack(),
    levelIndices: ({ level }) => level.indices(),
    group: ({ group }) => group.pack(),
  };
  new InstanceBuffer({ capacity: 100_000 }).dispose();
  for (const name in views) {
    const holder = { view: views[name](makeWorld()) };
    const expected = [...holder.view];
    await collect(undefined, 3);
    // These would land on any memory that had been freed.
    const squatters = Array.from({ length: 200 }, (_, i) =>
      bufferOf(new Float32Array(10 * (i % 20)).fill(-7)),
    );
    assert.ok(expected.length > 0);
    assert.equal([...holder.view], expected, name);
    for (const each of squatters) each.dispose();
    assert.ok(used() > 0, name);
    holder.view = null;
    await collect(() => used() === 0);
    assert.is(used(), 0, name);
  }
});

test('a list keeps its buffer, and an element its array', async () => {
  const list = new DrawList(bufferOf([{ z: -5 }]), CUBE);
  const element = makeWorld().elements[1];
  await collect();
  list.update(AHEAD);
  assert.equal([list.count, element.offset], [1, 2]);
});

test.run();
