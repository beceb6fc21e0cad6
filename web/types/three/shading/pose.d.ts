/**
 * @param {Language} $
 * @param {Variant} variant with a pose
 * @param {Value} poseTexel where the part is in POSES
 * @param {Value | undefined} animation
 * @returns {ShaderPose}
 */
export function readPose($: Language, { pose, indexing }: Variant, poseTexel: Value, animation: Value | undefined): ShaderPose;
/** @import { Language, Value, Variant } from './language.js' */
/**
 * @typedef {object} ShaderPose
 * @property {Value} matrix from the part to the instance
 * @property {(bone: Value, row: number) => Value} [boneRow] one of the top three rows of a bone's matrix
 * @property {(place: Value) => Value} [morphWeight] place 0 is the base shape's, and 1 the first target's
 */
/** @type {($: Language, rowOf: (row: number) => Value) => Value} */
export const matrixOfRows: ($: Language, rowOf: (row: number) => Value) => Value;
export type ShaderPose = {
    /**
     * from the part to the instance
     */
    matrix: Value;
    /**
     * one of the top three rows of a bone's matrix
     */
    boneRow?: ((bone: Value, row: number) => Value) | undefined;
    /**
     * place 0 is the base shape's, and 1 the first target's
     */
    morphWeight?: ((place: Value) => Value) | undefined;
};
import type { Language } from './language.js';
import type { Variant } from './language.js';
import type { Value } from './language.js';
