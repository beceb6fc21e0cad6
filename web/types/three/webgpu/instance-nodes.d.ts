/**
 * A material's `positionNode`: it places the vertex, and then gives the caller's own, if there is one.
 * @param {Variant} variant
 * @param {boolean} cullsInShader
 * @param {TslNode | null} own
 */
export function positionNodeFor({ records, indexed, table, overridden, pose }: Variant, cullsInShader: boolean, own: TslNode | null): any;
export const instanceAlpha: any;
export function withInstanceAttributes(node: TslNode | null): any;
import type { Variant } from '../draw.js';
import type { TslNode } from './tsl.js';
