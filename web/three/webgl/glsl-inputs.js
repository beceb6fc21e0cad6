/** The inputs of shading/variant.js, in GLSL. */
import { TEXTURE_COUNT } from '../shading/variant.js';

/** @import { DrawLanguage } from '../shading/variant.js' */

/** The last that every context has. Drivers give out locations from the first. */
export const INDEX_LOCATION = 15;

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
    drawnInstance: $.code('uint', 'uint(gl_InstanceID)'),
    drawnRange: $.code('uint', 'ibDrawnRange'),
    indexAttribute: $.code('uint', 'ibIndex'),
    first: $.code('uint', 'ibDraw.x'),
    poseTexel: $.code('uint', 'ibDraw.y'),
    partMatrix: $.code('mat4', 'ibPartMatrix'),
    clock: $.code('vec3', 'ibClock'),
  };
}

/**
 * Declares what the language reads in the vertex stage.
 * @param {number} textureWidth that of every texture with more than one row: a power of two
 * @param {boolean} multiDraw whether the shader has `gl_DrawID`
 */
export const inputDeclarations = (textureWidth, multiDraw) => `
uniform highp usampler2D ${Array.from({ length: TEXTURE_COUNT }, (_, k) => samplerName(k))};
uniform highp uvec2 ibDraw;
uniform highp mat4 ibPartMatrix;
uniform highp vec3 ibClock;
#define ibDrawnRange ${multiDraw ? 'uint(gl_DrawID)' : '0u'}
highp ivec2 ibTexelAt(highp uint texel) {
  return ivec2(texel & ${textureWidth - 1}u, texel >> ${Math.log2(textureWidth)});
}`;
