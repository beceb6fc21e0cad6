/** Puts a part of a model in its place. bake.js describes the texture that this reads. */
import { floatsAt, MORPHS, partMatrix, poseLayout, POSES, poseTime } from './inputs.js';
import { MORPHED, morphTargetsOf } from './morph-table.js';
import { tsl } from './tsl.js';

/** @import { BufferGeometry } from 'three' */
/** @import { PoseTraits } from '../pose.js' */
/** @import { TslNode } from './tsl.js' */

const { attribute, float, If, Loop, mat3, mat4, mix, normalLocal, positionLocal, tangentLocal } =
  tsl;
const { uint, uvec4, vec4, vertexIndex } = tsl;

/**
 * Returns a reader of the instance's pose, blended between two frames.
 * @param {{clipCount: TslNode, frameTexels: TslNode}} layout
 * @param {TslNode | undefined} animation its clip, time offset and speed
 * @returns {(texel: TslNode) => TslNode}
 */
function findFrames({ clipCount, frameTexels }, animation) {
  const [before, after, blend] = [clipCount, clipCount, float(0)].map((node) => node.toVar());
  if (animation) {
    const { x: clip, y: offset, z: speed } = animation;
    If(clip.greaterThanEqual(0).and(clip.lessThan(float(clipCount))), () => {
      const {
        x: firstFrame,
        y: steps,
        z: duration,
        w: loops,
      } = floatsAt(POSES, uint(clip)).toVar();
      const share = poseTime.mul(speed).add(offset).div(duration).toVar();
      const progress = mix(share.clamp(), share.fract(), loops).mul(steps).toVar();
      const frame = progress.floor().min(steps.sub(1)).toVar();
      blend.assign(progress.sub(frame));
      before.addAssign(uint(firstFrame.add(frame)).mul(frameTexels));
      after.assign(before.add(frameTexels));
    });
  }
  return (texel) =>
    mix(floatsAt(POSES, before.add(texel)), floatsAt(POSES, after.add(texel)), blend);
}

/** @param {TslNode[]} rows the top three */
const matrixOf = (rows) =>
  mat4(...rows, vec4(0, 0, 0, 1))
    .transpose()
    .toVar();

/**
 * Morphs and skins the vertex, and returns the part's matrix.
 * @param {BufferGeometry} geometry
 * @param {PoseTraits} traits
 * @param {TslNode | undefined} animation
 */
export function applyPose(geometry, { isBaked, animated, skinned, morphed }, animation) {
  if (!isBaked) return partMatrix;
  const { x: clipCount, y: frameTexels, z: matrixAt, w: weightsAt } = uvec4(poseLayout).toVar();
  const poseAt = findFrames({ clipCount, frameTexels }, animated ? animation.toVar() : undefined);
  const hasNormal = geometry.hasAttribute('normal');

  const targets = morphed ? morphTargetsOf(geometry).length : 0;
  if (targets) {
    Loop(targets, (/** @type {{i: TslNode}} */ { i }) => {
      // The first weight is the base shape's.
      const place = uint(i.add(1)).toVar();
      const weight = poseAt(weightsAt.add(place.div(uint(4))))
        .toVar()
        .element(place.bitAnd(uint(3)))
        .toVar();
      const texel = vertexIndex.mul(uint(targets)).add(uint(i)).mul(uint(MORPHED.length)).toVar();
      positionLocal.addAssign(floatsAt(MORPHS, texel).xyz.mul(weight));
      if (hasNormal) normalLocal.addAssign(floatsAt(MORPHS, texel.add(uint(1))).xyz.mul(weight));
    });
  }
  if (skinned) {
    const [bones, weights] = [attribute('skinIndex', 'uvec4'), attribute('skinWeight', 'vec4')];
    const rowOf = (/** @type {number} */ row) =>
      [...'xyzw']
        .map((k) => poseAt(matrixAt.add(bones[k].mul(uint(3))).add(uint(3 + row))).mul(weights[k]))
        .reduce((sum, each) => sum.add(each));
    const skin = matrixOf([0, 1, 2].map(rowOf));
    positionLocal.assign(skin.mul(vec4(positionLocal, 1)).xyz);
    if (hasNormal) normalLocal.assign(mat3(skin).mul(normalLocal));
    if (geometry.hasAttribute('tangent')) tangentLocal.assign(mat3(skin).mul(tangentLocal));
  }
  return matrixOf([0, 1, 2].map((row) => poseAt(matrixAt.add(uint(row)))));
}
