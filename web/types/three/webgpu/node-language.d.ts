/**
 * @param {Draw} draw
 * @param {DrawInputs | undefined} inputs
 */
export function setInputs({ batch }: Draw, inputs: DrawInputs | undefined): void;
/**
 * @param {any} builder
 * @param {Variant} variant
 * @returns {Language}
 */
export function nodeLanguage(builder: any, { indexing }: Variant): Language;
/** The WebGL back end sets this before each range, if it has no multi-draw. */
export const RANGE_UNIFORM: "ibRange";
/** @type {Language} all of it that reads no input of a draw */
export const NODE_OPERATIONS: Language;
import type { Draw } from '../drawing/draw.js';
import type { DrawInputs } from '../drawing/draw.js';
import type { Variant } from '../shading/language.js';
import type { Language } from '../shading/language.js';
