import { MathUtils, Spherical, Vector3 } from 'three';
import { groundAt } from './wood.js';

/** @import { InstanceBuffer } from '../../../web/index.js' */
/** @import { OrbitCamera } from '../../shell/orbit-camera.js' */

/** In metres: the eye over the ground, the nearest that it comes to a trunk's middle, and the highest flight. */
const [EYE_HEIGHT, ELBOW_ROOM, CEILING] = [1.7, 0.9, 400];
/** In metres a second. Flight is quicker the higher it is. */
const [PACE, SLOWEST_FLIGHT] = [5, 20];
/** In metres. Floats could not keep blades of grass apart much further out. */
const FARTHEST = 200_000;

/** @param {Vector3} point */
export const altitudeOf = ({ x, y, z }) => y - Math.max(groundAt(x, z), 0);

/**
 * Moves the camera as someone who walks among the trunks, or flies. Returns whether they are falling.
 * @param {OrbitCamera} camera
 * @param {ReturnType<import('../../shell/walk-controls.js').WalkControls['read']>} intent
 * @param {{seconds: number, flies: boolean, trees: InstanceBuffer}} step
 */
export function moveVisitor(
  { lens: { position: eye, up }, controls },
  intent,
  { seconds, flies, trees },
) {
  const facing = new Spherical().setFromVector3(controls.target.clone().sub(eye));
  facing.theta += intent.turnLeft;
  facing.phi = MathUtils.clamp(facing.phi - intent.turnUp, 0.1, 3);
  const gaze = new Vector3().setFromSpherical(facing).normalize();

  const before = altitudeOf(eye);
  const way = new Vector3(intent.right, 0, -intent.forward).applyAxisAngle(
    up,
    facing.theta + Math.PI,
  );
  if (flies) way.y = intent.forward * gaze.y + Number(intent.jump);
  eye.addScaledVector(way.normalize(), seconds * (flies ? SLOWEST_FLIGHT + 1.5 * before : PACE));
  eye.clampScalar(-FARTHEST, FARTHEST);

  const feet = eye.clone().setY(eye.y - EYE_HEIGHT);
  for (const index of trees.querySphere(feet, 2 * ELBOW_ROOM)) {
    const { x, z } = trees.getInstance(index);
    const away = new Vector3(eye.x - x, 0, eye.z - z);
    eye.add(away.setLength(Math.max(ELBOW_ROOM - away.length(), 0)));
  }

  const altitude = flies ? altitudeOf(eye) : before - seconds * (10 + 3 * before);
  eye.y += MathUtils.clamp(altitude, EYE_HEIGHT, CEILING) - altitudeOf(eye);
  controls.target.copy(eye).addScaledVector(gaze, 10);
  return !flies && altitude > EYE_HEIGHT;
}
