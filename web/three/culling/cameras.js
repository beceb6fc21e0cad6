/** What three.js's cameras and lights take in. */
import { Box3, Frustum, Matrix4, Vector3, WebGPUCoordinateSystem } from 'three';
import { fromZeroToOne } from '../../index.js';

/** @import { Camera, Light } from 'three' */

/** @param {Camera} camera */
export function viewProjectionOf(camera) {
  const matrix = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  const reversed = camera.reversedDepth === true;
  const zeroToOne = reversed || camera.coordinateSystem === WebGPUCoordinateSystem;
  // A matrix that is not finite is left for the caller's check, whose error names the camera.
  if (!zeroToOne || !matrix.elements.every(Number.isFinite)) return matrix;
  return matrix.fromArray(fromZeroToOne(matrix.elements, { reversed }));
}

/** @type {(kept: number[], at: number, matrix: Matrix4) => boolean} */
export function holdsMatrix(kept, at, { elements }) {
  for (let k = 0; k < 16; k++) if (kept[at + k] !== elements[k]) return false;
  return true;
}

/** The frustum of the camera that was last asked about, since one object after another asks. */
const last = { matrices: Array.from({ length: 32 }, () => NaN), frustum: new Frustum() };

/**
 * Whether a camera sees all of a box.
 * @param {Camera} camera
 * @param {Box3} box
 * @param {Matrix4} matrixWorld from the box's space
 */
export function seesAllOf(camera, { min, max }, { elements: m }) {
  const { matrices, frustum } = last;
  const { matrixWorldInverse, projectionMatrix } = camera;
  if (
    !holdsMatrix(matrices, 0, matrixWorldInverse) ||
    !holdsMatrix(matrices, 16, projectionMatrix)
  ) {
    matrixWorldInverse.toArray(matrices, 0);
    projectionMatrix.toArray(matrices, 16);
    frustum.setFromProjectionMatrix(viewProjectionOf(camera));
  }
  for (let k = 0; k < 6; k++) {
    const { normal, constant } = frustum.planes[k];
    // The plane in the box's space, and then the corner that is least inside it.
    const x = normal.x * m[0] + normal.y * m[1] + normal.z * m[2];
    const y = normal.x * m[4] + normal.y * m[5] + normal.z * m[6];
    const z = normal.x * m[8] + normal.y * m[9] + normal.z * m[10];
    const offset = normal.x * m[12] + normal.y * m[13] + normal.z * m[14] + constant;
    const least =
      x * (x > 0 ? min.x : max.x) + y * (y > 0 ? min.y : max.y) + z * (z > 0 ? min.z : max.z);
    if (!(least + offset >= 0)) return false;
  }
  return true;
}

/** If so many instances are all in view, then very likely over 97% are. */
const SAMPLES = 128;
/** With fewer than this, a cull is hardly slower than a sample. */
const FEWEST_SAMPLED = 8192;
const sampled = new Box3();

/**
 * Whether a camera sees so nearly all of a buffer that a cull would cost more than it saves.
 * @param {Camera} camera
 * @param {import('../../index.js').InstanceBuffer} instances
 * @param {number} limit
 * @param {Matrix4} matrixWorld
 */
export function seesNearlyAllOf(camera, instances, limit, matrixWorld) {
  const count = Math.min(instances.count, limit);
  if (count < FEWEST_SAMPLED) return false;
  const floats = instances.pack();
  const stride = floats.length / instances.count;
  for (let k = 0; k < SAMPLES; k++) {
    // Steps of the golden ratio fall in with no pattern of the caller's.
    const at = stride * Math.floor(((k * 0.6180339887) % 1) * count);
    sampled.max.copy(sampled.min.fromArray(floats, at));
    if (!seesAllOf(camera, sampled, matrixWorld)) return false;
  }
  return true;
}

/**
 * The cameras that three.js will draw a light's shadow with, and what each takes in.
 * @param {Light & {shadow?: any, target?: any, isPointLight?: boolean, distance?: number}} light
 * @param {Camera} camera
 * @returns {[Camera, Matrix4][]}
 */
export function shadowViewsOf(light, camera) {
  const { shadow } = light;
  if (!light.castShadow || !shadow) return [];
  light.updateWorldMatrix(true, false);
  if (light.isPointLight) {
    // One cube around all six faces.
    const scale = 1 / (light.distance || shadow.camera.far);
    const toLight = new Vector3().setFromMatrixPosition(light.matrixWorld).multiplyScalar(-scale);
    return [[shadow.camera, new Matrix4().makeScale(scale, scale, scale).setPosition(toLight)]];
  }

  // What three.js is about to do itself, when it renders.
  if (!shadow.map) shadow.camera.updateProjectionMatrix();
  const views = [...Array(shadow.getViewportCount()).keys()];
  // A map that is not drawn again must go on being read with the matrices that it was drawn with.
  const matrices = views.map((k) => shadow.getMatrix?.(k) ?? shadow.matrix);
  const asDrawn = matrices.map((matrix) => matrix.clone());
  shadow.updateMatrices(light, camera);
  return views.map((k) => {
    matrices[k].copy(asDrawn[k]);
    const shadowCamera = shadow.getCamera?.(k) ?? shadow.camera;
    return [shadowCamera, viewProjectionOf(shadowCamera)];
  });
}
