/** Takes a node's travel along the ground out of a clip's poses, so that it can move the instance instead. */
import { Matrix3, Vector3 } from 'three';
import { readRows } from './rows.js';

/** @import { Poser, Rig } from '../../for-adapters.js' */

/**
 * Returns a function that holds the node over where it starts, by changing some locals, and gives how far
 * along x and z it had gone. Its first call is for the clip's start.
 * @param {Rig} rig
 * @param {Poser} pose
 * @param {number} joint whose position is among the locals that move
 */
export function travelRemover({ joints }, pose, joint) {
  const { parent, lead, position } = joints[joint];
  /** @type {Vector3 | undefined} */
  let start;
  return (/** @type {Float32Array} */ locals) => {
    const { worlds } = pose(locals);
    const place = new Vector3().setFromMatrixPosition(readRows(worlds, 3 * joint));
    const way = place
      .clone()
      .sub((start ??= place))
      .setY(0);
    const travel = [way.x, way.z];
    const space = readRows(worlds, 3 * parent);
    if (lead) space.multiply(readRows(lead, 0));
    way.applyMatrix3(new Matrix3().setFromMatrix4(space).invert());
    new Vector3().fromArray(locals, position).sub(way).toArray(locals, position);
    return travel;
  };
}
