import { InstancedMesh } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import * as main from '../web/index.js';
import * as adapter from '../web/three.js';
import * as forWebgpu from '../web/three-webgpu.js';
import { sameBytes } from './support/checks.js';
import { makeWorld } from './support/everything.js';

// What is listed here is released: names may be added, and never taken away.
const SOURCE = 'changesSince count drawInfo getColumn pack version';
const MEMBERS = {
  buffer: `${SOURCE} addInstance addInstances batchUpdate bounds clear dispose edit getInstance getLayers
    idAt indexOf raycast remove removeMany setAttribute setColor setColumn setLayers setRotation
    setScale setTransform sortSpatially swapRemove toBytes addColumns getMatrix nearest queryBox
    queryFrustum querySphere raycastAll removeRange resize restore serialize setMatrix getKind setKind
    emit integrate`,
  scatter: 'dispose instances refresh restore serialize update',
  array: `allocElement buffer compareValueOffset dispose freeElement freeElementCount pack sort
    sortingAscending stride totalElementCount usedElementCount`,
  element: 'offset',
  list: `${SOURCE} dispose indices instances layerMask level lod maxDistance output sort update hysteresis lodSizes minSize`,
  level: `${SOURCE} first indices`,
  grid: `clear count dispose fill get getRegion raycast set setRegion bounds cellSize chunks origin
    serialize sweepBox version`,
  context: `dispose invalidate renderInstanced renderVisibleInstanced renderVolumeInstanced
    resetFrameBuffers`,
  group: SOURCE,
  gpu: 'bindAttributes buffer dispose upload',
  gpuTexture: 'dispose glsl texture upload',
  renderer: 'dispose drawMeshInstanced resetStats setCamera setLight stats',
  mesh: 'bounds dispose',
  occluders: 'add dispose image remove',
  material: 'color lit transparent',
};

function membersOf(object) {
  if (object === Object.prototype) return [];
  const own = Object.getOwnPropertyNames(object).filter((name) => name !== 'constructor');
  return [...new Set([...own, ...membersOf(Object.getPrototypeOf(object))])].sort();
}

test('the exports are these and no others', () => {
  const names =
    'CellGrid DrawList DynamicFloatArray GpuBuffer GpuTexture InstanceBuffer InstancedRenderContext Material Mesh Occluders Renderer Scatter fromZeroToOne memoryUsage';
  assert.equal(Object.keys(main), names.split(' '));
  assert.equal(Object.keys(adapter), [
    'CellGridMesh',
    'InstanceBufferMesh',
    'InstanceBufferModel',
    'animationAttributes',
  ]);
  assert.equal(Object.keys(forWebgpu), Object.keys(adapter));
  const statics = Object.values({ ...main, ...adapter })
    .filter((each) => typeof each === 'function')
    .flatMap((each) => Object.getOwnPropertyNames(each));
  assert.equal(
    statics.filter((name) => !['length', 'name', 'prototype'].includes(name)),
    ['deserialize', 'fromBytes', 'deserialize', 'cube'],
  );
});

test('the members are these and no others', () => {
  const world = makeWorld();
  Object.assign(world, { element: world.elements[0], material: new main.Material() });
  for (const name in MEMBERS)
    assert.equal(membersOf(world[name]), MEMBERS[name].split(/\s+/).sort(), name);
});

test('the three.js classes add only these to what an InstancedMesh has', () => {
  const own =
    'autoUpdate fade getBounds hysteresis instances isBatchedMesh isPoints isSkinnedMesh isSprite layerMask margin maxDistance minSize occluders select sort toInstancedMesh update';
  const theirs = new Set(membersOf(new InstancedMesh(undefined, undefined, 0)));
  const added = (object) => membersOf(object).filter((name) => !theirs.has(name));
  const buffer = new main.InstanceBuffer();
  assert.equal(added(new adapter.InstanceBufferMesh(buffer)), own.split(' '));
  assert.equal(
    added(new adapter.InstanceBufferModel(buffer, [])),
    `${own} advance blend addScene geometryAutoUpdate removeScene toScene getNodeMatrixAt indexOfSource lod lodSizes pixelError play playbackAt setModel sourceAt time`
      .split(' ')
      .sort(),
  );
  assert.equal(
    added(makeWorld().gridMesh),
    'autoUpdate grid invalidate isBatchedMesh isPoints isSkinnedMesh isSprite margin occluders toInstancedMesh update'.split(
      ' ',
    ),
  );
  assert.type(adapter.InstanceBufferMesh.from, 'function');
});

