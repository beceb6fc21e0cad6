/**
 * @param {Language} $
 * @param {Variant} variant with a pose
 * @param {Value} poseTexel where the part is in POSES
 * @param {{index: Value, record: Map<string, Value>}} instance
 * @returns {ShaderPose}
 */
export function readPose($: Language, { pose, indexing }: Variant, poseTexel: Value, instance: {
    index: Value;
    record: Map<string, Value>;
}): ShaderPose;
export type ShaderPose = {
    /**
     * from the part to the instance, unless they are in the same place
     */
    matrix?: Value;
    /**
     * whether the instance is without this part
     */
    hidden?: Value;
    boneMatrix?: ((bone: Value) => Value) | undefined;
    /**
     * three.js's `bindMatrix` and its inverse, unless they do nothing
     */
    binding?: [any, any] | undefined;
    /**
     * place 0 is the base shape's, and 1 the first target's
     */
    morphWeight?: ((place: Value) => Value) | undefined;
};
export type Reader = (texel: Value) => Value;
/**
 * makes a value from texels of a frame
 */
export type FrameAccess = (use: (read: Reader) => Value) => Value;
import type { Language } from './language.js';
import type { Variant } from './language.js';
import type { Value } from './language.js';
