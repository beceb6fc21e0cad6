/** WebGLRenderer draws the eyes of a headset one by one. Both must show each instance at one level. */

/** @import { Camera } from 'three' */

/** In metres, with room to spare. */
const MOST_EYE_DISTANCE = 0.2;

/** @type {WeakMap<object, {frame: number, eye: Camera}>} */
const firstEyes = new WeakMap();

/**
 * The camera that levels go by: the first of this render, if the one given is its other eye.
 * @param {{info: {render: {frame: number}}}} renderer
 * @param {Camera & {cameras?: Camera[], viewport?: unknown}} camera
 */
export function eyeOf(renderer, camera) {
  // Only the cameras of an ArrayCamera have a viewport.
  if (!camera.viewport) return camera.cameras?.[0] ?? camera;
  const { frame } = renderer.info.render;
  const first = firstEyes.get(renderer);
  if (first?.frame === frame && areEyesOfOneHead(first.eye, camera)) return first.eye;
  firstEyes.set(renderer, { frame, eye: camera });
  return camera;
}

/** @type {(one: Camera, other: Camera) => boolean} */
export function areEyesOfOneHead(one, other) {
  const [a, b] = [one.matrixWorld.elements, other.matrixWorld.elements];
  const apart = Math.hypot(a[12] - b[12], a[13] - b[13], a[14] - b[14]);
  const zoom = one.projectionMatrix.elements[5] / other.projectionMatrix.elements[5];
  return apart <= MOST_EYE_DISTANCE * Math.hypot(a[0], a[1], a[2]) && Math.abs(zoom - 1) < 0.1;
}
