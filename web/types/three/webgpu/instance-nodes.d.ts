/**
 * The stock material's nodes that give way to the instance's.
 * @param {Variant} variant
 * @param {any} material
 * @returns {[Value, (builder: any) => Value][]}
 */
export function materialOverrides({ perInstance, impostor }: Variant, material: any): [Value, (builder: any) => Value][];
/**
 * A material's `positionNode`: it places the vertex, and then gives the caller's own, if there is one.
 * @param {Variant} variant
 * @param {boolean} cullsInShader
 * @param {Value} own
 */
export function positionNodeFor(variant: Variant, cullsInShader: boolean, own: Value): any;
export const instanceAlpha: any;
export function holesOf({ fading, impostor }: Variant): Value[];
/** Turns a normal from the part's space into the object's, in the fragment stage. */
export const instanceNormalMatrix: any;
export function withInstanceAttributes(node: Value, overrides?: [Value, (builder: any) => Value][]): any;
import type { Variant } from '../shading/language.js';
import type { Value } from '../shading/language.js';
