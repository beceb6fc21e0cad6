/** Puts a part of a model in its place. bake.js describes the texture that this reads. */
import { POSE_TEXEL } from '../bake.js';
import { readerGlsl } from './inputs.js';

/** @import { PoseTraits } from '../pose.js' */

const FIXED = 'uniform highp mat4 ibPartMatrix;';

const baked = () => `
${readerGlsl('ibPoses', POSE_TEXEL)}
uniform highp uvec4 ibPoseLayout;
uniform highp float ibPoseTime;
highp uvec2 ibFrames;
highp float ibBlend;
void ibFindFrames(highp vec3 animation) {
  ibFrames = ibPoseLayout.xx;
  ibBlend = 0.0;
  if (!(animation.x >= 0.0 && animation.x < float(ibPoseLayout.x))) return;
  highp vec4 clip = ibPosesAt(uint(animation.x)).f0;
  highp float progress = (ibPoseTime * animation.z + animation.y) / clip.z;
  progress = (clip.w > 0.0 ? fract(progress) : clamp(progress, 0.0, 1.0)) * clip.y;
  highp float frame = min(floor(progress), clip.y - 1.0);
  ibBlend = progress - frame;
  ibFrames += (uint(clip.x + frame) + uvec2(0, 1)) * ibPoseLayout.y;
}
highp vec4 ibPoseTexel(highp uint at) {
  return mix(ibPosesAt(ibFrames.x + at).f0, ibPosesAt(ibFrames.y + at).f0, ibBlend);
}
highp mat4 ibPoseMatrix(highp uint at) {
  return transpose(mat4(ibPoseTexel(at), ibPoseTexel(at + 1u), ibPoseTexel(at + 2u), 0, 0, 0, 1));
}`;

const SKINNING = `
#define USE_SKINNING
in vec4 skinIndex;
in vec4 skinWeight;
const mat4 bindMatrix = mat4(1);
const mat4 bindMatrixInverse = mat4(1);
highp mat4 getBoneMatrix(const in float bone) {
  return ibPoseMatrix(ibPoseLayout.z + 3u + 3u * uint(bone));
}`;

const MORPHING = `
#define USE_INSTANCING_MORPH
float morphTargetBaseInfluence;
float morphTargetInfluences[MORPHTARGETS_COUNT];`;

const READ_INFLUENCES = `
  morphTargetBaseInfluence = ibPoseTexel(ibPoseLayout.w).x;
  for (int i = 1; i <= MORPHTARGETS_COUNT; i++) {
    morphTargetInfluences[i - 1] = ibPoseTexel(ibPoseLayout.w + uint(i / 4))[i % 4];
  }`;

/**
 * @param {string} source of a vertex shader
 * @param {PoseTraits} traits
 * @param {string} animation the instance's clip, time offset and speed
 * @returns {{source: string, declarations: string, statements: string}} the last define `ibPart`
 */
export function addPose(source, { isBaked, skinned, morphed }, animation) {
  if (!isBaked)
    return { source, declarations: FIXED, statements: 'highp mat4 ibPart = ibPartMatrix;' };
  const ifMorphing = (/** @type {string} */ code) =>
    morphed ? `\n#ifdef USE_MORPHTARGETS${code}\n#endif` : '';
  return {
    source: source.replace(/#include <(skinning_pars|morphinstance)_vertex>/g, ''),
    declarations: baked() + (skinned ? SKINNING : '') + ifMorphing(MORPHING),
    statements: `ibFindFrames(${animation});
  highp mat4 ibPart = ibPoseMatrix(ibPoseLayout.z);${ifMorphing(READ_INFLUENCES)}`,
  };
}
