/**
 * WebGPURenderer draws a shadow map in the middle of the first object that needs it, and does not say
 * for which camera. Levels depend on that, so an empty object goes before all others and finds out.
 */
import {
  BufferGeometry,
  Camera,
  Float32BufferAttribute,
  Group,
  Mesh,
  NodeMaterial,
} from 'three/webgpu';
import { noteViewport } from '../culling/viewports.js';
import { currentViewportHeight } from '../internals/renderer-state.js';

/** @type {WeakMap<object, Camera>} */
const cameras = new WeakMap();
const NO_CAMERA = new Camera();

/**
 * The camera that a renderer last began to draw for.
 * @param {object} renderer
 * @returns {Camera}
 */
export function mainCameraOf(renderer) {
  const camera = cameras.get(renderer) ?? NO_CAMERA;
  return Reflect.get(camera, 'cameras')?.[0] ?? camera;
}

/**
 * To call while it is being drawn for.
 * @param {any} renderer
 * @param {Camera} camera
 */
export function noteMainCamera(renderer, camera) {
  cameras.set(renderer, camera);
  const eye = mainCameraOf(renderer);
  const ofEye = eye !== camera && (eye.viewport?.w ?? 0) * renderer.getPixelRatio();
  noteViewport(eye, ofEye || currentViewportHeight(renderer));
}

const geometry = new BufferGeometry().setAttribute('position', new Float32BufferAttribute(9, 3));
const mesh = Object.assign(new Mesh(geometry, new NodeMaterial()), {
  count: 0,
  frustumCulled: false,
});
mesh.material.allowOverride = false;
/** @type {(renderer: object, scene: unknown, camera: Camera) => void} */
mesh.onBeforeRender = (renderer, _scene, camera) => void noteMainCamera(renderer, camera);

export const cameraProbe = Object.assign(new Group().add(mesh), { renderOrder: -Infinity });
cameraProbe.traverse((each) => each.layers.enableAll());
