/** Scenes of thousands of distinct geometries and one material, against BatchedMesh. */
import * as THREE from 'three';
import { InstanceBuffer, memoryUsage } from '../../../web/index.js';
import { InstanceBufferMesh, InstanceBufferModel } from '../../../web/three.js';
import { seeded } from '../../support/random.js';
import { makeContext } from '../context.js';
import { agree, budget, overhead, race } from '../measure.js';
import { inOwnPage } from '../own-page.js';

export const needsBrowser = true;

/** As many as a buffer can have. A larger scene takes several models. */
const MOST_KINDS = 65536;

/** What both sides start from: a mesh for each geometry, and each instance's matrix and geometry. */
function makeData(count, geometries) {
  const random = seeded(22);
  const material = new THREE.MeshLambertMaterial();
  const box = new THREE.BufferGeometry().copy(new THREE.BoxGeometry());
  box.clearGroups();
  const meshes = Array.from({ length: geometries }, () => {
    const geometry = box.clone().scale(...random.vector(0.3, 2));
    return new THREE.Mesh(
      Object.assign(geometry, { boundingBox: null, boundingSphere: null }),
      material,
    );
  });
  const [matrices, matrix] = [new Float32Array(16 * count), new THREE.Matrix4()];
  for (let i = 0; i < count; i++) {
    const [x, y, z] = random.vector(-1, 1);
    matrix
      .makeRotationY(random.between(0, 7))
      .setPosition(300 * x, 15 * y, 300 * z)
      .toArray(matrices, 16 * i);
  }
  const kinds = Uint32Array.from({ length: count }, (_, i) =>
    count === geometries ? i : random.below(geometries),
  );
  return { meshes, material, matrices, kinds };
}

function buildOurs({ meshes, matrices, kinds }) {
  const models = [];
  for (let first = 0; first < meshes.length; first += MOST_KINDS) {
    // Only a heap of parts, in which instance i has geometry i, needs more than one.
    const end = meshes.length > MOST_KINDS ? first + MOST_KINDS : kinds.length;
    const kind = Uint16Array.from(kinds.subarray(first, end));
    const buffer = new InstanceBuffer({ rotation: true, capacity: kind.length });
    buffer.addColumns({ matrix: matrices.subarray(16 * first, 16 * end), kind });
    models.push(new InstanceBufferModel(buffer, meshes.slice(first, first + MOST_KINDS)));
  }
  return models;
}

function buildBatched({ meshes, material, matrices, kinds }) {
  const mesh = new THREE.BatchedMesh(
    kinds.length,
    24 * meshes.length,
    36 * meshes.length,
    material,
  );
  const ids = meshes.map(({ geometry }) => mesh.addGeometry(geometry));
  const matrix = new THREE.Matrix4();
  kinds.forEach((kind, i) =>
    mesh.setMatrixAt(mesh.addInstance(ids[kind]), matrix.fromArray(matrices, 16 * i)),
  );
  // Its quickest settings that still cull each instance.
  return [Object.assign(mesh, { sortObjects: false, frustumCulled: false })];
}

/** Counts what a context's multi-draws draw, and skips them unless `rasterise` is set. */
function watchDraws(gl) {
  const extension = gl.getExtension('WEBGL_multi_draw');
  const watch = { rasterise: false, ranges: 0 };
  for (const name of ['multiDrawElementsWEBGL', 'multiDrawElementsInstancedWEBGL']) {
    const real = extension[name].bind(extension);
    extension[name] = (...values) => {
      watch.ranges += values.at(-1);
      if (watch.rasterise) real(...values);
    };
  }
  return watch;
}

/** Adds up the bytes of every buffer and texture that a context makes. */
function watchAllocations(gl) {
  const watch = { bytes: 0 };
  const texelBytes = { [gl.R32UI]: 4, [gl.RGBA32F]: 16, [gl.RGBA32UI]: 16 };
  const sizes = {
    bufferData: ([, data]) => data.byteLength ?? data,
    texStorage2D: ([, , format, width, height]) => (texelBytes[format] ?? 4) * width * height,
  };
  for (const [name, sizeOf] of Object.entries(sizes)) {
    const real = gl[name].bind(gl);
    gl[name] = (...values) => ((watch.bytes += sizeOf(values)), real(...values));
  }
  return watch;
}

export function makeSide(isOurs) {
  const { renderer, gl, drain } = makeContext();
  renderer.setSize(320, 180);
  const [draws, allocations] = [watchDraws(gl), watchAllocations(gl)];
  const camera = new THREE.PerspectiveCamera(75, 16 / 9, 0.1, 1000);
  const scene = new THREE.Scene().add(new THREE.HemisphereLight('white', 'black', 3));
  // So that the heap's growth, which JavaScript's figure has too, is not counted twice.
  if (isOurs) new InstanceBuffer({ capacity: 12e6 }).dispose();
  let [data, objects] = [undefined, []];

  const frame = () => renderer.render(scene, camera);
  const turn = () => (drain(), (camera.rotation.y += 0.01));
  const clear = () => {
    for (const object of objects.splice(0)) {
      object.removeFromParent().dispose();
      object.instances?.dispose();
    }
  };
  /** Fresh data, since both sides remember things about geometries that they have met. */
  const reset = (...size) => {
    clear();
    data = undefined;
    data = makeData(...size);
    camera.rotation.y = 0;
    drain();
    globalThis.gc();
  };
  const setUp = () => {
    objects = (isOurs ? buildOurs : buildBatched)(data);
    scene.add(...objects);
    frame();
  };
  const bytes = () => {
    globalThis.gc();
    return (
      performance.memory.usedJSHeapSize + allocations.bytes + (isOurs ? memoryUsage().usedBytes : 0)
    );
  };
  return {
    setUpJob: (...size) => ({ before: () => reset(...size), run: setUp, samples: 1, warmups: 0 }),
    /** Returns the megabytes that the scene takes, beyond the meshes that it is made from. */
    load(...size) {
      reset(...size);
      const before = bytes();
      setUp();
      return (bytes() - before) / 1e6;
    },
    drawn() {
      draws.ranges = 0;
      frame();
      return { triangles: renderer.info.render.triangles, ranges: draws.ranges };
    },
    frameJob: (samples, geometryAutoUpdate = true) => ({
      before() {
        if (isOurs) for (const model of objects) model.geometryAutoUpdate = geometryAutoUpdate;
        turn();
      },
      run: frame,
      samples,
      warmups: 20,
    }),
    wholeFrameJob: () => ({
      before: turn,
      run() {
        draws.rasterise = true;
        frame();
        drain();
        draws.rasterise = false;
      },
      samples: 1,
      warmups: 0,
    }),
  };
}

