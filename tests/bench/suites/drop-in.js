/** InstanceBufferMesh.from(mesh) against that mesh, with nothing to cull, under WebGLRenderer. */
import { InstanceBufferMesh } from '../../../web/three.js';
import { makeContext } from '../context.js';
import { countDrawn, swarmRows, swarmSide } from '../swarm.js';

export const needsBrowser = true;

export function makeSide(isOurs) {
  const { renderer, gl, drain } = makeContext();
  renderer.setSize(320, 180);
  const host = {
    drain,
    render: (scene, camera) => renderer.render(scene, camera),
    drawn: (frame) =>
      countDrawn(
        Object.getPrototypeOf(gl),
        'drawElementsInstanced',
        (values) => [values[1], values[4]],
        frame,
      ),
  };
  return swarmSide(host, (mesh) => (isOurs ? InstanceBufferMesh.from(mesh) : mesh));
}

export const rows = () => swarmRows('WebGLRenderer');
