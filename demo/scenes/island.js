/** Culling, levels of detail, sorting and picking: a DrawList over an InstanceBuffer. */
import { PlaneGeometry } from 'three';
import { DrawList, InstanceBuffer, Material, Renderer } from '../../web/index.js';
import { addCountControl, Slider } from '../shell/slider.js';
import { formatTimeSince } from '../shell/panels.js';
import { Atmosphere, DAYLIGHT } from '../world/atmosphere.js';
import { plantFirs } from '../world/firs.js';
import { Island } from '../world/island.js';
import { meshFromGeometry } from '../world/mesh-from-geometry.js';
import { OverheadInset } from '../world/overhead-inset.js';
import { pickTree } from '../world/tree-picker.js';
import { createTreeShapes, LEVEL_DISTANCES, TREE_BOUNDS } from '../world/tree-shapes.js';
import { Woodcutter } from '../world/woodcutter.js';

/** @import { Scene, Stage } from '../shell/stage.js' */

const START = { eye: [16, 66, 150], target: [0, 24, 20], far: 3100 };
const FOLIAGE = new Material();
const GLASS = new Material({ color: [1.15, 1.15, 1.3, 0.42], transparent: true });
const BARK = new Material({ color: [0.9, 0.5, 0.55, 1] });
const MEADOW = new Material({ color: [0.42, 0.53, 0.26, 1] });
const WATER = new Material({ color: [0.22, 0.53, 0.66, 1], lit: false });

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
export function createIsland(stage) {
  const { camera, gui } = stage;
  const settings = { range: 460, translucent: false };
  const renderer = new Renderer(stage.gl);
  renderer.setLight(DAYLIGHT);
  const atmosphere = new Atmosphere(stage);

  const shapes = createTreeShapes();
  const trunk = meshFromGeometry(shapes.trunk);
  const crowns = shapes.crowns.map(meshFromGeometry);
  const sea = meshFromGeometry(new PlaneGeometry(1e4, 1e4, 8, 8).rotateX(-Math.PI / 2));
  const once = new InstanceBuffer();
  once.addInstance(0, 0, 0);

  const count = addCountControl(gui, { label: 'Trees', usual: 8000, most: 1_000_000 });
  let forest = growForest();

  count.onFinishChange(() => {
    forest.dispose();
    forest = growForest(forest.island);
  });
  new Slider(gui, settings, 'range', { label: 'View distance', least: 300, most: 3000 });
  gui.add(settings, 'translucent').name('Translucent');

  /** @param {Island} [before] */
  function growForest(before) {
    const island = new Island(count.getValue());
    const trees = plantFirs(island);
    const ground = meshFromGeometry(island.createGround());
    const inset = new OverheadInset(stage, trees);
    island.takeOff(camera, START, before);
    // The trees go to the GPU once, and each frame sends only the indices of those in view.
    const list = new DrawList(trees, TREE_BOUNDS, { output: 'indices', lod: LEVEL_DISTANCES });
    const dispose = () => [list, inset, ground, trees].forEach((each) => each.dispose());
    return { island, trees, list, ground, inset, woodcutter: new Woodcutter(trees), dispose };
  }

  function drawWorld() {
    renderer.setCamera(camera.viewProjection);
    renderer.drawMeshInstanced(forest.ground, once, MEADOW);
    renderer.drawMeshInstanced(sea, once, WATER);
    renderer.drawMeshInstanced(trunk, forest.list.level(0), BARK);
    if (settings.translucent) {
      drawCrowns([2, 1, 0], GLASS);
      atmosphere.addDepth(() => drawCrowns([0, 1, 2], FOLIAGE));
    } else {
      drawCrowns([0, 1, 2], FOLIAGE);
    }
  }

  /**
   * @param {number[]} levels blending needs the farthest first; otherwise the nearest first is cheaper
   * @param {Material} material
   */
  function drawCrowns(levels, material) {
    for (const k of levels) renderer.drawMeshInstanced(crowns[k], forest.list.level(k), material);
  }

  return {
    caption:
      'Only the trees in view are drawn, the far ones more simply, as the map shows. Drag to orbit; click or tap a tree to fell it.',
    advance: (seconds) => forest.island.fly(camera, seconds),
    tap: (ray) => forest.woodcutter.fell(pickTree(forest, ray, settings.range)),
    draw(hover) {
      if (forest.woodcutter.update()) stage.redraw();
      forest.woodcutter.highlight(hover ? pickTree(forest, hover, settings.range) : undefined);

      const { list } = forest;
      list.maxDistance = settings.range;
      list.sort = settings.translucent ? 'back-to-front' : 'any';
      const start = performance.now();
      list.update(camera.viewProjection, camera.eye);
      const more = { Culling: formatTimeSince(start), Kept: list.count };

      renderer.resetStats();
      atmosphere.draw(settings.range, drawWorld);
      const shore = forest.island.farthestShoreFrom(camera.lens.position);
      forest.inset.draw(renderer, list, Math.min(settings.range, shore));
      const { drawCalls, uploadedBytes } = renderer.stats;
      // The sky is one more call.
      return { instances: forest.trees.count, drawCalls: drawCalls + 1, uploadedBytes, more };
    },
    save: () => ({ planted: forest.island.treeCount, felled: forest.woodcutter.finish() }),
    load({ planted, felled }) {
      if (planted === forest.island.treeCount) forest.woodcutter.remove(felled);
    },
    dispose() {
      for (const each of [renderer, atmosphere, forest, once, sea, trunk, ...crowns])
        each.dispose();
    },
  };
}
