import { MathUtils } from 'three';
import { InstanceBuffer } from '../../web/index.js';
import { noise } from './noise.js';

const NEEDLES = [
  [0.13, 0.36, 0.24],
  [0.36, 0.56, 0.2],
];
const AUTUMN = [
  [0.86, 0.36, 0.13],
  [0.95, 0.72, 0.2],
];

/**
 * Instances for the shapes in tree-shapes.js.
 * @param {import('./island.js').Island} island
 */
export function plantFirs(island) {
  const trees = new InstanceBuffer({ capacity: island.treeCount, rotation: true });
  island.forEachTree((x, y, z, random) => {
    const height = 6 + 7 * random() ** 2;
    const width = height * (0.85 + 0.3 * random());
    const [dark, light] = noise(x, z, 83) + 0.5 * random() > 0.5 ? AUTUMN : NEEDLES;
    const shade = random();
    const [r, g, b] = dark.map((value, k) => MathUtils.lerp(value, light[k], shade));
    const index = trees.addInstance(x, y, z, width, height, width, r, g, b);
    const halfTurn = random() * Math.PI;
    trees.setRotation(index, 0, Math.sin(halfTurn), 0, Math.cos(halfTurn));
  });
  return trees;
}
