/**
 * @param {string} method
 * @param {Object3D} model
 * @param {FoundMesh[]} drawn of which lines and points are passed over
 * @param {Pause} pause
 */
export function piecesOf(method: string, model: Object3D, drawn: FoundMesh[], pause: Pause): Promise<Piece[]>;
export function boxAround(pieces: Piece[]): Box3;
export function radiusOf(pieces: Piece[]): number;
/** @type {(pieces: Piece[], name: 'triangles' | 'area') => number} */
export const totalOf: (pieces: Piece[], name: "triangles" | "area") => number;
/**
 * Its points and their box are in the model's space. Meshes that are alike share a simplifier.
 */
export type Piece = FoundMesh & {
    points: Float32Array;
    box: Box3;
    simplifier?: MeshSimplifier;
};
/**
 * lets the page work now and then, and throws once aborted
 */
export type Pause = () => Promise<void>;
import type { Object3D } from 'three';
import type { FoundMesh } from '../models/drawn-nodes.js';
import { Box3 } from 'three';
import { MeshSimplifier } from './mesh-simplifier.js';
