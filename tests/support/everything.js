/** One of each object, in use, and a good call of every public method. */
import { BoxGeometry, Mesh, MeshBasicMaterial, PerspectiveCamera } from 'three';
import * as lib from '../../web/index.js';
import * as adapter from '../../web/three.js';
import { fakeGl } from './fake-gl.js';
import { AHEAD, bufferOf, CUBE } from './scenes.js';
import { oneMesh, recorder } from './worlds.js';

const LAYOUT = { rotation: true, attributes: { wind: 2 } };

export function makeWorld(count = 3) {
  const rows = Array.from({ length: count }, (_, i) => ({ z: -i }));
  const buffer = bufferOf(rows, LAYOUT);
  const array = new lib.DynamicFloatArray(2, 2);
  const elements = [array.allocElement(), array.allocElement()];
  array.buffer.set([2, 0, 1, 0]);
  array.compareValueOffset = 0;
  const list = new lib.DrawList(buffer, CUBE, { lod: [1], sort: 'back-to-front' });
  list.update(AHEAD, [0, 0, 0]);
  const indexList = new lib.DrawList(buffer, CUBE, { output: 'indices' });
  indexList.update(AHEAD.with(14, -20));
  const kindList = new lib.DrawList(buffer, [CUBE, CUBE], {
    output: 'indices',
    lodSizes: [0.1],
    hysteresis: 0.1,
  });
  const grid = new lib.CellGrid();
  grid.fill([0, 0, 0], [2, 2, 2], 1);
  const context = new lib.InstancedRenderContext({
    getMeshesAndMaterial: oneMesh,
    getTransform() {},
  });
  const drawn = recorder();
  context.renderInstanced(grid, drawn);
  const occluders = new lib.Occluders({ width: 8, height: 4 });
  const handle = occluders.add({ positions: triangle }, buffer);
  const gl = fakeGl();
  const trees = new lib.InstanceBuffer(LAYOUT);
  const ground = { data: [0, 1, 2, 3], width: 2, min: [-90, -90], max: [90, 90] };
  const scatter = new lib.Scatter(trees, {
    spacing: 1,
    radius: 1,
    height: ground,
    kinds: [{ kind: 1 }],
  });
  scatter.update([4, 0, 4], { maxMilliseconds: Infinity });
  trees.swapRemove(0);
  return {
    lib,
    adapter,
    InstanceBuffer: lib.InstanceBuffer,
    CellGrid: lib.CellGrid,
    Mesh: lib.Mesh,
    gl,
    buffer,
    array,
    elements,
    list,
    indexList,
    kindList,
    occluders,
    placedOccluders: new lib.Occluders(),
    handle,
    level: list.level(1),
    trees,
    scatter,
    grid,
    context,
    group: drawn.draws[0].group,
    gpu: new lib.GpuBuffer(gl, buffer),
    gpuTexture: new lib.GpuTexture(gl, buffer),
    renderer: new lib.Renderer(gl),
    mesh: lib.Mesh.cube(),
    gridMesh: new adapter.CellGridMesh(grid, {
      getMeshesAndMaterial: () => [look()],
      getColor: () => [1, 0, 0],
      getTransform() {},
    }),
    threeMesh: new adapter.InstanceBufferMesh(buffer, new BoxGeometry(), new MeshBasicMaterial()),
  };
}

export function disposeWorld(world) {
  for (const each of Object.values(world)) if (each !== world.gl) each.dispose?.();
}

/** All that a user could see of it. */
export function snapshot({ buffer, array, elements, list, indexList, level, grid, group, trees }) {
  const text = (view) =>
    Buffer.from(view.buffer, view.byteOffset, view.byteLength).toString('base64');
  return JSON.stringify([
    [buffer, list, indexList, level, group, trees].map((source) => [
      source.version,
      text(source.pack()),
    ]),
    [
      text(list.indices()),
      buffer.getLayers(0),
      buffer.getKind(0),
      grid.count,
      text(grid.getRegion([-2, -2, -2], [6, 6, 6])),
    ],
    [text(array.buffer), array.usedElementCount, elements.map(({ offset }) => offset)],
  ]);
}

const list = {
  lod: [5, 50],
  maxDistance: 9,
  minSize: 0.01,
  hysteresis: 0.1,
  sort: 'none',
  layerMask: 1,
};
const query = { meshBounds: CUBE, shape: 'box', layerMask: 1 };
const MOVED = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1];
const frame = { cellSize: [1, 1, 1], origin: [0, 0, 0] };
const callbacks = {
  getKey: String,
  getMeshesAndMaterial: oneMesh,
  getTransform() {},
  isOpaque: Boolean,
  getColor: () => [1, 0, 0],
  cellAttribute: true,
};
const triangle = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const ray = [
  [0, 0, 5],
  [0, 0, -1],
];
const look = () => [new BoxGeometry(), new MeshBasicMaterial()];

