/**
 * @param {Language} $
 * @param {Variant} variant
 * @returns {ShaderInstance}
 */
export function readInstance($: Language, variant: Variant): ShaderInstance;
/** @import { Language, Value, Variant } from './language.js' */
/** @import { ShaderPose } from './pose.js' */
/** The buffer's built-in fields, and the names under which a shader has them. */
export const FIELD_NAMES: Record<string, string>;
export type ShaderInstance = {
    /**
     * in the buffer
     */
    index: Value;
    /**
     * its fields, by their names in the buffer
     */
    record: Map<string, Value>;
    /**
     * the caller's own, from the buffer and the geometry
     */
    attributes: Map<string, Value>;
    /**
     * RGBA, as this part takes it
     */
    color: Value;
    /**
     * from the part's vertices to the object
     */
    matrix: Value;
    /**
     * 1, or -1 if that matrix mirrors
     */
    winding: Value;
    /**
     * as a turned node in an unevenly scaled instance does
     */
    mayShear: boolean;
    /**
     * the result is of any length
     */
    turnNormal: (normal: Value) => Value;
    pose?: ShaderPose | undefined;
    /**
     * as fade.js gives it
     */
    fade?: Value;
};
import type { Language } from './language.js';
import type { Variant } from './language.js';
import type { Value } from './language.js';
import type { ShaderPose } from './pose.js';
