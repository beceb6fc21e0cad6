/**
 * How far any blend of a rig's frames can carry something. A fade may pass where neither clip goes, as an
 * arm does between hanging down and reaching up, so the frames' own boxes do not hold it.
 */
import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import { remember } from '../../for-adapters.js';
import { readRows } from './rows.js';

/** @import { Bake } from './bake.js' */

/**
 * All that a joint does in any frame. A blend stays within it.
 * @typedef {object} Range
 * @property {Box3} positions
 * @property {Box3} scales
 * @property {Matrix4} turn its mean rotation
 * @property {number} swing how far its rotations move a point at distance 1 from where `turn` puts it
 */

/** Beyond this swing, a ball about the joint is the tighter bound. Blends keep within narrower ones. */
const WIDEST_SWING = 0.7;

/** @type {WeakMap<Bake, Range[]>} */
const ranges = new WeakMap();

/** @param {Bake} bake */
function rangesOf(bake) {
  const { joints, rest, movingFloats } = bake.rig;
  const frames = Array.from({ length: bake.frameCount }, (_, frame) => bake.localsAt(frame));
  const valuesAt = (/** @type {number} */ at) => (at < movingFloats ? frames : [rest]);
  const boxAt = (/** @type {number} */ at) =>
    new Box3().setFromPoints(valuesAt(at).map((locals) => new Vector3().fromArray(locals, at)));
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
    return {
      positions: boxAt(position),
      scales: boxAt(scale),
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
 * @param {Bake} bake
 * @param {number} joint
 * @param {Box3} box which is changed, and returned
 */
export function reachOf(bake, joint, box) {
  let radius = 0;
  for (let j = joint; j > 0; j = bake.rig.joints[j].parent) {
    const { lead, pivot } = bake.rig.joints[j];
    const { positions, scales, turn, swing } = remember(ranges, bake, rangesOf)[j];
    if (pivot) box.translate(pivot.clone().negate());
    const corners = [box.min, box.max];
    box.setFromPoints(
      [scales.min, scales.max].flatMap((by) => corners.map((each) => each.clone().multiply(by))),
    );
    radius *= Math.max(...furthestCornerOf(scales).toArray());
    radius += furthestCornerOf(box).length() * (swing < WIDEST_SWING ? swing : 1);
    if (swing < WIDEST_SWING) box.applyMatrix4(turn);
    else box.setFromArray([0, 0, 0]);
    if (pivot) box.translate(pivot);
    box.min.add(positions.min);
    box.max.add(positions.max);
    if (!lead) continue;
    const matrix = readRows(lead, 0);
    box.applyMatrix4(matrix);
    radius *= matrix.getMaxScaleOnAxis();
  }
  return box.expandByScalar(radius);
}
