import { mean, quantile } from 'd3-array';

/** @import { Texture } from 'three' */

/** @type {(image: CanvasImageSource, width: number, height: number) => ImageData} */
function shrink(image, width, height) {
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })
  );
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** @type {(picture: ImageData, channel: number) => Uint8ClampedArray} */
const channelOf = ({ data }, channel) => data.filter((_, at) => at % 4 === channel);

/**
 * The GPU's own mipmaps average thin leaves to below the alpha test, and so a tree goes bald as it
 * recedes. In these, the same share of the texels passes at every size.
 * @type {(map: Texture<any>, alphaTest: number) => void}
 */
export function keepLeavesInMipmaps(map, alphaTest) {
  const { image } = map;
  const sample = shrink(image, 256, 256);
  const isLeaf = Array.from(channelOf(sample, 3), (alpha) => alpha > 255 * alphaTest);
  const coverage = mean(isLeaf, Number) ?? 0;
  const green = [0, 1, 2].map((k) => mean(channelOf(sample, k).filter((_, at) => isLeaf[at])) ?? 0);

  const mipmaps = [image];
  for (let { width, height } = image; width > 1 || height > 1;) {
    [width, height] = [Math.max(width >> 1, 1), Math.max(height >> 1, 1)];
    const picture = shrink(image, width, height);
    const gain =
      width > 128 ? 1 : (260 * alphaTest) / (quantile(channelOf(picture, 3), 1 - coverage) || 255);
    for (let at = 0; at < picture.data.length; at += 4) {
      // A canvas makes clear texels black, which would darken the edges.
      if (!picture.data[at + 3]) picture.data.set(green, at);
      picture.data[at + 3] *= Math.max(gain, 1);
    }
    mipmaps.push(picture);
  }
  Object.assign(map, { mipmaps, generateMipmaps: false, needsUpdate: true });
}
