/** The shading language of shading/language.js, as GLSL text. */
import { FUNCTIONS, OPERATORS, TEXTURE_COUNT } from '../shading/language.js';

/** @import { Language, Value } from '../shading/language.js' */

/** The last that every context has. Drivers give out locations from the first. */
export const INDEX_LOCATION = 15;

export const samplerName = (/** @type {number} */ texture) => `ibTexture${texture}`;

/** @param {Value} value */
const text = (value) => (Number.isInteger(value) ? `${value}.0` : String(value));

/**
 * The variables are global, so that functions which the material's code calls can read them. The
 * statements fill them in.
 * @param {string} prefix of their names
 * @returns {{$: Language, declarations: () => string, statements: () => string}}
 */
export function glslWriter(prefix) {
  /** @type {string[]} */
  const statements = [];
  /** @type {string[]} */
  const globals = [];
  /** @type {Language} */
  const $ = {
    variable(type, value) {
      const name = `${prefix}${statements.length}`;
      globals.push(`${type === 'bool' ? '' : 'highp '}${type} ${name};`);
      statements.push(`${name} = ${text(value)};`);
      return name;
    },
    swizzle: (value, components) => `${value}.${components}`,
    element: (value, index) => `${value}[${index}]`,
    select: (condition, ifTrue, ifFalse) => `(${condition} ? ${ifTrue} : ${ifFalse})`,
    branch: (condition, ifTrue, ifFalse) => $.select(condition, ifTrue, ifFalse),
    fetch: (texture, texel) => `texelFetch(${samplerName(texture)}, ibTexelAt(${texel}), 0)`,
    drawnInstance: 'uint(gl_InstanceID)',
    drawnRange: 'ibDrawnRange',
    indexAttribute: 'ibIndex',
    first: 'ibDraw.x',
    poseTexel: 'ibDraw.y',
    partMatrix: 'ibPartMatrix',
    clock: 'ibClock',
  };
  for (const name of FUNCTIONS.split(/\s+/))
    $[name] = (/** @type {Value[]} */ ...values) => `${name}(${values.map(text).join(', ')})`;
  for (const [name, sign] of Object.entries(OPERATORS))
    $[name] = (/** @type {Value[]} */ ...values) => `(${values.map(text).join(` ${sign} `)})`;
  return {
    $,
    declarations: () => globals.join('\n'),
    statements: () => `${statements.join('\n')}\n`,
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
