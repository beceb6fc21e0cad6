/** @import { AttributeInfo } from '../core/layout.js' */
/**
 * Points an attribute of the bound vertex array at the bound buffer, advancing once an instance.
 * One of more than four floats takes a location for every four.
 * @param {WebGL2RenderingContext} gl
 * @param {number} location
 * @param {AttributeInfo} attribute
 * @param {number} stride in bytes
 * @param {number} firstInstance WebGL2 has no base instance, so the pointer is moved instead
 */
export function pointAtInstances(gl: WebGL2RenderingContext, location: number, { size, offset, type }: AttributeInfo, stride: number, firstInstance: number): void;
import type { AttributeInfo } from '../core/layout.js';
