/**
 * Takes the extensions out of each stage, and returns what must now come first in it.
 * @param {Shader} shader
 * @param {string[]} instanced the names of the attributes that become variables
 */
export function takePreludes(shader: Shader, instanced: string[]): string[];
export function renamed(word: string): string;
import type { Shader } from './shader.js';
