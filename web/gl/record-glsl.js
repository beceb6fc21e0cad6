/** Writes the GLSL that reads records out of a GpuTexture. */
import { wrongValue } from '../core/check.js';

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

/** @param {AttributeInfo} attribute */
function typeOf({ size, type }) {
  if (size > 4) return `mat${Math.sqrt(size)}`;
  if (type === 'uint32') return size === 1 ? 'uint' : `uvec${size}`;
  return size === 1 ? 'float' : `vec${size}`;
}

/** @param {AttributeInfo} attribute */
function valueOf(attribute) {
  const words = Array.from({ length: attribute.size }, (_, k) => {
    const at = attribute.offset / 4 + k;
    const word = `t${at >> 2}.${'xyzw'[at % 4]}`;
    return attribute.type === 'uint32' ? word : `uintBitsToFloat(${word})`;
  });
  return `${typeOf(attribute)}(${words.join(', ')})`;
}

/**
 * Records lie end to end, so one may start inside a texel. The code fetches every texel that it
 * may touch into t0, t1 and so on, and shifts their words down until the record starts at `t0.x`.
 * @param {number} stride in bytes
 * @param {AttributeInfo[]} attributes those to read
 */
export function recordGlsl(stride, attributes) {
  const words = stride / 4;
  const used = Math.max(...attributes.map(({ offset, size }) => offset / 4 + size));
  const mostSkipped = [0, 3, 2, 3][words % 4];
  const texels = [...Array(Math.ceil((used + mostSkipped) / 4)).keys()];
  /** @type {(by: number, own: string, next: string) => string} */
  const shift = (by, own, next) => {
    const moves = texels.map(
      (k) => `t${k} = uvec4(t${k}.${own}, t${Math.min(k + 1, texels.length - 1)}.${next});`,
    );
    return mostSkipped & by ? `  if ((word & ${by}u) != 0u) { ${moves.join(' ')} }\n` : '';
  };
  return `
uniform highp usampler2D instanceRecords;
struct Instance {
${attributes.map((attribute) => `  highp ${typeOf(attribute)} ${attribute.name};`).join('\n')}
};
Instance readInstance(highp uint index) {
  highp uint word = index * ${words}u;
  highp int first = int(word >> 2);
  highp int mask = textureSize(instanceRecords, 0).x - 1;
  // The width is a power of two, so its logarithm is its exponent as a float.
  highp int shift = (floatBitsToInt(float(mask + 1)) >> 23) - 127;
${texels.map((k) => `  highp uvec4 t${k} = texelFetch(instanceRecords, ivec2((first + ${k}) & mask, (first + ${k}) >> shift), 0);`).join('\n')}
${shift(2, 'zw', 'xy')}${shift(1, 'yzw', 'x')}  return Instance(
    ${attributes.map(valueOf).join(',\n    ')});
}
`;
}
