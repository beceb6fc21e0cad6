/** The code of one stage of a material's shader, as it is being patched. */
import { ShaderChunk } from 'three';
import { glslLanguage } from '../../shading/glsl.js';
import { LAST_MIPMAP, sharpeningOf } from '../shading/cut-out.js';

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
 * @type {(stages: Stages, name: string, value: Value, precision?: string) => Value}
 */
export function vary({ vertex, fragment }, name, value, precision = 'highp') {
  const { type } = value;
  vertex.declarations += `out ${precision} ${type} ${name};\n`;
  vertex.statements += `${name} = ${value};\n`;
  fragment.declarations += `in ${precision} ${type} ${name};\n`;
  return fragment.$.code(type, name);
}

/**
 * Keeps the maps of a material with an alpha test out of their coarsest mipmaps.
 * @param {Stage} fragment
 */
export function keepCoverage(fragment) {
  if (!fragment.source.includes('uniform float alphaTest;')) return;
  fragment.replace('texture2D( map, vMapUv )', 'ibCutOut(map, vMapUv, 3)');
  fragment.replace('texture2D( alphaMap, vAlphaMapUv )', 'ibCutOut(alphaMap, vAlphaMapUv, 1)');
  const { code } = fragment.$;
  const sharpening = sharpeningOf(fragment.$, {
    dx: code('vec2', 'dFdx(uv)'),
    dy: code('vec2', 'dFdy(uv)'),
    meanAlpha: code('float', `textureLod(map, vec2(0.5), ${LAST_MIPMAP}.0)[channel]`),
    alphaTest: code('float', 'alphaTest'),
  });
  fragment.declarations += `#ifdef USE_ALPHATEST
#define ibCutOut(map, uv, channel) texture(map, uv, log2(${sharpening}))
#else
#define ibCutOut(map, uv, channel) texture(map, uv)
#endif\n`;
}
