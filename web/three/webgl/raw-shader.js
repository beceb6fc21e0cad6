/** Prepares a RawShaderMaterial's code for what is put before it, which needs GLSL ES 3.00. */
import { GLSL3 } from 'three';

/** @import { Shader } from './shader.js' */

const EXTENSION = /^[ \t]*#[ \t]*extension\b.*$/gm;
const NOW_BUILT_IN = /standard_derivatives|frag_depth|draw_buffers|shader_texture_lod/;

/** Words that version 1.00 leaves to its users. */
const NOW_FUNCTIONS =
  `inverse transpose determinant outerProduct round roundEven trunc modf isnan isinf sinh cosh tanh
  asinh acosh atanh`.split(/\s+/);
const NOW_TAKEN = [
  ...NOW_FUNCTIONS,
  ...'smooth centroid sample filter active common partition patch'.split(' '),
];

/**
 * What such a word becomes.
 * @param {string} word
 */
export const renamed = (word) => `ib_old_${word}`;

/** Old shaders often name a sampler `texture`, so these come before anything can hide that. */
const SAMPLING = `
highp vec4 texture2D(highp sampler2D s, highp vec2 p) { return texture(s, p); }
highp vec4 textureCube(highp samplerCube s, highp vec3 p) { return texture(s, p); }
#define texture2DProj textureProj
#define texture2DLod textureLod
#define texture2DLodEXT textureLod
#define texture2DGradEXT textureGrad
#define textureCubeLod textureLod
#define textureCubeLodEXT textureLod
#define textureCubeGradEXT textureGrad`;

/** @param {string} source */
function fragmentPrelude(source) {
  const outputs = Array.from(
    source.matchAll(/gl_FragData\s*\[\s*(\d+)/g),
    ([, place]) => Number(place) + 1,
  );
  return `
#define varying in
layout(location = 0) out highp vec4 ibFragData[${Math.max(1, ...outputs)}];
#define gl_FragData ibFragData
#define gl_FragColor ibFragData[0]
#define gl_FragDepthEXT gl_FragDepth
highp vec4 texture2D(highp sampler2D s, highp vec2 p, highp float bias) { return texture(s, p, bias); }
highp vec4 textureCube(highp samplerCube s, highp vec3 p, highp float bias) { return texture(s, p, bias); }`;
}

/**
 * Takes the extensions out of each stage, and returns what must now come first in it.
 * @param {Shader} shader
 * @param {string[]} instanced the names of the attributes that become variables
 * @param {boolean} multiDraw whether the vertex stage needs `gl_DrawID`
 */
export function takePreludes(shader, instanced, multiDraw) {
  const old = shader.glslVersion !== GLSL3;
  shader.glslVersion = GLSL3;
  return /** @type {const} */ (['vertexShader', 'fragmentShader']).map((stage) => {
    const source = shader[stage];
    const extensions = (source.match(EXTENSION) ?? []).filter(
      (line) => !old || !NOW_BUILT_IN.test(line),
    );
    if (multiDraw && stage === 'vertexShader')
      extensions.push('#extension GL_ANGLE_multi_draw : require');
    shader[stage] = source.replace(EXTENSION, '');
    if (!old) return extensions.join('\n');
    // Not by macros, which would reach the code that is put around it.
    for (const word of NOW_TAKEN) {
      const declared = source.match(new RegExp(`\\b(uniform|attribute)\\b[^;]*\\b${word}\\b`))?.[1];
      // Outside, three.js knows these by name. A variable may hide a function, but no keyword.
      const bound = declared === 'uniform' || (declared && !instanced.includes(word));
      if (bound && NOW_FUNCTIONS.includes(word)) continue;
      if (bound) {
        throw new RangeError(
          `A RawShaderMaterial is compiled as GLSL ES 3.00 here, where no ${declared} can be named "${word}"`,
        );
      }
      shader[stage] = shader[stage].replace(
        new RegExp(`(?<![<\\w])${word}\\b`, 'g'),
        renamed(word),
      );
    }
    shader[stage] = shader[stage].replace(
      /\bGL_(OES_standard_derivatives|EXT_(frag_depth|draw_buffers|shader_texture_lod))\b/g,
      'GL_ES',
    );
    const own =
      stage === 'vertexShader'
        ? '\n#define attribute in\n#define varying out'
        : fragmentPrelude(source);
    return extensions.join('\n') + SAMPLING + own;
  });
}
