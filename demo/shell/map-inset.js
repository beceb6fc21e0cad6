import { mat4, vec3 } from 'gl-matrix';
import { createColorKey } from './color-key.js';

/** @import { Stage } from './stage.js' */

/** A corner of the canvas that shows the world from above, with the camera near its bottom edge. */
export class MapInset {
  #stage;
  #frame;
  #drawnAt = '';
  /** When another panel comes, goes or grows, the frame may move away from what was drawn. */
  #layout = new ResizeObserver(() => {
    if (String(this.#box()) !== this.#drawnAt) this.#stage.redraw();
  });

  /**
   * @param {Stage} stage
   * @param {Record<string, string>} key the colour of each thing that it shows, by name
   */
  constructor(stage, key) {
    this.#stage = stage;
    this.#frame = Object.assign(document.createElement('figure'), {
      id: 'inset',
      ariaLabel: 'A map from above',
    });
    const mark = Object.assign(document.createElement('span'), {
      id: 'camera-mark',
      title: 'The camera',
    });
    this.#frame.append(mark, createColorKey(key));
    document.getElementById('insets')?.append(this.#frame);
    for (const panel of document.body.children) this.#layout.observe(panel);
  }

  /**
   * Its matrix.
   * @param {number} range how far the camera sees
   */
  viewAhead(range) {
    const { camera } = this.#stage;
    const [x, , z] = camera.eye;
    const { target } = camera.controls;
    const ahead = vec3.normalize(vec3.create(), [target.x - x, 0, target.z - z]);
    const view = mat4.lookAt(mat4.create(), [x, 400, z], [x, 0, z], ahead);
    const half = range * 0.7;
    const overhead = mat4.ortho(mat4.create(), -half, half, -half / 4, half * 1.75, 1, 500);
    return mat4.multiply(overhead, overhead, view);
  }

  /** The frame's left, bottom and side, in the canvas's pixels. */
  #box() {
    const { canvas } = this.#stage;
    const { left, bottom, width } = this.#frame.getBoundingClientRect();
    return [left, canvas.clientHeight - bottom, width].map((length) =>
      Math.round((length * canvas.width) / canvas.clientWidth),
    );
  }

  /** @param {() => void} drawContents */
  draw(drawContents) {
    const { gl } = this.#stage;
    const [boxX, boxY, size] = this.#box();
    this.#drawnAt = String([boxX, boxY, size]);
    gl.viewport(boxX, boxY, size, size);
    gl.scissor(boxX, boxY, size, size);
    gl.enable(gl.SCISSOR_TEST);
    gl.clearColor(0.05, 0.08, 0.12, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    drawContents();
    gl.disable(gl.SCISSOR_TEST);
  }

  dispose() {
    this.#layout.disconnect();
    this.#frame.remove();
  }
}
