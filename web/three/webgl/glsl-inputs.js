/** The inputs of shading/variant.js, in GLSL. */
import { TEXTURE_COUNT } from '../shading/variant.js';

/** @import { DrawLanguage } from '../shading/variant.js' */

export const samplerName = (/** @type {number} */ texture) => `ibTexture${texture}`;

/**
 * @param {import('./stage.js').Stage} vertex
 * @returns {DrawLanguage}
 */
export function drawLanguage({ $ }) {
  return {
    ...$,
    fetch: (texture, texel) =>
      $.code('uvec4', `texelFetch(${samplerName(texture)}, ibTexelAt(${texel}), 0)`),
    pick: (vector, index) =>
      $.code(vector.type === 'vec4' ? 'float' : 'uint', `ibPick(${vector}, ${index})`),
    drawnVertex: $.code('uint', 'uint(gl_VertexID)'),
    drawnInstance: $.code('uint', 'uint(gl_InstanceID)'),
    drawnRange: $.code('uint', 'ibDrawnRange'),
    first: $.code('uint', 'ibDraw.x'),
    count: $.code('uint', 'ibDraw.y'),
    tag: $.code('uint', 'ibDraw.z'),
    bothSides: $.code('uint', 'ibDraw.w'),
    partMatrix: $.code('mat4', 'ibPartMatrix'),
    clock: $.code('vec3', 'ibClock'),
  };
}

/** @param {string[]} types */
const pickFor = ([
  scalar,
  vector,
]) => `highp ${scalar} ibPick(highp ${vector}4 all4, highp uint index) {
  highp ${vector}2 pair = (index & 2u) == 0u ? all4.xy : all4.zw;
  return (index & 1u) == 0u ? pair.x : pair.y;
}
`;

/**
 * Declares what the language reads in the vertex stage.
 * @param {number} textureWidth that of every texture with more than one row: a power of two
 * @param {boolean} multiDraw whether the shader has `gl_DrawID`
 */
export const inputDeclarations = (textureWidth, multiDraw) => `
uniform highp usampler2D ${Array.from({ length: TEXTURE_COUNT }, (_, k) => samplerName(k))};
uniform highp uvec4 ibDraw;
uniform highp mat4 ibPartMatrix;
uniform highp vec3 ibClock;
#define ibDrawnRange ${multiDraw ? 'uint(gl_DrawID)' : '0u'}
highp ivec2 ibTexelAt(highp uint texel) {
  return ivec2(texel & ${textureWidth - 1}u, texel >> ${Math.log2(textureWidth)});
}
${[
  ['uint', 'uvec'],
  ['float', 'vec'],
]
  .map(pickFor)
  .join('')}`;
