/**
 * @typedef {object} ImpostorUniforms
 * @property {Value} box half the model's box, in ball space; and 1 if there are views from below
 * @property {Value} stretch from ball space to the model's
 */
/**
 * @param {Language} $
 * @param {ImpostorUniforms & {toView: Value, projection: Value, position: Value, color: Value, index: Value}} inputs
 *   `toView` leads from ball space, and `position` is the quad's own vertex
 * @returns {{position: Value, normal: Value, varyings: Value[]}} in ball space, with six vec4s
 */
export function placeQuad($: Language, { toView, projection, position, color, index, box, stretch }: ImpostorUniforms & {
    toView: Value;
    projection: Value;
    position: Value;
    color: Value;
    index: Value;
}): {
    position: Value;
    normal: Value;
    varyings: Value[];
};
/**
 * @param {Language} $
 * @param {ImpostorUniforms & {varyings: Value[], isPorous: boolean, inShadow: Value, sample: Parameters<typeof lookUp>[3]}} inputs
 *   `inShadow` is 1 in a shadow pass, and otherwise 0
 */
export function findSurface($: Language, { varyings, box, isPorous, inShadow, sample }: ImpostorUniforms & {
    varyings: Value[];
    isPorous: boolean;
    inShadow: Value;
    sample: Parameters<typeof lookUp>[3];
}): {
    isHole: any;
    /** In view space: from the quad to the surface, where that is, and its normal. */
    shift: any;
    position: any;
    normal: any;
    color: any;
    roughness: any;
    metalness: any;
    occlusion: any;
    tint: any;
};
/** @import { Language, Value } from '../shading/language.js' */
/** Coarser mipmaps would blur coverage out past the quad's edge, and far forests would thin. */
export const MIPMAPS: 4;
export type ImpostorUniforms = {
    /**
     * half the model's box, in ball space; and 1 if there are views from below
     */
    box: Value;
    /**
     * from ball space to the model's
     */
    stretch: Value;
};
import type { Language } from '../shading/language.js';
import type { Value } from '../shading/language.js';
/**
 * What one baked view has where a pixel's ray meets the surface.
 * @param {Language} $
 * @param {{cell: Value, weight: Value}} view
 * @param {{point: Value, ray: Value, level: Value, sphere: Value}} pixel
 * @param {(texture: number, uv: Value, level: Value) => Value} sample
 */
declare function lookUp($: Language, { cell, weight }: {
    cell: Value;
    weight: Value;
}, { point, ray, level, sphere }: {
    point: Value;
    ray: Value;
    level: Value;
    sphere: Value;
}, sample: (texture: number, uv: Value, level: Value) => Value): {
    coverage: any;
    color: any;
    finish: any;
    surface: any;
};
export {};
