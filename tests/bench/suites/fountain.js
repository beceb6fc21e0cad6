/** A fountain of sparks: each frame moves them, expires some, emits as many, and uploads. */
import { InstanceBuffer } from '../../../web/index.js';
import { seeded } from '../../support/random.js';
import { makeContext, readBack } from '../context.js';
import { agree, budget, race } from '../measure.js';

export const needsBrowser = true;

const STEP = 1 / 64;
const SPARK = { velocity: { min: [-4, 8, -4], max: [4, 11, 4] }, life: { min: 1, max: 2 } };
const RATES = { velocity: [0, -9.8, 0], position: 'velocity', life: -1 };

function bufferFor(gl, bytes) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.DYNAMIC_DRAW);
  return buffer;
}

function ourFountain(gl, count) {
  const sparks = new InstanceBuffer({ attributes: { velocity: 3, life: 1 }, capacity: count });
  const buffer = bufferFor(gl, 16 * count);
  let seed = 0;
  const frame = () => {
    sparks.integrate(STEP, RATES, { removeAtZero: 'life' });
    sparks.emit(count - sparks.count, SPARK, { seed: seed++ });
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, sparks.pack(['position', 'life']));
  };
  return { frame, buffer, stride: 4, sparks };
}

/** Position, velocity and life. A spark that expires is born again in its place, which is the least work. */
function theirFountain(gl, count) {
  const floats = new Float32Array(7 * count);
  const buffer = bufferFor(gl, floats.byteLength);
  const { next } = seeded(3);
  const shares = Float32Array.from({ length: 2 ** 16 }, next);
  let drawn = 0;
  const frame = () => {
    for (let at = 0, end = floats.length; at < end; at += 7) {
      if ((floats[at + 6] -= STEP) > 0) {
        floats[at] += floats[at + 3] * STEP;
        floats[at + 1] += (floats[at + 4] -= 9.8 * STEP) * STEP;
        floats[at + 2] += floats[at + 5] * STEP;
        continue;
      }
      drawn = (drawn + 4) % shares.length;
      floats[at] = floats[at + 1] = floats[at + 2] = 0;
      floats[at + 3] = 8 * shares[drawn] - 4;
      floats[at + 4] = 3 * shares[drawn + 1] + 8;
      floats[at + 5] = 8 * shares[drawn + 2] - 4;
      floats[at + 6] = shares[drawn + 3] + 1;
    }
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, floats);
  };
  return { frame, buffer, stride: 7 };
}

export function* rows() {
  const { gl, drain } = makeContext();
  for (const count of [200_000, 2_000_000]) {
    const sides = [ourFountain(gl, count), theirFountain(gl, count)];
    const [ourHeight, theirHeight] = sides.map(({ frame, buffer, stride }) => {
      for (let k = 0; k < 200; k++) frame();
      const floats = readBack(gl, buffer, stride * count);
      return floats.reduce((sum, each, at) => (at % stride === 1 ? sum + each : sum), 0) / count;
    });
    agree(Math.abs(ourHeight / theirHeight - 1) < 0.02, 'how high the sparks are');
    const [ours, theirs] = sides.map(({ frame }) => ({ before: drain, run: frame, samples: 20 }));
    const work = `a fountain of ${count.toLocaleString('en')}`;
    const target = count === 200_000 ? 1 : null;
    yield race(`${work}: move, expire, emit and upload`, target, ours, {
      'a hand-written loop': theirs,
    });
    if (target)
      yield budget(
        `${work}: upload for each spark`,
        sides[0].sparks.pack(['position', 'life']).byteLength / count,
        16,
        'B',
      );
    sides[0].sparks.dispose();
    for (const { buffer } of sides) gl.deleteBuffer(buffer);
  }
}
