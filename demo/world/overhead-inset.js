import { DrawList, Material, Mesh } from '../../web/index.js';
import { MapInset } from '../shell/map-inset.js';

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
  #map;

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
    this.#map = new MapInset(stage, {
      Near: '#fff',
      Middle: '#ffd24a',
      Far: '#2bf',
      Culled: '#365',
    });
  }

  /**
   * @param {Renderer} renderer
   * @param {DrawList} kept the camera's list
   * @param {number} range how far the camera sees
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
    this.#list.dispose();
    this.#dot.dispose();
    this.#map.dispose();
  }
}
