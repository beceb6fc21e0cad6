/** InstanceBufferMesh.from(mesh) against that mesh, with nothing to cull, under WebGPURenderer. */
import { WebGPURenderer } from 'three/webgpu';
import { InstanceBufferMesh } from '../../../web/three-webgpu.js';
import { agree } from '../measure.js';
import { swarmRows, swarmSide } from '../swarm.js';

export const needsBrowser = true;

export async function makeSide(isOurs) {
  const renderer = await new WebGPURenderer().init();
  agree(renderer.backend.isWebGPUBackend, 'the back end');
  renderer.setSize(320, 180);
  const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const host = {
    drain: () => [copy.drawImage(renderer.domElement, 0, 0), copy.getImageData(0, 0, 1, 1)],
    renderer,
  };
  return swarmSide(host, (mesh) => (isOurs ? InstanceBufferMesh.from(mesh) : mesh));
}

export const rows = () => swarmRows('WebGPURenderer');
