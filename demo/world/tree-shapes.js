import { ConeGeometry, CylinderGeometry } from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

/** @import { BufferGeometry } from 'three' */

export const LEVEL_DISTANCES = [120, 220];
export const TREE_BOUNDS = { min: [-0.27, -0.2, -0.27], max: [0.27, 1, 0.27] };

/**
 * Joins parts, and drops what flat shading does not need so that they share their vertices.
 * @param {BufferGeometry[]} parts
 */
function weld(parts) {
  return mergeVertices(mergeGeometries(parts).deleteAttribute('uv').deleteAttribute('normal'));
}

/**
 * @param {number} tiers
 * @param {number} sides
 */
function createCrown(tiers, sides) {
  const cones = Array.from({ length: tiers }, (_, tier) => {
    const base = 0.16 + (0.72 * tier) / tiers;
    const height = Math.min(1 - base, 1.5 / tiers);
    return new ConeGeometry(0.27 * (1 - (0.72 * tier) / tiers), height, sides)
      .rotateY(tier)
      .translate(0, base + height / 2, 0);
  });
  return weld(cones);
}

/** A fir of height 1: its trunk, and its crown at three levels of detail, the finest first. */
export function createTreeShapes() {
  return {
    trunk: weld([new CylinderGeometry(0.03, 0.045, 0.4, 4, 1, true)]),
    crowns: [createCrown(4, 7), createCrown(2, 5), createCrown(1, 4)],
  };
}
