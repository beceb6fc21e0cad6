import { DrawList, InstanceBuffer, Material, Mesh } from '../../web/index.js';
import { MapInset, saturatedMaterial } from '../shell/map-inset.js';

/** @import { Renderer } from '../../web/index.js' */
/** @import { Stage } from '../shell/stage.js' */

/** A map so small has no room for all the trees that are culled, so it shows a sample. */
const [TREES_IN_SAMPLE, SPARSEST_SAMPLE] = [2500, 8];
const KEY = { Near: '#fff', Middle: '#ff0', Far: '#0ff', Culled: '#476' };
const CULLED = new Material({ color: [4 / 15, 7 / 15, 6 / 15, 1], lit: false });
const LEVELS = [KEY.Near, KEY.Middle, KEY.Far].map(saturatedMaterial);

/** A map of the trees around the camera, from a list of its own, with the camera's list on top. */
export class OverheadInset {
  #stage;
  #sample = new InstanceBuffer();
  #list;
  #dot = new Mesh({ positions: [0, 0, 0.7, 0.6, 0, -0.35, -0.6, 0, -0.35] });
  #map;

  /**
   * @param {Stage} stage
   * @param {InstanceBuffer} trees
   */
  constructor(stage, trees) {
    this.#stage = stage;
    const every = Math.min(Math.ceil(trees.count / TREES_IN_SAMPLE), SPARSEST_SAMPLE);
    for (let i = 0; i < trees.count; i += every) {
      const { x, y, z } = trees.getInstance(i);
      this.#sample.addInstance(x, y, z, 10, 1, 10);
    }
    this.#list = new DrawList(this.#sample, this.#dot.bounds, { output: 'indices', sort: 'any' });
    this.#map = new MapInset(stage, KEY);
  }

  /**
   * @param {Renderer} renderer
   * @param {DrawList} kept the camera's list
   * @param {number} range how far ahead of the camera there are trees to show
   */
  draw(renderer, kept, range) {
    const { gl } = this.#stage;
    const overhead = this.#map.viewAhead(range);
    this.#list.update(overhead);
    this.#map.draw(() => {
      renderer.setCamera(overhead);
      renderer.drawMeshInstanced(this.#dot, this.#list, CULLED);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      LEVELS.forEach((material, k) =>
        renderer.drawMeshInstanced(this.#dot, kept.level(k), material),
      );
    });
  }

  dispose() {
    for (const each of [this.#list, this.#sample, this.#dot, this.#map]) each.dispose();
  }
}
