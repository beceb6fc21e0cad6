import { mean, median } from 'd3-array';
import { Vector3 } from 'three';

/** @import { PerspectiveCamera, WebGLRenderer } from 'three' */
/** @import { Racer } from './course.js' */

/** @typedef {{triangles: number, cpu: number, frame: number}} Figures times are in milliseconds */
/** @typedef {Figures & {name: string, does: string}} Result */

const [WARM_UP, FRAMES] = [2, 6];
/** In milliseconds. A racer whose frames are slow gets fewer, so that the race ends. */
const LONGEST_RUN = 500;
/** In radians, for each frame. It is never the same view twice in a row, so every frame culls afresh. */
const TURN = 0.01;
const UP = new Vector3(0, 1, 0);

/** @param {AbortSignal} signal */
export async function nextFrame(signal) {
  await new Promise(requestAnimationFrame);
  signal.throwIfAborted();
}

/**
 * @param {WebGLRenderer} renderer
 * @param {Racer} racer
 * @param {PerspectiveCamera} camera
 * @param {number} step
 * @returns {Figures}
 */
function timeFrame(renderer, { object, move }, camera, step) {
  const gl = renderer.getContext();
  const waitForGpu = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  waitForGpu();
  const start = performance.now();
  move?.(step / 10);
  renderer.render(object, camera);
  const sent = performance.now();
  waitForGpu();
  const frame = performance.now() - start;
  if (gl.isContextLost()) throw new Error('The browser took the graphics context away.');
  return { triangles: renderer.info.render.triangles, cpu: sent - start, frame };
}

/** @type {(samples: Figures[], average: typeof mean | typeof median) => Figures} */
function summarise(samples, average) {
  const of = (/** @type {keyof Figures} */ name) =>
    average(samples.map((each) => each[name])) ?? NaN;
  return { triangles: Math.round(of('triangles')), cpu: of('cpu'), frame: of('frame') };
}

/**
 * The mean of some frames, since browsers round their clocks to as much as a millisecond.
 * @param {WebGLRenderer} renderer
 * @param {Racer} racer
 * @param {{camera: PerspectiveCamera, round: number, signal: AbortSignal}} turn
 */
async function timeRound(renderer, racer, { camera, round, signal }) {
  const turning = camera.clone();
  /** @type {(from: number, to: number) => Promise<Figures[]>} */
  const run = async (from, to) => {
    const frames = [];
    let spent = 0;
    for (let step = from; step < to && spent < LONGEST_RUN; step++) {
      await nextFrame(signal);
      turning.copy(camera).rotateOnWorldAxis(UP, TURN * (step + round));
      frames.push(timeFrame(renderer, racer, turning, step));
      spent += frames[frames.length - 1].frame;
    }
    return frames;
  };
  await run(-WARM_UP, 0);
  return summarise(await run(0, FRAMES), mean);
}

/**
 * The racers take turns, and the median of each one's rounds counts.
 * @param {WebGLRenderer} renderer
 * @param {Racer[]} racers
 * @param {{camera: PerspectiveCamera, rounds: number, signal: AbortSignal, report(text: string): void}} options
 * @returns {Promise<Result[]>}
 */
export async function race(renderer, racers, { camera, rounds, signal, report }) {
  const samples = racers.map(() => /** @type {Figures[]} */ ([]));
  for (let round = 0; round < rounds; round++) {
    for (const [k, racer] of racers.entries()) {
      report(`Round ${round + 1} of ${rounds}: ${racer.name}`);
      samples[k].push(await timeRound(renderer, racer, { camera, round, signal }));
    }
  }
  return racers.map(({ name, does }, k) => ({ name, does, ...summarise(samples[k], median) }));
}
