import { mat4, vec3 } from 'gl-matrix';

/** @import { Stage } from './stage.js' */

/** A corner of the canvas that shows the world from above, with the camera near its bottom edge. */
export class MapInset {
  #stage;
  #frame;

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
    const caption = document.createElement('figcaption');
    for (const [name, color] of Object.entries(key)) {
      caption
        .appendChild(Object.assign(document.createElement('span'), { textContent: name }))
        .style.setProperty('--color', color);
    }
    this.#frame.append(mark, caption);
    document.getElementById('insets')?.append(this.#frame);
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
    const view = mat4.lookAt(mat4.create(), [x, 200, z], [x, 0, z], ahead);
    const half = range * 0.7;
    const overhead = mat4.ortho(mat4.create(), -half, half, -half / 4, half * 1.75, 1, 300);
    return mat4.multiply(overhead, overhead, view);
  }

  /** @param {() => void} drawContents */
  draw(drawContents) {
    const { gl, canvas } = this.#stage;
    const { left, bottom, width } = this.#frame.getBoundingClientRect();
    const [boxX, boxY, size] = [left, canvas.clientHeight - bottom, width].map((length) =>
      Math.round((length * canvas.width) / canvas.clientWidth),
    );
    gl.viewport(boxX, boxY, size, size);
    gl.scissor(boxX, boxY, size, size);
    gl.enable(gl.SCISSOR_TEST);
    gl.clearColor(0.05, 0.08, 0.12, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    drawContents();
    gl.disable(gl.SCISSOR_TEST);
  }

  dispose() {
    this.#frame.remove();
  }
}
