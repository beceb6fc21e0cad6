/**
 * What this folder needs of a shading language. The code that reads, places and poses an instance is
 * written once against it: WebGLRenderer's implementation writes GLSL, and WebGPURenderer's makes nodes.
 */
/** @import { AttributeInfo } from '../../for-adapters.js' */
/**
 * A value in a shader: GLSL text, or a node. A JavaScript number stands for a float.
 * @typedef {any} Value
 */
/** The functions that GLSL and TSL both have, under the same names. */
export const FUNCTIONS: "abs clamp cos cross dFdx dFdy dot float floatBitsToUint floor fract int inverse ivec2 ivec3 ivec4\n  length log2 mat3 mat4 max min mix normalize sign sin sqrt step transpose\n  uint uintBitsToFloat uvec2 uvec3 uvec4 vec2 vec3 vec4";
export namespace OPERATORS {
    let add: string;
    let sub: string;
    let mul: string;
    let div: string;
    let and: string;
    let or: string;
    let bitAnd: string;
    let shiftRight: string;
    let equal: string;
    let lessThan: string;
    let greaterThanEqual: string;
}
export const RECORDS: number;
export const ATTRIBUTES: number;
export const POSES: number;
export const INDICES: number;
export const RANGES: number;
export const MORPHS: number;
export const FADES: number;
export const FRAMES: number;
export const BLENDS: number;
export const TEXTURE_COUNT: 9;
/**
 * A value in a shader: GLSL text, or a node. A JavaScript number stands for a float.
 */
export type Value = any;
export type LanguageCore = {
    /**
     * computes a value once
     */
    variable: (type: string, value: Value) => Value;
    swizzle: (value: Value, components: string) => Value;
    /**
     * of a vector, or a matrix's column
     */
    element: (value: Value, index: Value) => Value;
    /**
     * without a branch
     */
    select: (condition: Value, ifTrue: Value, ifFalse: Value) => Value;
    /**
     * computes only one of them
     */
    branch: (condition: Value, ifTrue: Value, ifFalse: Value) => Value;
    /**
     * a uvec4, counting texels row after row
     */
    fetch: (texture: number, texel: Value) => Value;
    /**
     * counts the instances of this draw call, or of this range of it
     */
    drawnInstance: Value;
    /**
     * counts the ranges of this draw call
     */
    drawnRange: Value;
    indexAttribute: Value;
    /**
     * uniform: where this draw starts in INDICES, or in RANGES
     */
    first: Value;
    /**
     * uniform: where its part is in POSES
     */
    poseTexel: Value;
    /**
     * uniform
     */
    partMatrix: Value;
    /**
     * uniform: the time in playback.js's epochs and seconds; and how many instances BLENDS lists
     */
    clock: Value;
};
/**
 * also with FUNCTIONS and OPERATORS
 */
export type Language = LanguageCore & Record<string, any>;
export type RecordLayout = {
    stride: number;
    attributes: (AttributeInfo & {
        signed?: boolean;
    })[];
};
/**
 * How a part is placed within its model.
 */
export type PoseTraits = {
    /**
     * whether it has frames, and not just one matrix
     */
    baked: boolean;
    /**
     * whether some instances are without it
     */
    optional?: boolean | undefined;
    animated?: boolean | undefined;
    /**
     * whether its instances can fade between clips
     */
    fades?: boolean | undefined;
    /**
     * whether a joint carries the whole part
     */
    jointed?: boolean | undefined;
    skinned?: boolean | undefined;
    /**
     * whether the skin has a matrix or a bind matrix of its own
     */
    bound?: boolean | undefined;
    morphed?: boolean | undefined;
};
export type PerInstance = Partial<Record<"emissive" | "roughness" | "metalness" | "uvRect", string>>;
/**
 * A quad that shows a model from baked views. Its code comes with it, from levels/impostor-shading.js,
 * so that only programs which build levels download that.
 */
export type Impostor = import("../levels/impostor.js").Impostor;
/**
 * All that a draw's shader depends on, apart from its material.
 */
export type Variant = {
    /**
     * the same for equal variants
     */
    key: string;
    /**
     * the same for variants with equal code
     */
    programKey: string;
    records: RecordLayout;
    /**
     * how an instance finds its record:
     * by its number in the draw; through a list of indices in an attribute or a texture; or through a
     * range table and then that texture
     */
    indexing: "none" | "attribute" | "texture" | "ranges";
    /**
     * the geometry's instanced attributes
     */
    attributes?: RecordLayout | undefined;
    /**
     * the buffer's attributes for which the geometry has its own
     */
    overridden: string[];
    /**
     * whether the shader must tell front from back, since the GPU cannot
     */
    mirrored: boolean;
    pose?: PoseTraits | undefined;
    /**
     * the code for that pose
     */
    readPose?: typeof import("./pose.js").readPose | undefined;
    /**
     * which of the draw's parts take the instance's colour
     */
    tinted: "all" | "none" | "some";
    /**
     * whether its instances are dithered
     */
    fading: boolean;
    /**
     * whether cut-out maps stay out of their coarsest mipmaps
     */
    keepsCoverage: boolean;
    impostor?: import("../levels/impostor.js").Impostor | undefined;
    /**
     * the attributes that replace values of the material
     */
    perInstance: PerInstance;
};
import type { AttributeInfo } from '../../for-adapters.js';
