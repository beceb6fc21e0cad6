import { PlaneGeometry, ShaderMaterial } from 'three';
import { InstanceBufferMesh } from '../../../web/three.js';

/** In metres above the ground. */
const HEIGHT = 2.35;

/**
 * A bar over each instance that a mask sees. It reads their own records, so it needs no updating.
 * @param {import('../../../web/index.js').InstanceBuffer} instances with the attribute `health`, from 0 to 1
 * @param {number} layerMask
 */
export function createHealthBars(instances, layerMask) {
  const material = new ShaderMaterial({
    vertexShader: `attribute float health;
      varying float along, level;
      void main() {
        vec4 middle = modelViewMatrix * vec4(instancePosition + vec3(0, ${HEIGHT}, 0), 1);
        gl_Position = projectionMatrix * (middle + vec4(position.xy, 0, 0));
        along = uv.x;
        level = health;
      }`,
    fragmentShader: `varying float along, level;
      void main() {
        vec3 full = mix(vec3(1, 0.55, 0.1), vec3(0.1, 0.95, 0.3), level);
        gl_FragColor = vec4(along < level ? full : vec3(0.15), 1);
      }`,
  });
  const options = { layerMask, margin: HEIGHT, maxDistance: 70 };
  return new InstanceBufferMesh(instances, new PlaneGeometry(0.9, 0.12), material, options);
}
