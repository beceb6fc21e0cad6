/** Frames of many kinds. */
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import * as THREE from 'three';
import { InstanceBufferModel } from '../../../web/three.js';
import { seeded } from '../../support/random.js';
import { drawNothing, instancesDrawn, makeContext } from '../context.js';
import { COUNT, fieldPositions, fillBuffer, placeAll, TurningCamera } from '../field.js';
import { agree, race } from '../measure.js';

export const needsBrowser = true;

const [KINDS, LOD] = [50, [200, 800]];

function frameJob({ renderer, drain }, scene, samples = 7) {
  const view = new TurningCamera();
  const run = () => renderer.render(scene, view.camera);
  return { before: () => [drain(), view.turn()], run, samples, warmups: Math.ceil(samples / 2) };
}

/** It has no levels, so it is spared that work, and the draw call is left out. */
function batchedMesh(positions, kinds, shapes, material) {
  const mesh = new THREE.BatchedMesh(COUNT, KINDS * 24, KINDS * 36, material);
  const ids = shapes.map(([nearest]) => mesh.addGeometry(nearest));
  for (const kind of kinds) mesh.addInstance(ids[kind]);
  return Object.assign(placeAll(mesh, positions), { sortObjects: false });
}

function kindsRow(context) {
  const { renderer, gl } = context;
  const random = seeded(13);
  const positions = fieldPositions();
  const kinds = Uint16Array.from({ length: COUNT }, () => random.below(KINDS));
  const material = new THREE.MeshBasicMaterial();
  const shapes = Array.from({ length: KINDS }, (_, kind) =>
    [0, 1, 2].map(() => drawNothing(new THREE.BoxGeometry(1, 1 + kind / 10, 1))),
  );

  const buffer = fillBuffer(positions);
  buffer.setColumn('kind', kinds);
  const models = shapes.map((levels) => ({
    levels: levels.map((each) => new THREE.Mesh(each, material)),
  }));
  const ours = frameJob(
    context,
    new THREE.Scene().add(new InstanceBufferModel(buffer, models, { lod: LOD })),
  );

  const theirs = [false, true].map((withTree) => {
    const scene = new THREE.Scene();
    shapes.forEach((levels, kind) => {
      const own = positions.filter((_, k) => kinds[Math.floor(k / 3)] === kind);
      const mesh = new InstancedMesh2(levels[0].clone(), material, {
        capacity: own.length / 3,
        renderer,
      });
      placeAll(mesh.addInstances(own.length / 3), own);
      LOD.forEach((distance, k) => mesh.addLOD(levels[k + 1].clone(), material, distance));
      if (withTree) mesh.computeBVH();
      scene.add(mesh);
    });
    return frameJob(context, scene, 3);
  });
  const [ourCount, theirCount] = instancesDrawn(renderer, ours.run, theirs[0].run);
  agree(
    ourCount > 0 && Math.abs(ourCount / theirCount - 1) < 0.002,
    `how many are drawn: ${ourCount} and ${theirCount}`,
  );

  const batched = batchedMesh(positions, kinds, shapes, material);
  gl.getExtension('WEBGL_multi_draw').multiDrawElementsWEBGL = () => {};
  const batchedJob = frameJob(context, new THREE.Scene().add(batched), 2);
  batchedJob.run();
  agree(Math.abs(batched._multiDrawCount / ourCount - 1) < 0.002, 'how many are batched');
  return race('three.js frame, 50 kinds at 3 levels', 15, ours, {
    '50 InstancedMesh2s, linear': theirs[0],
    '50 InstancedMesh2s, BVH': theirs[1],
    BatchedMesh: batchedJob,
  });
}

export function* rows() {
  yield kindsRow(makeContext());
}