let saved;
/** Made once, so that no later call allocates for it. It has more instances than most worlds. */
function savedWithEverything() {
  if (saved) return saved;
  const buffer = bufferOf(Array(700).fill({ kind: 1, layers: 3 }), LAYOUT);
  buffer.idAt(5);
  saved = buffer.serialize();
  buffer.dispose();
  return saved;
}

let removals;
function savedRemovals() {
  if (removals) return removals;
  const world = makeWorld();
  removals = world.scatter.serialize();
  disposeWorld(world);
  return removals;
}

/** By "owner.member": its arguments, all of them. A capital letter marks a constructor. */
export const CALLS = {
  'lib.InstanceBuffer': () => [{ capacity: 2, ...LAYOUT }],
  'InstanceBuffer.fromBytes': () => [new Uint8Array(64), { capacity: 2, ...LAYOUT }],
  'InstanceBuffer.deserialize': ({ buffer }) => [buffer.serialize()],
  'buffer.serialize': () => [],
  'buffer.restore': () => [savedWithEverything()],
  'buffer.addColumns': () => [
    { matrix: MOVED, color: [1, 0, 0, 1], wind: [1, 2], layers: [3], kind: [2] },
    { origin: [1, 2, 3] },
  ],
  'buffer.emit': ({ buffer }) => [
    buffer.count,
    { position: { min: [0, 0, 0], max: [1, 1, 1] }, wind: [1, 2], kind: 1, layers: 3 },
    { seed: 1 },
  ],
  'buffer.integrate': () => [
    1,
    { position: [1, 2, 3], wind: { of: 'wind', times: 2, plus: [1, 2] }, a: -0.5 },
    { removeAtZero: 'a' },
  ],
  'buffer.resize': ({ buffer }) => [2 * buffer.count],
  'buffer.removeRange': () => [1, 1],
  'buffer.setMatrix': () => [0, MOVED],
  'buffer.getMatrix': () => [0, new Float64Array(16)],
  'buffer.queryBox': () => [CUBE, query],
  'buffer.querySphere': () => [[0, 0, 0], 300, query],
  'buffer.queryFrustum': () => [AHEAD, { ...query, polygon: [-1, -1, 1, -1, 0, 1] }],
  'buffer.nearest': () => [[0, 0, 0], { count: 2, maxDistance: 9, layerMask: 1 }],
  'buffer.raycastAll': () => [...ray, CUBE, { maxDistance: 9, layerMask: 1 }],
  'buffer.addInstance': () => [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
  'buffer.addInstances': () => [
    [{ x: 1, qw: 1, wind: [1, 2], kind: 2, layers: 3 }],
    { origin: [1, 2, 3] },
  ],
  'buffer.batchUpdate': ({ buffer }) => [
    new Float32Array(16 * (buffer.count + 1)),
    { origin: [1, 2, 3] },
  ],
  'buffer.getInstance': () => [0, {}],
  'buffer.setTransform': () => [0, 1, 2, 3],
  'buffer.setScale': () => [0, 1, 2, 3],
  'buffer.setColor': () => [0, 1, 2, 3, 4],
  'buffer.setRotation': () => [0, 1, 2, 3, 4],
  'buffer.setAttribute': () => [0, 'wind', 1, 2],
  'buffer.setColumn': () => ['wind', [1, 2], 1],
  'buffer.edit': () => [1, 1],
  'buffer.remove': () => [0],
  'buffer.swapRemove': () => [0],
  'buffer.removeMany': () => [[0, 1]],
  'buffer.clear': () => [],
  'buffer.toBytes': () => [],
  'buffer.idAt': () => [0],
  'buffer.indexOf': () => [2 ** 33],
  'buffer.setLayers': () => [0, 1],
  'buffer.getLayers': () => [0],
  'buffer.setKind': () => [0, 1],
  'buffer.getKind': () => [0],
  'buffer.sortSpatially': () => [],
  'buffer.bounds': () => [CUBE, { layerMask: 1 }],
  'buffer.raycast': () => [...ray, CUBE, { maxDistance: 9, layerMask: 1 }],
  ...Object.fromEntries(
    ['buffer', 'list', 'level', 'group'].flatMap((source) => [
      [`${source}.pack`, () => []],
      [`${source}.getColumn`, () => ['matrix', 0, 1, new Float32Array(16)]],
      [`${source}.drawInfo`, () => []],
      [`${source}.changesSince`, () => [0]],
    ]),
  ),
  'trees.pack': () => [['position', 'wind']],
  'trees.drawInfo': () => [['position', 'wind']],
  'lib.Scatter': ({ buffer }) => [
    buffer,
    {
      seed: 1,
      spacing: 2,
      radius: 9,
      height: { data: [0, 1, 2, 3], width: 2, min: [0, 0], max: [9, 9] },
      density: 0.5,
      kinds: [
        {
          kind: 1,
          weight: 2,
          slope: [0, 1],
          altitude: [0, 9],
          align: 1,
          scale: { min: 1, max: 2 },
          wind: [1, 2],
        },
      ],
    },
  ],
  'scatter.update': () => [[4, 0, 4], { maxMilliseconds: 9 }],
  'scatter.refresh': () => [CUBE],
  'scatter.serialize': () => [],
  'scatter.restore': () => [savedRemovals()],
  'lib.DynamicFloatArray': () => [2, 2],
  'array.allocElement': () => [],
  'array.freeElement': ({ elements }) => [elements[0]],
  'array.pack': () => [],
  'array.sort': () => [],
  'lib.DrawList': ({ buffer }) => [buffer, CUBE, { ...list, output: 'indices' }],
  'list.update': () => [AHEAD, [0, 0, -50], { lodView: AHEAD }],
  'kindList.update': () => [AHEAD, [0, 0, 0]],
  'list.indices': () => [],
  'indexList.update': () => [AHEAD, [0, 0, 0]],
  'level.indices': () => [],
  'lib.fromZeroToOne': () => [AHEAD, { reversed: true }],
  'list.level': () => [1],
  'kindList.level': () => [1, 3],
  'lib.Occluders': () => [{ width: 4, height: 4 }],
  'occluders.add': () => [{ positions: triangle, indices: [0, 1, 2] }, MOVED],
  'placedOccluders.add': ({ buffer }) => [{ positions: triangle }, buffer, MOVED],
  'occluders.remove': ({ handle }) => [handle],
  'occluders.image': () => [AHEAD],
  'lib.CellGrid': () => [frame],
  'grid.get': () => [1, 2, 3],
  'grid.set': () => [-1, 2, 3, 4],
  'grid.clear': () => [],
  'grid.fill': () => [[-1, -1, -1], [50, 18, 18], 2],
  'grid.setRegion': () => [[-1, 0, 0], [2, 1, 1], [5, 6], { skipEmpty: true }],
  'grid.bounds': () => [],
  'grid.chunks': () => [0],
  'grid.serialize': () => [],
  'CellGrid.deserialize': ({ grid }) => [grid.serialize(), { maxBytes: 1e6 }],
  'grid.sweepBox': () => [
    { min: [0, 0, 3], max: [1, 1, 4] },
    [0, 0, -40],
    { isSolid: (cell) => cell === 2 },
  ],
  'grid.getRegion': () => [
    [0, 0, 0],
    [2, 1, 1],
  ],
  'grid.raycast': () => [...ray, { maxDistance: 9 }],
  'lib.InstancedRenderContext': () => [{ ...callbacks, margin: 1 }],
  'context.renderInstanced': ({ grid }) => [grid, recorder()],
  'context.renderVolumeInstanced': ({ grid }) => [CUBE, grid, recorder()],
  'context.renderVisibleInstanced': ({ grid }) => [AHEAD, grid, recorder()],
  'context.resetFrameBuffers': () => [],
  'context.invalidate': () => [CUBE],
  'lib.GpuBuffer': ({ gl, buffer }) => [gl, buffer, { fields: ['position'] }],
  'gpu.upload': () => [],
  'gpu.bindAttributes': () => [{ position: 1 }, 1],
  'lib.GpuTexture': ({ gl, buffer }) => [gl, buffer],
  'gpuTexture.upload': () => [],
  'lib.Renderer': ({ gl }) => [gl],
  'renderer.setCamera': () => [AHEAD],
  'renderer.setLight': () => [{ ambient: [0, 0, 0], direction: [1, 1, 1], color: [1, 1, 1] }],
  'renderer.drawMeshInstanced': ({ mesh, buffer }) => [mesh, buffer, new lib.Material(), 1],
  'renderer.resetStats': () => [],
  'lib.Mesh': () => [{ positions: triangle, normals: triangle, indices: [0, 1, 2] }],
  'Mesh.cube': () => [],
  'lib.Material': () => [{ color: [1, 1, 1, 1], lit: true, transparent: true }],
  'adapter.InstanceBufferMesh': ({ buffer }) => [
    buffer,
    ...look(),
    { ...list, margin: 1, lod: [{ distance: 5, geometry: look()[0], material: look()[1] }] },
  ],
  'adapter.InstanceBufferModel': ({ buffer }) => [
    buffer,
    new Mesh(...look()),
    { ...list, margin: 1, fps: 9 },
  ],
  'adapter.CellGridMesh': ({ grid }) => [
    grid,
    { ...callbacks, getMeshesAndMaterial: () => [look()], margin: 1 },
  ],
  'gridMesh.update': () => [new PerspectiveCamera(), []],
  'gridMesh.invalidate': () => [CUBE],
  'threeMesh.update': () => [new PerspectiveCamera(), []],
};

export function call(world, name, args = CALLS[name](world)) {
  const [owner, member] = name.split('.');
  return /^[A-Z]/.test(member) ? new world[owner][member](...args) : world[owner][member](...args);
}
