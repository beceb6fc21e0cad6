/**
 * Shader code is written once, as chained JavaScript calls in the style of three.js's TSL:
 * `a.sub(0.5).mul(b)`. With glsl.js those calls write GLSL, and under WebGPURenderer they are TSL itself.
 * So use only what both have: the functions below, and the methods that glsl.js lists.
 */

/**
 * An expression in a shader. As an argument, a JavaScript number stands for a constant.
 * @typedef {any} Value
 */

/** Constructors, and the functions whose chained form in TSL takes its arguments in another order. */
export const FUNCTIONS =
  `float int uint vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 mat3 mat4
  floatBitsToUint uintBitsToFloat mix step`.split(/\s+/);

/**
 * @typedef {object} LanguageCore
 * @property {(condition: Value, ifTrue: Value, ifFalse: Value) => Value} select without a branch
 * @property {(condition: Value, ifTrue: Value, ifFalse: Value) => Value} branch computes only one of them
 */
/** @typedef {LanguageCore & Record<string, any>} Language also with FUNCTIONS. It is always named `$` */

/** @type {(vector: Value) => Value[]} */
export const componentsOf = (vector) => [vector.x, vector.y, vector.z, vector.w];

/** @type {(values: Value[]) => Value} */
export const sumOf = (values) => values.reduce((sum, each) => sum.add(each));
