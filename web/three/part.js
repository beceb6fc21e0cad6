import { Mesh, MeshDepthMaterial, MeshDistanceMaterial, RGBADepthPacking, Sphere } from 'three';

/** @import { Box3, BufferGeometry, Camera, Material, Object3D, WebGLRenderer } from 'three' */
/** @import { StandIns } from './stand-ins.js' */

/**
 * @typedef {object} Host
 * @property {Object3D} owner
 * @property {StandIns} standIns
 * @property {() => Box3} bounds
 * @property {(renderer: WebGLRenderer, shadowCamera: Camera | null) => void} beforeDraw
 */

/** @param {Object3D} object */
function overrideMaterialOver(object) {
  while (object.parent) object = object.parent;
  return /** @type {{overrideMaterial?: Material | null}} */ (object).overrideMaterial;
}

/**
 * Switches GL's culling while three.js believes it to be on, and so leaves it alone.
 * @param {WebGLRenderer} renderer
 * @param {'enable' | 'disable'} action
 */
function switchCulling(renderer, action) {
  const gl = renderer.getContext();
  renderer.state.enable(gl.CULL_FACE);
  gl[action](gl.CULL_FACE);
}

/**
 * The child mesh that draws one material of one level. Each has its own depth materials, because
 * three.js sets them up from the material that is casting.
 * @param {Host} host
 * @param {BufferGeometry} geometry
 * @param {Material | Material[]} material an array has just this part's entry
 */
export function makePart({ owner, standIns, bounds, beforeDraw }, geometry, material) {
  const part = new Mesh(geometry, material);
  const depth = new MeshDepthMaterial({ depthPacking: RGBADepthPacking });
  const distance = new MeshDistanceMaterial();

  // Left to itself, three.js would draw an override material with no instancing in its shader.
  const drawnFor = (/** @type {Material} */ own) =>
    standIns.for((own.visible && own.allowOverride && overrideMaterialOver(owner)) || own);

  Object.defineProperties(part, {
    material: {
      get: () => (Array.isArray(material) ? material.map(drawnFor) : drawnFor(material)),
      set(replacement) {
        material = replacement;
      },
    },
    customDepthMaterial: { get: () => standIns.for(owner.customDepthMaterial ?? depth) },
    customDistanceMaterial: { get: () => standIns.for(owner.customDistanceMaterial ?? distance) },
    boundingBox: { get: bounds },
    // The same for all parts, so that three.js draws them in the order in which they were made.
    boundingSphere: { value: new Sphere() },
  });
  for (const name of ['castShadow', 'receiveShadow', 'renderOrder', 'layers']) {
    Object.defineProperty(part, name, {
      get: () => Reflect.get(owner, name),
      set(value) {
        Reflect.set(owner, name, value);
      },
    });
  }
  part.frustumCulled = false;
  part.raycast = () => {};

  /** @type {Host['beforeDraw']} */
  const before = (renderer, shadowCamera) => {
    beforeDraw(renderer, shadowCamera);
    if (standIns.mirrored) switchCulling(renderer, 'disable');
  };
  part.onBeforeRender = (renderer) => before(renderer, null);
  part.onBeforeShadow = (renderer, _part, _camera, shadowCamera) => before(renderer, shadowCamera);
  part.onAfterRender = part.onAfterShadow = (/** @type {WebGLRenderer} */ renderer) => {
    if (standIns.mirrored) switchCulling(renderer, 'enable');
  };
  return part;
}