// Bytes that users have stored. They must open whole in every release: never edit these samples.
const STORED = [
  {
    options: {},
    hex: '0000803f000000400000404000008040000080c00000003f0000803e0000403f000000410000003e',
    instance: { x: 1, y: 2, z: 3, sx: 4, sy: -4, sz: 0.5, r: 0.25, g: 0.75, b: 8, a: 0.125 },
  },
  {
    options: { rotation: true, attributes: { phase: 1, wind: 2 } },
    hex:
      '000020c10000000000000000' +
      '0000803f'.repeat(7) +
      '0000003f000000bf0000003f0000003f' +
      '0000e0400000a0400000c040',
    instance: {
      x: -10,
      y: 0,
      z: 0,
      sx: 1,
      sy: 1,
      sz: 1,
      r: 1,
      g: 1,
      b: 1,
      a: 1,
      qx: 0.5,
      qy: -0.5,
      qz: 0.5,
      qw: 0.5,
      phase: 7,
      wind: [5, 6],
    },
  },
];

test('stored bytes open whole, and are written the same', () => {
  for (const { options, hex, instance } of STORED) {
    const bytes = Buffer.from(hex + hex, 'hex');
    const buffer = main.InstanceBuffer.fromBytes(bytes, options);
    assert.equal([buffer.count, buffer.getInstance(1)], [2, instance]);
    buffer.batchUpdate([instance, instance]);
    sameBytes(buffer.toBytes(), bytes);
  }
});

// Format version 1, with a rotation, both types of attribute, layers, a live id and a dead one.
const SERIALIZED = {
  hex:
    '49574942010000006001000014aa04650300000002000000120000007e000000' +
    '020000000000000000000000000000005b7b226e616d65223a22706861736522' +
    '2c2273697a65223a312c2274797065223a22666c6f61743332227d2c7b226e61' +
    '6d65223a2277696e64222c2273697a65223a322c2274797065223a22666c6f61' +
    '743332227d2c7b226e616d65223a22746167222c2273697a65223a312c227479' +
    '7065223a2275696e743332227d5d0000000020c100000000000000000000803f' +
    '0000803f0000803f0000803f0000803f0000803f0000803f0000003f000000bf' +
    '0000003f0000003f0000e0400000a0400000c040feffffff000020c100000000' +
    '000000000000803f0000803f0000803f0000803f0000803f0000803f0000803f' +
    '0000003f000000bf0000003f0000003f0000e0400000a0400000c040feffffff' +
    'ff0600000000000000000000000000000000000000000000010000004e61bc00',
  ids: [828504425889793, 828504425889794],
};

test('serialised bytes open whole, and are written the same', () => {
  const bytes = Buffer.from(SERIALIZED.hex, 'hex');
  const buffer = main.InstanceBuffer.deserialize(bytes);
  assert.equal(
    [buffer.count, buffer.getInstance(1)],
    [2, { ...STORED[1].instance, tag: 2 ** 32 - 2 }],
  );
  assert.equal([buffer.getLayers(0), buffer.getLayers(1)], [255, 6]);
  assert.equal(
    SERIALIZED.ids.map((id) => buffer.indexOf(id)),
    [-1, 1],
  );
  sameBytes(buffer.serialize(), bytes);
});

// Format version 2: two default instances, of kinds 0 and 513.
const WITH_KINDS =
  '4957494202000000a0000000bb86b71c04000000020000000a00000002000000' +
  '000000000000000000000000000000005b5d0000000000000000000000000000' +
  '0000000000000000000000000000803f0000803f0000803f0000803f0000803f' +
  '0000803f0000803f0000000000000000000000000000803f0000803f0000803f' +
  '0000803f0000803f0000803f0000803f00000102000000000000000000000000';

test('serialised kinds open whole, and are written the same', () => {
  const bytes = Buffer.from(WITH_KINDS, 'hex');
  const buffer = main.InstanceBuffer.deserialize(bytes);
  assert.equal([[...buffer.getColumn('kind')], buffer.getInstance(1).sx], [[0, 513], 1]);
  sameBytes(buffer.serialize(), bytes);
});

// A grid in format version 1: a solid chunk, and one with three cells that differ.
const GRID =
  '495743470100000080000000563a763502000000000000009a9999999999b93f' +
  '000000000000000000000000000008c00000000000000040000000000000e03f' +
  '000000000000f03f0000000000000000000000000480000001000200fffffc0f' +
  '0000f0ffffff0000000020000000001007000000000000000000000000000000';

test('a serialised grid opens whole, and is written the same', () => {
  const bytes = Buffer.from(GRID, 'hex');
  const grid = main.CellGrid.deserialize(bytes);
  assert.equal([grid.cellSize, grid.origin, grid.count], [[2, 0.5, 1], [0.1, 0, -3], 4099]);
  assert.equal(
    [grid.get(-1, 15, 47), ...grid.getRegion([0, 0, 0], [5, 1, 1])],
    [7, 0, 1, 2, 65535, 0],
  );
  sameBytes(grid.serialize(), bytes);
});

test('a material cannot be changed, nor a mesh through its bounds', () => {
  const material = new main.Material();
  assert.throws(() => (material.lit = false), /read ?only/);
  assert.throws(() => (material.color[0] = 0), /read ?only/);
  const mesh = main.Mesh.cube();
  mesh.bounds.min[0] = -9;
  assert.equal(mesh.bounds, { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] });
});

test.run();
