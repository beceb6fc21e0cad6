import { median } from 'd3-array';
import { PerspectiveCamera } from 'three';

/** @import { WebGLRenderer } from 'three' */
/** @import { Racer } from './racers.js' */

/** @typedef {{name: string, drawn: number, cpu: number, frame: number}} Result in milliseconds */

const [ROUNDS, WARM_UP, FRAMES] = [5, 2, 6];
const TRIANGLES_OF_CUBE = 12;

export const nextFrame = () => new Promise(requestAnimationFrame);

/**
 * The mean of some frames, since browsers round their clocks to as much as a millisecond.
 * @param {WebGLRenderer} renderer
 * @param {Racer} racer
 * @param {PerspectiveCamera} camera
 */
async function timeRound(renderer, { object }, camera) {
  const gl = renderer.getContext();
  const waitForGpu = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  let [cpu, frame] = [0, 0];
  for (let k = -WARM_UP; k < FRAMES; k++) {
    await nextFrame();
    camera.rotation.y += 0.01;
    waitForGpu();
    const start = performance.now();
    renderer.render(object, camera);
    const sent = performance.now();
    waitForGpu();
    if (gl.isContextLost()) throw new Error('The browser took the graphics context away.');
    if (k < 0) continue;
    cpu += (sent - start) / FRAMES;
    frame += (performance.now() - start) / FRAMES;
  }
  return { cpu, frame, drawn: renderer.info.render.triangles / TRIANGLES_OF_CUBE };
}

/**
 * @param {WebGLRenderer} renderer
 * @param {Racer[]} racers
 * @param {number} far
 * @param {(text: string) => void} report
 * @returns {Promise<Result[]>}
 */
export async function race(renderer, racers, far, report) {
  const { width, height } = renderer.domElement;
  const rounds = racers.map(() => /** @type {Omit<Result, 'name'>[]} */ ([]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [k, racer] of racers.entries()) {
      report(`Round ${round + 1} of ${ROUNDS}: ${racer.name}`);
      rounds[k].push(
        await timeRound(
          renderer,
          racer,
          new PerspectiveCamera(60, width / height, 0.1, far).rotateY(round / 10),
        ),
      );
      // Boxes and spheres differ a little at the edges of the view.
      if (racer.culls && Math.abs(rounds[k][round].drawn / rounds[0][round].drawn - 1) > 0.02)
        throw new Error(`${racer.name} drew other cubes than we did.`);
    }
  }
  return racers.map(({ name }, k) => {
    const [drawn, cpu, frame] = /** @type {const} */ (['drawn', 'cpu', 'frame']).map(
      (figure) => median(rounds[k], (each) => each[figure]) ?? NaN,
    );
    return { name, drawn, cpu, frame };
  });
}
