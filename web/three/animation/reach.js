/**
 * How far any blend of a rig's frames can carry something. A fade may pass where neither clip goes, as an
 * arm does between hanging down and reaching up, so the frames' own boxes do not hold it.
 */
import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { readRows } from './rows.js';

/** @import { Bake } from './bake.js' */

/**
 * All that a joint does in any frame. A blend stays within it.
 * @typedef {object} Range
 * @property {Box3} positions
 * @property {number} furthest the length of the longest position
 * @property {Box3} scales
 * @property {Matrix4} turn its mean rotation
 * @property {number} swing how far its rotations move a point at distance 1 from where `turn` puts it
 */

/** Beyond this swing, a ball about the joint is the tighter bound. Blends keep within narrower ones. */
const WIDEST_SWING = 0.7;

const ORIGIN = new Vector3();

/** @type {WeakMap<Bake, Range[]>} */
const ranges = new WeakMap();

/** @param {Bake} bake */
function rangesOf(bake) {
  const { joints, rest, movingFloats } = bake.rig;
  const frames = Array.from({ length: bake.frameCount }, (_, frame) => bake.localsAt(frame));
  const valuesAt = (/** @type {number} */ at) => (at < movingFloats ? frames : [rest]);
  const pointsAt = (/** @type {number} */ at) =>
    valuesAt(at).map((locals) => new Vector3().fromArray(locals, at));
  return joints.map(({ position, rotation, scale, order }) => {
    const turns = order
      ? []
      : valuesAt(rotation).map((locals) =>
          new Quaternion().fromArray(locals, rotation).normalize(),
        );
    const sum = [0, 0, 0, 0];
    for (const turn of turns)
      turn.toArray().forEach((part, k) => (sum[k] += turn.dot(turns[0]) < 0 ? -part : part));
    const mean = new Quaternion().fromArray(sum).normalize();
    const angle = turns.reduce((most, each) => Math.max(most, each.angleTo(mean)), 0);
    const positions = pointsAt(position);
    return {
      positions: new Box3().setFromPoints(positions),
      furthest: positions.reduce((most, each) => Math.max(most, each.length()), 0),
      scales: new Box3().setFromPoints(pointsAt(scale)),
      turn: new Matrix4().makeRotationFromQuaternion(mean),
      swing: order ? 2 : 2 * Math.sin(angle / 2),
    };
  });
}

/** @param {Box3} box */
const furthestCornerOf = ({ min, max }) => max.clone().max(min.clone().negate());

/**
 * A box in the model, around wherever a joint takes a box of its own. Going up the joints, what has been
 * reached is kept as a box and a radius around it, since the box of a ball would grow at every turn.
 * The length of the chain so far is a second bound, and the tighter one along a limb that swings widely.
 * @param {Bake} bake
 * @param {number} joint
 * @param {Box3} box which is changed, and returned
 */
export function reachOf(bake, joint, box) {
  let [radius, chain] = [0, furthestCornerOf(box).length()];
  for (let j = joint; j > 0; j = bake.rig.joints[j].parent) {
    const { lead } = bake.rig.joints[j];
    const pivot = new Vector3().copy(bake.rig.joints[j].pivot ?? ORIGIN);
    const { positions, furthest, scales, turn, swing } = remember(ranges, bake, rangesOf)[j];
    const { min, max } = box.translate(pivot.clone().negate());
    box.setFromPoints(
      [scales.min, scales.max].flatMap((by) => [min, max].map((each) => each.clone().multiply(by))),
    );
    const growth = Math.max(...furthestCornerOf(scales).toArray());
    const corner = furthestCornerOf(box).length();
    radius *= growth;
    chain = Math.min((chain + pivot.length()) * growth, radius + corner);
    radius += corner * swing;
    if (swing < WIDEST_SWING && radius < chain) box.applyMatrix4(turn);
    else {
      box.set(ORIGIN, ORIGIN);
      radius = chain;
    }
    box.translate(pivot).min.add(positions.min);
    box.max.add(positions.max);
    chain += pivot.length() + furthest;
    if (!lead) continue;
    const matrix = readRows(lead, 0);
    box.applyMatrix4(matrix);
    radius *= matrix.getMaxScaleOnAxis();
    chain = chain * matrix.getMaxScaleOnAxis() + ORIGIN.clone().applyMatrix4(matrix).length();
  }
  return box.expandByScalar(radius);
}
