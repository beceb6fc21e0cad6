/** Writes the GLSL that reads records out of a GpuTexture. */
import { wrongValue } from '../base/check.js';
import { glslLanguage } from '../shading/glsl.js';
import { readRecord } from '../shading/records.js';

/** @import { AttributeInfo } from '../core/layout.js' */

/** The keywords and reserved words of GLSL ES 3.00, and the names that WebGL keeps for itself. */
const RESERVED = new RegExp(
  `^(${`gl_.* _?webgl_.* GL_.* .*__.* [biudhf]?vec[234] mat[234](x[234])? atomic_uint
  [iu]?(sampler|image)([123]D|Cube|Buffer)(Rect|MS)?(Array)?(Shadow)? active asm attribute bool break
  case cast centroid class coherent common const continue default discard do double else enum extern
  external false filter fixed flat float for goto half highp if in inline inout input int interface
  invariant layout long lowp mediump namespace noinline noperspective out output partition patch
  precision public readonly resource restrict return sample short sizeof smooth static struct
  subroutine superp switch template this true typedef uint uniform union unsigned using varying void
  volatile while writeonly`.replace(/\s+/g, '|')})$`,
);

/**
 * @param {string} method
 * @param {AttributeInfo[]} attributes
 */
export function checkGlslNames(method, attributes) {
  for (const { name } of attributes) {
    if (/^[a-z_]\w*$/i.test(name) && !RESERVED.test(name)) continue;
    throw wrongValue(method, 'each field', 'named so that GLSL accepts it', name);
  }
  return attributes;
}

/**
 * @param {number} stride in bytes
 * @param {AttributeInfo[]} attributes those to read
 */
export function recordGlsl(stride, attributes) {
  const body = { declarations: '', statements: '' };
  const $ = glslLanguage(body);
  const fetch = (/** @type {unknown} */ texel) =>
    $.code('uvec4', `texelFetch(instanceRecords, ivec2(${texel} & mask, ${texel} >> shift), 0)`);
  const fields = [...readRecord($, fetch, { stride, attributes }, $.code('uint', 'index'))];
  return `
uniform highp usampler2D instanceRecords;
struct Instance {
${fields.map(([name, value]) => `  highp ${value.type} ${name};`).join('\n')}
};
Instance readInstance(highp uint index) {
highp uint mask = uint(textureSize(instanceRecords, 0).x - 1);
// The width is a power of two, so its logarithm is its exponent as a float.
highp int shift = (floatBitsToInt(float(mask + 1u)) >> 23) - 127;
${body.declarations}${body.statements}return Instance(${fields.map(([, value]) => value).join(', ')});
}
`;
}
