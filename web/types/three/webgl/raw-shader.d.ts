/**
 * Takes the extensions out of each stage, and returns what must now come first in it.
 * @param {Shader} shader
 * @param {string[]} instanced the names of the attributes that become variables
 * @param {boolean} multiDraw whether the vertex stage needs `gl_DrawID`
 */
export function takePreludes(shader: Shader, instanced: string[], multiDraw: boolean): string[];
export function renamed(word: string): string;
import type { Shader } from './shader.js';
