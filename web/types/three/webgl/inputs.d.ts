/**
 * Declares a sampler, and a function `<sampler>At(index)` whose result has the fields f0, f1 and so
 * on. So the caller's names can clash with nothing.
 * @param {string} sampler
 * @param {{stride: number, attributes: AttributeInfo[]}} layout
 */
export function readerGlsl(sampler: string, { stride, attributes }: {
    stride: number;
    attributes: AttributeInfo[];
}): string;
/**
 * A field as an attribute would give it: with 0, 0, 0, 1 for what it lacks.
 * @param {string} value
 * @param {AttributeInfo} field
 */
export function padded(value: string, { size, type }: AttributeInfo): string;
/**
 * Replaces the declarations of some attributes, also in the chunks that a shader includes.
 * @param {string} source
 * @param {(name: string, type: string) => string | undefined} replace undefined leaves one be
 * @returns {string}
 */
export function replaceDeclarations(source: string, replace: (name: string, type: string) => string | undefined): string;
/** @import { AttributeInfo } from '../../instances/for-adapters.js' */
/** The last that every context has. Drivers give out locations from the first. */
export const INDEX_LOCATION: 15;
/** The buffer's records, the geometry's instanced attributes, and baked poses. */
export const SAMPLERS: string[];
export const RECORDS: number;
export const TABLE: number;
export const POSES: number;
import type { AttributeInfo } from '../../instances/for-adapters.js';
