/** How far a picture is from the truth. Pictures are RGBA bytes, as `readPixels` gives them. */
import { mean } from 'd3-array';

/** The reference has this many samples along a pixel's side. */
const SAMPLES = 4;

export function readPicture(renderer) {
  const gl = renderer.getContext();
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const bytes = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return { bytes, width, height };
}

/** What `draw` draws with 16 samples a pixel. */
export function referencePicture(renderer, draw) {
  renderer.setPixelRatio(SAMPLES);
  draw();
  const picture = readPicture(renderer);
  renderer.setPixelRatio(1);
  return picture;
}

function blockMeans({ bytes, width, height }, side) {
  const columns = Math.floor(width / side);
  const means = new Float64Array(3 * columns * Math.floor(height / side));
  for (let y = 0; y < height - (height % side); y++) {
    for (let x = 0; x < columns * side; x++) {
      const to = 3 * (Math.floor(y / side) * columns + Math.floor(x / side));
      for (let k = 0; k < 3; k++) means[to + k] += bytes[4 * (y * width + x) + k] / side ** 2;
    }
  }
  return means;
}

/** The root mean square difference, pixel by pixel, out of 255. */
export function pictureError(picture, reference) {
  const truth = blockMeans(reference, SAMPLES);
  return Math.sqrt(mean(blockMeans(picture, 1), (each, k) => (each - truth[k]) ** 2));
}
