/** Runs in the page: a stage on which levels are compared by eye, block by block, and not pixel by pixel. */
import { SIDE } from './pixels.js';
import { backend } from './three-renderers.js';

export * from './level-models.js';
export * from './three-stage.js';

export const { buildLevels } = await import(
  backend === 'webgl' ? '../../web/three-levels.js' : '../../web/three-webgpu-levels.js'
);

const built = new Map();

/** Bakes take seconds in software, so the tests of a page share them, across renderers. */
export async function builtOnce(make, renderer, impostor = true) {
  const key = `${make} ${impostor}`;
  if (!built.has(key)) built.set(key, await buildLevels(make(), { renderer, impostor }));
  return built.get(key);
}

/** A model that always shows one of its built levels. */
export const onlyLevel = ({ levels, tint }, k) => ({
  levels: [levels.at(k), levels[0], levels.at(-1)],
  lod: [1e8, 1e9],
  tint,
});

/** The sum of the differences of each 4 × 4 block's mean colour. */
export function blockDifference(one, other) {
  const blocks = new Float32Array((3 * SIDE * SIDE) / 16);
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const block = (Math.floor(pixel / SIDE) >> 2) * (SIDE / 4) + ((pixel % SIDE) >> 2);
    for (let k = 0; k < 3; k++) blocks[3 * block + k] += one[4 * pixel + k] - other[4 * pixel + k];
  }
  return blocks.reduce((sum, each) => sum + Math.abs(each), 0) / 16;
}

/** How far one object's picture is from another's, as a share of how far that is from an empty stage. */
export function unlikeness({ show, THREE }, ours, reference) {
  const expected = show(reference);
  const whole = blockDifference(expected, show(new THREE.Group()));
  return Math.round((1000 * blockDifference(show(ours), expected)) / whole) / 1000;
}
