/**
 * @param {Shader} shader
 * @param {Variant} variant
 * @param {boolean} cullsInShader whether it must tell the front of a mirrored instance from the back
 */
export function addInstancing(shader: Shader, variant: Variant, cullsInShader: boolean): void;
export type Shader = {
    vertexShader: string;
    fragmentShader: string;
    doubleSided?: boolean;
    vertexAlphas?: boolean;
    isRawShaderMaterial?: boolean;
    glslVersion?: string | null;
};
import type { Variant } from '../draw.js';
