/** Shows the occluders' depth image: the nearer, the lighter. */
export class DepthInset {
  #canvas = document.createElement('canvas');
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext('2d'));
  #pixels;

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    Object.assign(this.#canvas, { id: 'depths', width, height, ariaLabel: 'The depth image' });
    this.#pixels = new ImageData(width, height);
    document.getElementById('insets')?.append(this.#canvas);
  }

  /**
   * @param {Float32Array | undefined} depths
   * @param {{near: number, far: number}} lens
   */
  show(depths, { near, far }) {
    const { data, width, height } = this.#pixels;
    this.#canvas.hidden = !depths;
    depths?.forEach((depth, i) => {
      const distance = (near * far) / (far - depth * (far - near));
      const at = 4 * ((height - 1 - Math.floor(i / width)) * width + (i % width));
      data[at] = data[at + 1] = data[at + 2] = 255 * (1 - Math.sqrt(distance / far)) ** 2;
      data[at + 3] = 255;
    });
    this.#context.putImageData(this.#pixels, 0, 0);
  }

  dispose() {
    this.#canvas.remove();
  }
}
