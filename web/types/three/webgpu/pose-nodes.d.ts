/**
 * Morphs and skins the vertex, and returns the part's matrix.
 * @param {BufferGeometry} geometry
 * @param {PoseTraits} traits
 * @param {TslNode | undefined} animation
 */
export function applyPose(geometry: BufferGeometry, { isBaked, animated, skinned, morphed }: PoseTraits, animation: TslNode | undefined): any;
import type { BufferGeometry } from 'three';
import type { PoseTraits } from '../pose.js';
import type { TslNode } from './tsl.js';
