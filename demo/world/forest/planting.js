import { InstanceBuffer } from '../../../web/index.js';
import { noise } from '../noise.js';

const [PINE, OAK] = [0, 1];

/**
 * Pines on the heights and oaks below, in stands. Each has its own size, turn and shade of leaf.
 * @param {import('../island.js').Island} island
 */
export function plantForest(island) {
  const trees = new InstanceBuffer({ capacity: island.treeCount, rotation: true });
  island.forEachTree((x, y, z, random) => {
    const kind = noise(x, z, 170) + y / 150 + 0.6 * random() > 0.45 ? PINE : OAK;
    const size = (kind === PINE ? 1.05 : 0.75) + 0.55 * random();
    const shade = 1.3 + 0.7 * random();
    const autumn = kind === OAK ? random() ** 5 : 0;
    const [r, g, b] = [shade * (1 + 1.6 * autumn), shade, shade * (1 - 0.5 * autumn)];
    // A little into the ground, so that no trunk stands clear of a slope.
    const index = trees.addInstance(x, y - 0.3, z, size, size, size, r, g, b);
    const halfTurn = random() * Math.PI;
    trees.setRotation(index, 0, Math.sin(halfTurn), 0, Math.cos(halfTurn));
    trees.setKind(index, kind);
  });
  return trees;
}
