/** The code of one stage of a material's shader, as it is being patched. */
import { ShaderChunk } from 'three';
import { glslLanguage } from '../../shading/glsl.js';
import { WIDEST_CUT_OUT_SAMPLE } from '../shading/cut-out.js';

/** @import { Value } from '../../shading/language.js' */

/** @typedef {{vertex: Stage, fragment: Stage}} Stages */

/**
 * Drops comments and expands includes. Libraries such as troika have done the latter already, so
 * patches must match the code itself.
 * @param {string} source
 * @returns {string}
 */
export const expand = (source) =>
  source
    .replace(/\/\*[^]*?\*\/|\/\/.*/g, ' ')
    .replace(/^[ \t]*#include +<([\w./]+)>/gm, (whole, name) =>
      name in ShaderChunk ? expand(Reflect.get(ShaderChunk, name)) : whole,
    );

export class Stage {
  declarations = '';
  /** These run before the material's `main`. */
  statements = '';
  /** And these after it. A discard that comes last leaves the material's derivatives defined. */
  finalStatements = '';
  /** The shading language. Its variables are global, so that any of the material's functions can read them. */
  $ = glslLanguage(this);

  /** @param {string} source */
  constructor(source) {
    this.source = expand(source);
  }

  /** @type {(pattern: RegExp | string, replacement: string) => boolean} whether it was found */
  replace(pattern, replacement) {
    const before = this.source;
    return before !== (this.source = before.replace(pattern, replacement));
  }

  toString() {
    return `\n${this.declarations}\n#define main ibMainOfMaterial\n${this.source}\n#undef main
void main() {\n${this.statements}\nibMainOfMaterial();\n${this.finalStatements}}`;
  }
}

/**
 * Hands a value to the fragment stage, and returns it as that stage has it. None is `flat`, which costs a copy of the indices on Metal and a
 * geometry shader on D3D11.
 * @type {(stages: Stages, name: string, value: Value) => Value}
 */
export function vary({ vertex, fragment }, name, value) {
  const { type } = value;
  vertex.declarations += `out highp ${type} ${name};\n`;
  vertex.statements += `${name} = ${value};\n`;
  fragment.declarations += `in highp ${type} ${name};\n`;
  return fragment.$.code(type, name);
}

/**
 * Keeps the maps of a material with an alpha test out of their coarsest mipmaps.
 * @param {Stage} fragment
 */
export function keepCoverage(fragment) {
  if (!fragment.replace(/texture2D(\( (map, vMapUv|alphaMap, vAlphaMapUv) \))/g, 'ibCutOut$1'))
    return;
  fragment.declarations += `#ifdef USE_ALPHATEST
vec4 ibCutOut(sampler2D map, vec2 uv) {
  vec2 dx = dFdx(uv), dy = dFdy(uv);
  float widest = 0.5 * log2(max(dot(dx, dx), dot(dy, dy)));
  return texture(map, uv, min(0.0, log2(${WIDEST_CUT_OUT_SAMPLE}) - widest));
}
#else
#define ibCutOut texture
#endif\n`;
}
