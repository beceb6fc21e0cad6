/** Runs in the page: a stage for built levels. */
import * as THREE from 'three';
import { webglRendererFor, yardstick } from './looks.js';
import { SIDE } from './pixels.js';
import { adapter, backend, withNodeRenderer } from './three-renderers.js';

export * from './level-models.js';
export * from './three-stage.js';

export const { buildLevels, loadLevels } = await import(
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

/** Lends `action` a maker of yardsticks, on a renderer of its own. */
export async function withYardsticks(antialias, action) {
  const { InstanceBufferModel } = adapter;
  const use = ({ renderer }) =>
    action((plain, view) => yardstick({ renderer, InstanceBufferModel }, plain, view));
  if (backend !== 'webgl') return withNodeRenderer(use, { antialias });
  const renderer = webglRendererFor(antialias);
  const result = await use({ renderer });
  renderer.dispose();
  renderer.forceContextLoss();
  return result;
}

/** How some built models look at some sizes, with the levels that they choose there. */
export const looksAt = (sizes, models, antialias = true) =>
  withYardsticks(antialias, (yardstickFor) =>
    Object.entries(models).flatMap(([name, built]) =>
      sizes.map((size) => ({
        ...yardstickFor(built.levels[0], { size })(built),
        pictures: null,
        name: `${name} at ${size}`,
      })),
    ),
  );

/** The size in pixels at which a model's last level takes over; 0 if that is no impostor. */
export function impostorSizeOf({ levels, errors }) {
  const extent = Math.max(
    ...new THREE.Box3().setFromObject(levels[0]).getSize(new THREE.Vector3()),
  );
  return levels.at(-1).name === 'impostor' ? extent / errors.at(-1) : 0;
}

/**
 * The sum of the differences of each 4 × 4 block's mean colour. It is for an impostor that is drawn far larger
 * than it ever would be, to see that it stands in the right place and light.
 */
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
