/**
 * @param {number} textureWidth that of every texture with more than one row: a power of two
 * @param {boolean} multiDraw whether the shader has `gl_DrawID`
 * @returns {{$: Language, declarations: () => string, statements: string[]}} The variables are global,
 *   so that functions which the material's code calls can read them. The statements fill them in.
 */
export function glslWriter(textureWidth: number, multiDraw: boolean): {
    $: Language;
    declarations: () => string;
    statements: string[];
};
/** @import { Language, Value } from '../shading/language.js' */
/** The last that every context has. Drivers give out locations from the first. */
export const INDEX_LOCATION: 15;
export function samplerName(texture: number): string;
import type { Language } from '../shading/language.js';
