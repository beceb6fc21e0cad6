/** The CPU time of a frame of the field under WebGPURenderer. */
import { MeshletDrawingPipeline } from 'three/addons/pipelines/MeshletDrawingPipeline.js';
import * as THREE from 'three/webgpu';
import { InstanceBufferMesh } from '../../../web/three-webgpu.js';
import { countDrawn } from '../context.js';
import { COUNT, fieldPositions, fillBuffer, placeAll, TurningCamera } from '../field.js';
import { agree, race } from '../measure.js';

export const needsBrowser = true;

/** Keeps every call and upload, but has the GPU process draw nothing. */
function skipRasterising() {
  const { drawIndexed } = GPURenderPassEncoder.prototype;
  GPURenderPassEncoder.prototype.drawIndexed = function (_indices, _instances, ...rest) {
    drawIndexed.call(this, 0, 0, ...rest);
  };
  WebGL2RenderingContext.prototype.drawElementsInstanced = () => {};
  GPURenderPassEncoder.prototype.drawIndexedIndirect = GPURenderPassEncoder.prototype.drawIndirect =
    () => {};
}

/** An InstancedMesh that a tight loop refills with what is in view. Only positions need copying. */
function culledByHand(positions, look) {
  const mesh = Object.assign(new THREE.InstancedMesh(...look, COUNT), { frustumCulled: false });
  const [frustum, matrix, radius] = [new THREE.Frustum(), new THREE.Matrix4(), Math.sqrt(0.75)];
  mesh.cull = (camera) => {
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    frustum.setFromProjectionMatrix(matrix, camera.coordinateSystem);
    const planes = Float64Array.from(
      frustum.planes.flatMap(({ normal, constant }) => [...normal, constant + radius]),
    );
    const { array } = mesh.instanceMatrix;
    let count = 0;
    for (let at = 0; at < positions.length; at += 3) {
      const x = positions[at];
      const y = positions[at + 1];
      const z = positions[at + 2];
      let k = 0;
      while (k < 24 && planes[k] * x + planes[k + 1] * y + planes[k + 2] * z + planes[k + 3] >= 0)
        k += 4;
      if (k < 24) continue;
      array[16 * count + 12] = x;
      array[16 * count + 13] = y;
      array[16 * count++ + 14] = z;
    }
    mesh.count = count;
    mesh.instanceMatrix.addUpdateRange(0, 16 * count);
    mesh.instanceMatrix.needsUpdate = true;
  };
  return mesh;
}

function batched(positions, [geometry, material]) {
  const mesh = Object.assign(new THREE.BatchedMesh(COUNT, 24, 36, material), {
    sortObjects: false,
    frustumCulled: false,
  });
  const id = mesh.addGeometry(geometry);
  for (let i = 0; i < COUNT; i++) mesh.addInstance(id);
  return placeAll(mesh, positions);
}

async function makeRenderer(forceWebGL) {
  const renderer = await new THREE.WebGPURenderer({ forceWebGL }).init();
  agree(forceWebGL || renderer.backend.isWebGPUBackend, 'the back end');
  const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const draw = (object, camera) => {
    object.cull?.(camera);
    renderer.render(object, camera);
  };
  const job = (object, more) => {
    const view = new TurningCamera();
    const drain = () => [copy.drawImage(renderer.domElement, 0, 0), copy.getImageData(0, 0, 1, 1)];
    return {
      before: () => [drain(), view.turn()],
      run: () => draw(object, view.camera),
      samples: 7,
      warmups: 3,
      ...more,
    };
  };
  return { renderer, draw, job };
}

export async function* rows() {
  skipRasterising();
  const positions = fieldPositions();
  const look = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
  const ours = new InstanceBufferMesh(fillBuffer(positions), ...look);
  const [byHand, batch] = [culledByHand(positions, look), batched(positions, look)];

  for (const forceWebGL of [false, true]) {
    const { renderer, draw, job } = await makeRenderer(forceWebGL);
    const { camera } = new TurningCamera();
    const counts = [ours, byHand, ...(forceWebGL ? [] : [batch])].map(
      (object) => countDrawn(renderer, () => draw(object, camera)).instances,
    );
    agree(
      counts.every((count) => count > 0 && Math.abs(count / counts[0] - 1) < 0.002),
      `how many are drawn: ${counts}`,
    );
    const peers = () => ({
      'InstancedMesh, culled by a JS loop': job(byHand),
      ...(!forceWebGL && { BatchedMesh: job(batch, { samples: 1, warmups: 1 }) }),
    });
    for (const sort of ['none', 'any']) {
      ours.sort = sort;
      const work = `WebGPURenderer frame on ${forceWebGL ? 'WebGL2' : 'WebGPU'}${sort === 'any' ? ', any order' : ''}`;
      yield race(work, 20, job(ours), peers());
    }
    renderer.dispose();
  }

  const [plain, clustered] = [await makeRenderer(false), await makeRenderer(false)];
  clustered.renderer.drawingPipeline = new MeshletDrawingPipeline();
  // In a static group it is uploaded once, and never visited again.
  const still = new THREE.BundleGroup().add(
    placeAll(new THREE.InstancedMesh(...look, COUNT), positions),
  );
  await clustered.renderer.compileAsync(still, new TurningCamera().camera);
  const peer = {
    'MeshletDrawingPipeline, which culls on the GPU': clustered.job(still, {
      samples: 2,
      warmups: 1,
    }),
  };
  yield race('WebGPURenderer frame of a still field', null, plain.job(ours), peer, 3);
}
