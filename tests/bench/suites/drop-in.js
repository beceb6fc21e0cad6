/** InstanceBufferMesh.from(mesh) against that mesh, with nothing to cull, under WebGLRenderer. */
import { InstanceBufferMesh } from '../../../web/three.js';
import { makeContext } from '../context.js';
import { swarmRows, swarmSide } from '../swarm.js';

export const needsBrowser = true;

export function makeSide(isOurs) {
  const { renderer, drain } = makeContext();
  renderer.setSize(320, 180);
  return swarmSide({ renderer, drain }, (mesh) => (isOurs ? InstanceBufferMesh.from(mesh) : mesh));
}

export const rows = () => swarmRows('WebGLRenderer');
