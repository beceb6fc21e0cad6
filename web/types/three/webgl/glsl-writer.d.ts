/**
 * The variables are global, so that functions which the material's code calls can read them. The
 * statements fill them in.
 * @param {string} prefix of their names
 * @returns {{$: Language, declarations: () => string, statements: () => string}}
 */
export function glslWriter(prefix: string): {
    $: Language;
    declarations: () => string;
    statements: () => string;
};
/** @import { Language, Value } from '../shading/language.js' */
/** The last that every context has. Drivers give out locations from the first. */
export const INDEX_LOCATION: 15;
export function samplerName(texture: number): string;
export function inputDeclarations(textureWidth: number, multiDraw: boolean): string;
import type { Language } from '../shading/language.js';
