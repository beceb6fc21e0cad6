/** Points of a figure in each of its baked frames. By them the core judges whether a mix of clips can be seen. */
import { Box3, Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { BakedPose } from './pose.js';

/** @import { Part } from '../drawing/part.js' */
/** @import { Bake } from './bake.js' */

/** A bone could twist about the line through its two probes. That is taken to move this share of the figure's size. */
const UNSEEN_SHARE = 1 / 8;

/**
 * Two opposite corners of what each bone moves.
 * @param {Bake} bake
 * @param {Part[]} parts of the figure
 */
export function probesOf(bake, parts) {
  /** @type {Map<number, Box3>} by the texel of the bone's matrix */
  const boxes = new Map();
  const whole = new Box3();
  let isRigid = true;
  for (const { pose, watcher } of parts) {
    if (!(pose instanceof BakedPose && pose.bake === bake)) continue;
    pose.expand(whole, watcher, bake.frameAt(0));
    const own = pose.rigidBoxes(watcher);
    isRigid &&= Boolean(own);
    for (const { texel, box } of own ?? [])
      if (!box.isEmpty()) remember(boxes, texel, () => new Box3()).union(box);
  }

  const corners = [...boxes].flatMap(([texel, { min, max }]) =>
    [min, max].map((corner) => ({ texel, corner })),
  );
  const groups = Math.ceil(corners.length / 4);
  const points = new Float32Array(12 * groups * bake.frameCount);
  for (let frame = 0; frame < bake.frameCount; frame++) {
    const rows = bake.frameAt(frame);
    corners.forEach(({ texel, corner: { x, y, z } }, k) => {
      for (
        let at = 4 * texel, to = 12 * (frame * groups + (k >> 2)) + (k & 3), axis = 0;
        axis < 3;
        axis++, at += 4
      )
        points[to + 4 * axis] = rows[at] * x + rows[at + 1] * y + rows[at + 2] * z + rows[at + 3];
    });
  }
  const size = whole.getSize(new Vector3()).length();
  return { points, groups, size, unseen: size ? size * (isRigid ? UNSEEN_SHARE : 1) : Infinity };
}
