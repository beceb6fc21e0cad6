/** What a patched vertex shader reads, and how a shader's own attributes come from that. */
import { ShaderChunk } from 'three';
import { recordGlsl } from '../../instances/for-adapters.js';

/** @import { AttributeInfo } from '../../instances/for-adapters.js' */

/** The last that every context has. Drivers give out locations from the first. */
export const INDEX_LOCATION = 15;

/** The buffer's records, the geometry's instanced attributes, and baked poses. */
export const SAMPLERS = ['ibRecords', 'ibTable', 'ibPoses'];
export const [RECORDS, TABLE, POSES] = SAMPLERS.keys();

/**
 * Declares a sampler, and a function `<sampler>At(index)` whose result has the fields f0, f1 and so
 * on. So the caller's names can clash with nothing.
 * @param {string} sampler
 * @param {{stride: number, attributes: AttributeInfo[]}} layout
 */
export function readerGlsl(sampler, { stride, attributes }) {
  return recordGlsl(
    stride,
    attributes.map((each, k) => ({ ...each, name: `f${k}` })),
  )
    .replaceAll('instanceRecords', sampler)
    .replaceAll('readInstance', `${sampler}At`)
    .replaceAll('Instance', `${sampler}Row`);
}

/**
 * A field as an attribute would give it: with 0, 0, 0, 1 for what it lacks.
 * @param {string} value
 * @param {AttributeInfo} field
 */
export function padded(value, { size, type }) {
  if (size >= 4) return value;
  return `${type === 'uint32' ? 'uvec4' : 'vec4'}(${[value, ...[0, 0, 0, 1].slice(size)].join(', ')})`;
}

const COMMENT = /\/\*[^]*?\*\/|\/\/.*/g;
const INCLUDE = /^[ \t]*#include +<([\w./]+)>/gm;
const DECLARATION =
  /(?:layout\s*\([^)]*\)\s*)?\b(?:attribute|in)\s+((?:\w+p\s+)?(\w+))\s+([\w\s,]+);/g;

/**
 * Replaces the declarations of some attributes, also in the chunks that a shader includes.
 * @param {string} source
 * @param {(name: string, type: string) => string | undefined} replace undefined leaves one be
 * @returns {string}
 */
export function replaceDeclarations(source, replace) {
  let changed = false;
  const result = source
    .replace(COMMENT, ' ')
    .replace(DECLARATION, (whole, qualifiedType, type, list) => {
      /** @type {string[]} */
      const names = list.split(',').map((/** @type {string} */ name) => name.trim());
      const replaced = names.map((name) => replace(name, type));
      if (replaced.every((each) => each === undefined)) return whole;
      changed = true;
      return names.map((name, k) => replaced[k] ?? `in ${qualifiedType} ${name};`).join(' ');
    })
    .replace(INCLUDE, (whole, name) => {
      const chunk = Reflect.get(ShaderChunk, name) ?? '';
      const patched = replaceDeclarations(chunk, replace);
      changed ||= patched !== chunk;
      return patched === chunk ? whole : patched;
    });
  return changed ? result : source;
}
