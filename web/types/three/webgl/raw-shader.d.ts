/**
 * Takes the extensions out of each stage, and returns what must now come first in it.
 * @param {Shader} shader
 */
export function takePreludes(shader: Shader): string[];
import type { Shader } from './shader.js';
