/** Pictures of a model against the sky, as numbers. */
import { Color } from 'three';
import { inSlices } from './pauses.js';

/** @import { Pause } from './pauses.js' */

export const SKY = 'lightsteelblue';

/**
 * Averages sRGB bytes as a GPU does a pixel's samples. The result is the square root of RGB, which is about
 * even to the eye.
 * @param {Uint8Array} bytes
 * @param {number} width of the result
 * @param {number} samples along a pixel's side
 * @param {Pause} pause
 */
export async function averaged(bytes, width, samples, pause) {
  const color = new Color();
  const linear = new Float32Array(256).map(
    (_, k) => color.setScalar(k / 255).convertSRGBToLinear().r,
  );
  const picture = new Float32Array((3 * bytes.length) / 4 / samples ** 2);
  await inSlices(picture.length, pause, (start, end) => {
    for (let at = start; at < end; at++) {
      const pixel = Math.floor(at / 3);
      const first =
        4 * samples * (pixel + Math.floor(pixel / width) * width * (samples - 1)) + (at % 3);
      let sum = 0;
      for (let y = 0; y < samples; y++)
        for (let x = 0; x < samples; x++)
          sum += linear[bytes[first + 4 * (y * width * samples + x)]];
      picture[at] = Math.sqrt(sum) / samples;
    }
  });
  return picture;
}

/**
 * The root of the summed squares of a picture's departure from the truth, and of its contrast with the sky; and
 * that contrast summed.
 * @param {Float32Array} picture
 * @param {Float32Array} truth
 */
export function measure(picture, truth) {
  const sky = new Color(SKY).toArray().map(Math.sqrt);
  let [error, contrast, weight] = [0, 0, 0];
  for (let at = 0; at < truth.length; at++) {
    // The sky itself has been rounded to a byte.
    const fromSky = Math.max(0, Math.abs(picture[at] - sky[at % 3]) - 1 / 255);
    error += (picture[at] - truth[at]) ** 2;
    contrast += fromSky ** 2;
    weight += fromSky;
  }
  return { error: Math.sqrt(error), contrast: Math.sqrt(contrast), weight };
}
