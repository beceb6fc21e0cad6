/** What the shaders read. The nodes are shared by all, and each draw fills them in as its turn comes. */
import { DataTexture, Matrix4, Vector4 } from 'three/webgpu';
import { tsl } from './tsl.js';
import { INTEGER_TEXELS } from './uploads.js';

/** @import { Texture } from 'three' */
/** @import { AttributeInfo } from '../../instances/for-adapters.js' */
/** @import { RecordLayout } from '../draw.js' */
/** @import { Pose } from '../pose.js' */
/** @import { TslNode } from './tsl.js' */

const { float, int, ivec2, mat3, mat4, textureLoad, textureSize, uint, uintBitsToFloat, uniform } =
  tsl;

/** The buffer's records, the geometry's instanced attributes, baked poses, and morph targets. */
export const [RECORDS, TABLE, POSES, MORPHS] = [0, 1, 2, 3];

/** For a draw with nothing in view. three.js would merge nodes that start with the same texture. */
const NO_TEXTURES = [RECORDS, TABLE, POSES, MORPHS].map(() =>
  Object.assign(new DataTexture(new Uint32Array(4)), INTEGER_TEXELS, { needsUpdate: true }),
);
const textures = NO_TEXTURES.map((texture) => textureLoad(texture));

export const partMatrix = uniform(new Matrix4());
export const poseLayout = uniform(new Vector4());
export const poseTime = uniform(0);

/**
 * @param {(Texture | undefined)[]} given by the constants above
 * @param {Pose | undefined} pose
 * @param {number} time
 */
export function setInputs(given, pose, time) {
  for (let k = 0; k < textures.length; k++) textures[k].value = given[k] ?? NO_TEXTURES[k];
  if (pose) partMatrix.value.copy(pose.matrix);
  if (pose?.layout) poseLayout.value.fromArray(pose.layout);
  poseTime.value = time;
}

/**
 * The width is a power of two. It goes through a float, since GLSL's is signed and TSL takes it not to be.
 * @param {number} input
 * @param {TslNode} texel
 */
function fetchTexel(input, texel) {
  const width = uint(float(textureSize(textures[input], int(0)).x));
  return textureLoad(
    textures[input],
    ivec2(int(texel.bitAnd(width.sub(uint(1)))), int(texel.div(width))),
  );
}

/**
 * Of a texture that holds only texels of four floats.
 * @type {(input: number, texel: TslNode) => TslNode}
 */
export const floatsAt = (input, texel) => uintBitsToFloat(fetchTexel(input, texel));

/**
 * @param {TslNode[]} words
 * @param {AttributeInfo & {signed?: boolean}} field
 */
function fieldOf(words, { size, type, offset, signed }) {
  const own = words.slice(offset / 4, offset / 4 + size);
  const [scalar, vector] =
    type === 'float32' ? [uintBitsToFloat, 'vec'] : signed ? [int, 'ivec'] : [uint, 'uvec'];
  const parts = own.map((word) => scalar(word));
  if (size === 1) return parts[0];
  if (size <= 4) return tsl[`${vector}${size}`](...parts);
  const side = Math.sqrt(size);
  const columns = Array.from({ length: side }, (_, k) =>
    tsl[`vec${side}`](...parts.slice(k * side, (k + 1) * side)),
  );
  return (side === 3 ? mat3 : mat4)(...columns);
}

/**
 * The fields of one record, by name. A record may start up to three words into a texel. So this fetches
 * enough texels for that, and then shifts their words down by two and by one, as the start's low bits say.
 * @param {number} input
 * @param {RecordLayout} layout
 * @param {TslNode} index
 * @returns {Map<string, TslNode>}
 */
export function readRecord(input, { stride, attributes }, index) {
  const count = stride / 4;
  const start = index.mul(uint(count));
  const mostSkipped = [0, 3, 2, 3][count % 4];
  let words = Array.from({ length: Math.ceil((count + mostSkipped) / 4) }, (_, k) =>
    fetchTexel(input, start.shiftRight(uint(2)).add(uint(k))).toVar(),
  ).flatMap(({ x, y, z, w }) => [x, y, z, w]);
  for (const by of [2, 1].filter((bit) => mostSkipped & bit)) {
    // By arithmetic, since three.js makes a branch of each choice.
    const skips = start.bitAnd(uint(by)).div(uint(by)).toVar();
    const stays = uint(1).sub(skips).toVar();
    words = words.slice(by).map((later, k) => later.mul(skips).add(words[k].mul(stays)));
  }
  return new Map(attributes.map((field) => [field.name, fieldOf(words, field)]));
}
