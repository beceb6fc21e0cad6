/** Turns three.js cameras and lights into what a DrawList takes. */
import { Matrix4, Vector3, WebGPUCoordinateSystem } from 'three';
import { fromZeroToOne } from '../index.js';

/** @import { Camera, Light, Object3D } from 'three' */
/** @import { ListCamera } from '../instances/for-adapters.js' */

/** @param {Camera} camera */
export function viewProjectionOf(camera) {
  const matrix = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
  const reversed = camera.reversedDepth === true;
  const zeroToOne = reversed || camera.coordinateSystem === WebGPUCoordinateSystem;
  // A matrix that is not finite is left for the caller's check, whose error names the camera.
  if (!zeroToOne || !matrix.elements.every(Number.isFinite)) return matrix;
  return matrix.fromArray(fromZeroToOne(matrix.elements, { reversed }));
}

/**
 * A view in an object's own space.
 * @param {Matrix4} viewProjection which it takes over
 * @param {Camera} lodCamera that distances and sizes are measured from
 * @param {Object3D} object
 * @param {import('../index.js').Occluders | null} occluders in world space
 * @returns {ListCamera}
 */
export function listCameraOf(viewProjection, lodCamera, { matrixWorld, frustumCulled }, occluders) {
  const eye = new Vector3();
  // An object that is scaled to nothing has no space to speak of.
  if (matrixWorld.determinant()) {
    eye.setFromMatrixPosition(lodCamera.matrixWorld).applyMatrix4(matrixWorld.clone().invert());
  }
  return {
    occluders: frustumCulled ? occluders : null,
    occluderMatrix: viewProjection.toArray(),
    matrix: viewProjection.multiply(matrixWorld).elements,
    lodMatrix: viewProjectionOf(lodCamera).multiply(matrixWorld).elements,
    eye: eye.toArray(),
    units: new Vector3().setFromMatrixScale(matrixWorld).toArray(),
    unbounded: !frustumCulled,
  };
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