/** What costs only us: each against a smaller or simpler job of our own. */
export function* ownRows() {
  const { renderer, gl, drain } = makeContext();
  watchDraws(gl);
  const camera = new THREE.PerspectiveCamera(75, 16 / 9, 0.1, 1000);
  const [many, few] = [60_000, 2000].map((kinds) => {
    const data = makeData(2000, 2000);
    data.meshes = data.meshes.concat(makeData(0, kinds - 2000).meshes);
    for (const mesh of data.meshes) mesh.material = data.material;
    const [model] = buildOurs(data);
    model.geometryAutoUpdate = false;
    let turn = 0;
    const run = () => renderer.render(model.setModel(7, data.meshes[turn++ % 2]), camera);
    return { before: drain, run, samples: 9, warmups: 5 };
  });
  yield overhead(
    'setModel and the next frame, among 60,000 kinds',
    2,
    many,
    'ours, 2,000 kinds',
    few,
  );

  const { meshes, material, matrices } = makeData(1e6, 1);
  const source = new THREE.InstancedMesh(meshes[0].geometry, material, 1e6);
  source.instanceMatrix.array.set(matrices);
  const site = new THREE.Group().add(source.translateX(5));
  const converting = (convert) => ({ run: () => convert().instances.dispose(), samples: 1 });
  yield overhead(
    'from a scene with an InstancedMesh of a million',
    2,
    converting(() => InstanceBufferModel.from(site)),
    'InstanceBufferMesh.from',
    converting(() => InstanceBufferMesh.from(source)),
  );

  const pane = new THREE.PlaneGeometry();
  const [tinted, plain] = [['red', 'blue'], ['red']].map((tints) => {
    const glass = (color) =>
      new THREE.MeshLambertMaterial({ color, transparent: true, opacity: 0.5 });
    const { matrices } = makeData(5000, 1);
    const kinds = Uint32Array.from({ length: 5000 }, (_, i) => i % tints.length);
    const [model] = buildOurs({
      meshes: tints.map((tint) => new THREE.Mesh(pane, glass(tint))),
      matrices,
      kinds,
    });
    const before = () => (drain(), (camera.rotation.y += 0.01));
    return { before, run: () => renderer.render(model, camera), samples: 9, warmups: 5 };
  });
  yield overhead(
    '5,000 panes of two materials in turns, CPU a frame',
    null,
    tinted,
    'ours, one material',
    plain,
  );
}

export async function* rows() {
  yield* (await inOwnPage()).ownRows();
  const sides = [(await inOwnPage()).makeSide(true), (await inOwnPage()).makeSide(false)];
  const both = (name, ...values) => sides.map((side) => side[name](...values));
  for (const [name, count, geometries, target, full] of [
    ['the campus', 200_000, 2000, 10, true],
    ['the heap of parts', 20_000, 20_000, 1.5, true],
    ['the campus, ten times the size', 2_000_000, 20_000, 10, false],
    ['the heap of parts, ten times the size', 200_000, 200_000, 1.5, false],
  ]) {
    if (full) {
      const [ours, theirs] = both('setUpJob', count, geometries);
      yield overhead(`${name}: set-up and the first frame`, 1.5, ours, 'BatchedMesh', theirs);
    }
    const [ourBytes, theirBytes] = both('load', count, geometries);
    yield budget(
      `${name}: memory in JavaScript, wasm and GL, over BatchedMesh’s`,
      ourBytes / theirBytes,
      1.5,
      '×',
    );
    const [drawn, theirDrawn] = both('drawn');
    agree(
      Math.abs(drawn.triangles / theirDrawn.triangles - 1) < 0.002,
      'how many triangles are drawn',
    );

    const samples = count > 1e5 ? 5 : 30;
    const [ours, theirs] = both('frameJob', samples);
    yield race(`${name}, CPU a frame`, target, ours, { BatchedMesh: theirs });
    if (count === geometries) {
      const work = `${name}, CPU a frame with geometryAutoUpdate off`;
      yield race(work, 3, sides[0].frameJob(samples, false), { BatchedMesh: theirs });
    }
    if (name !== 'the campus') continue;
    const [whole, theirWhole] = both('wholeFrameJob');
    const figures = [drawn.triangles, drawn.ranges, theirDrawn.ranges].map((each) =>
      each.toLocaleString('en'),
    );
    const work = `${name}, whole frame in software (${figures[0]} triangles)`;
    yield race(work, 1.5, whole, {
      [`BatchedMesh: ${figures[2]} sub-draws to our ${figures[1]}`]: theirWhole,
    });
  }
}
