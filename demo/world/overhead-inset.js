import { mat4, vec3 } from 'gl-matrix';
import { DrawList, Material, Mesh } from '../../web/index.js';

/** @import { InstanceBuffer, Renderer } from '../../web/index.js' */
/** @import { Stage } from '../shell/stage.js' */

/** Only some trees stay on this layer: a map so small has no room for all. */
const MAP_LAYER = 2;
const TREES_ON_MAP = 2500;
const CULLED = new Material({ color: [0.7, 0.75, 1.2, 1], lit: false });
/** Far above 1, to outweigh the trees' own colours. */
const LEVELS = [
  [9, 9, 9, 1],
  [9, 1.7, 0.9, 1],
  [0.5, 1.8, 5, 1],
].map((color) => new Material({ color, lit: false }));

/** A map of the trees around the camera, from a list of its own, with the camera's list on top. */
export class OverheadInset {
  #stage;
  #list;
  #dot = new Mesh({ positions: [0, 0, 0.7, 0.6, 0, -0.35, -0.6, 0, -0.35] });
  #frame = Object.assign(document.createElement('div'), {
    id: 'inset',
    textContent: 'Kept, by level',
  });

  /**
   * @param {Stage} stage
   * @param {InstanceBuffer} trees
   */
  constructor(stage, trees) {
    this.#stage = stage;
    const every = Math.min(Math.ceil(trees.count / TREES_ON_MAP), 8);
    for (let i = 0; i < trees.count; i++) if (i % every) trees.setLayers(i, 255 - MAP_LAYER);
    this.#list = new DrawList(trees, this.#dot.bounds, {
      output: 'indices',
      sort: 'any',
      layerMask: MAP_LAYER,
    });
    document.body.append(this.#frame);
  }

  /**
   * @param {Renderer} renderer
   * @param {DrawList} kept the camera's list
   * @param {number} range how far the camera sees
   */
  draw(renderer, kept, range) {
    const { gl, canvas, camera } = this.#stage;
    const [x, , z] = camera.eye;
    const { target } = camera.controls;
    const ahead = vec3.normalize(vec3.create(), [target.x - x, 0, target.z - z]);
    const view = mat4.lookAt(mat4.create(), [x, 200, z], [x, 0, z], ahead);
    const half = range * 0.7;
    const overhead = mat4.ortho(mat4.create(), -half, half, -half / 4, half * 1.75, 1, 300);
    mat4.multiply(overhead, overhead, view);
    this.#list.update(overhead);

    const { left, bottom, width } = this.#frame.getBoundingClientRect();
    const [boxX, boxY, size] = [left, canvas.clientHeight - bottom, width].map((length) =>
      Math.round((length * canvas.width) / canvas.clientWidth),
    );
    gl.viewport(boxX, boxY, size, size);
    gl.scissor(boxX, boxY, size, size);
    gl.enable(gl.SCISSOR_TEST);
    gl.clearColor(0.05, 0.08, 0.12, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    renderer.setCamera(overhead);
    renderer.drawMeshInstanced(this.#dot, this.#list, CULLED);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    LEVELS.forEach((material, k) => renderer.drawMeshInstanced(this.#dot, kept.level(k), material));
    gl.disable(gl.SCISSOR_TEST);
  }

  dispose() {
    this.#list.dispose();
    this.#dot.dispose();
    this.#frame.remove();
  }
}
