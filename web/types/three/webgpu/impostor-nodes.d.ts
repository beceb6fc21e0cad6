/**
 * In the vertex stage, before the vertex is placed.
 * @param {Impostor} impostor
 * @param {ShaderInstance} instance
 */
export function turnQuad(impostor: Impostor, { matrix, record, index }: ShaderInstance): void;
/**
 * Makers of the nodes that show an impostor, each from the material's own node of that name.
 * @param {Impostor} impostor
 * @param {boolean} isOwnMaterial
 * @returns {Record<string, (own: Value) => Value>}
 */
export function impostorNodes(impostor: Impostor, isOwnMaterial: boolean): Record<string, (own: Value) => Value>;
export function surfaceOf(impostor: Impostor): {
    isHole: any;
    shift: any;
    position: any;
    normal: any;
    color: any;
    roughness: any;
    metalness: any;
    occlusion: any;
    tint: any;
};
import type { Impostor } from '../shading/language.js';
import type { ShaderInstance } from '../shading/instance.js';
import type { Value } from '../shading/language.js';
