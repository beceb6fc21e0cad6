/** A grid of buildings, with small things strewn over its streets. */
import { InstanceBuffer } from '../../web/index.js';

/** In metres: from one street to the next, and across a building. The origin is at a crossing. */
export const [BLOCK, BUILDING] = [80, 60];

/**
 * Each instance places a unit cube.
 * @param {() => number} random from 0 to 1
 * @param {number} blocks along each side; an even number
 * @param {number} count of things
 */
export function createCity(random, blocks, count) {
  const buildings = new InstanceBuffer();
  for (let i = 0; i < blocks ** 2; i++) {
    const [x, z] = [i % blocks, Math.floor(i / blocks)].map((k) => (k + 0.5 - blocks / 2) * BLOCK);
    const [height, shade] = [20 + 60 * random(), 0.55 + 0.35 * random()];
    buildings.addInstance(
      x,
      height / 2,
      z,
      BUILDING,
      height,
      BUILDING,
      shade,
      0.15 + 0.78 * shade,
      0.3 + 0.55 * shade,
    );
  }

  const things = new InstanceBuffer({ capacity: count });
  const anywhere = () => (random() - 0.5) * blocks * BLOCK;
  const onStreet = (/** @type {number} */ at) =>
    Math.abs(at - Math.round(at / BLOCK) * BLOCK) < (BLOCK - BUILDING) / 2 - 0.5;
  while (things.count < count) {
    const [x, z] = [anywhere(), anywhere()];
    if (onStreet(x) || onStreet(z))
      things.addInstance(x, 0.5, z, 1, 1, 1, 1, 0.25 + 0.6 * random(), 0.2);
  }
  return { buildings, things };
}
