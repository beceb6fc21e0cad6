/**
 * Copies of a model with ever fewer triangles.
 * @param {Object3D} model
 * @param {Piece[]} pieces
 * @param {number} mostError
 * @param {Pause} pause
 */
export function simplifiedLevels(model: Object3D, pieces: Piece[], mostError: number, pause: Pause): Promise<BuiltLevel[]>;
/** With no more triangles than this, a model costs no more than an impostor's pixels would. */
export const FEW_TRIANGLES: 48;
export type BuiltLevel = {
    object: Object3D;
    error: number;
    dispose(): void;
};
import type { Object3D } from 'three';
import type { Piece } from './pieces.js';
import type { Pause } from './pieces.js';
