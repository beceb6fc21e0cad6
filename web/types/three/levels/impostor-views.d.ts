/**
 * A view's right, its up, and the direction towards its eye.
 * @param {number} column
 * @param {number} row
 * @param {boolean} isSphere
 */
export function axesOfView(column: number, row: number, isSphere: boolean): Vector3[];
export function axesAround($: Language, toEye: Value): [right: Value, up: Value];
export function directionOfView($: Language, cell: Value, sphere: Value): Value;
/**
 * The three views around a direction, with weights that change smoothly as it turns.
 * @param {Language} $
 * @param {Value} toEye
 * @param {Value} sphere 1 if there are views from below, and otherwise 0
 * @returns {{cell: Value, weight: Value}[]}
 */
export function viewsAround($: Language, toEye: Value, sphere: Value): {
    cell: Value;
    weight: Value;
}[];
export const VIEWS: number;
export const VIEW_TEXELS: number;
import { Vector3 } from 'three';
import type { Language } from '../shading/language.js';
import type { Value } from '../shading/language.js';
