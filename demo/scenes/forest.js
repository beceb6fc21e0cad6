/** Up to a million real trees. `buildLevels` makes their simpler levels and impostors, with no tuning. */
import { MathUtils } from 'three';
import { memoryUsage } from '../../web/index.js';
import { buildLevels, loadLevels } from '../../web/three-levels.js';
import { InstanceBufferModel } from '../../web/three.js';
import { watchForFile } from '../shell/file-drop.js';
import { nameOfGpu, showCaption, showNotice } from '../shell/panels.js';
import { addCountControl, Slider } from '../shell/slider.js';
import { ThreeView } from '../shell/three-view.js';
import { LevelColors } from '../world/forest/level-colors.js';
import { disposeMeshes, trianglesOf } from '../world/forest/meshes.js';
import { plantForest } from '../world/forest/planting.js';
import { readGlb } from '../world/forest/read-glb.js';
import { Scenery } from '../world/forest/scenery.js';
import oakLevels from '../world/forest/levels/oak.levels';
import pineLevels from '../world/forest/levels/pine.levels';
import { AREA_PER_TREE, growTrees } from '../world/forest/trees.js';
import { SWAY, Wind } from '../world/forest/wind.js';
import { Island } from '../world/island.js';

/** @import { BuiltModel } from '../../web/three-levels.js' */
/** @import { Scene, Stage } from '../shell/stage.js' */

const START = { eye: [30, 100, 205], target: [-35, 70, 90] };
/** In metres. One sees further over a larger island. */
const [SHORTEST_VIEW, LONGEST_VIEW] = [1400, 6000];
/** The triangles are for all trees around the camera, which sees about a quarter. Far more would hang the tab. */
const ON_GPU = { mostTriangles: 16e6, pixelError: 2 };
const IN_SOFTWARE = { mostTriangles: 3e6, pixelError: 4 };

const CAPTION =
  'Each tree is as simple as its distance allows, and the far ones are impostors of two triangles. Drop in a .glb to plant that instead: it never leaves this page.';
const WITHOUT_GPU = 'This browser draws without a GPU, so the forest starts paused and coarser.';

/** @param {Stage} stage */
export async function loadForest(stage) {
  // Where the library cannot start, this says why, and before the wait.
  memoryUsage();
  showCaption('Growing two trees, and loading their levels…');
  const view = new ThreeView(stage, { range: SHORTEST_VIEW, shadowRange: 280 });
  const wind = new Wind();
  const trees = [];
  for (const [k, tree] of (await growTrees()).entries()) {
    wind.blowOn(tree);
    trees.push(await loadLevels({ levels: [tree], tint: ['leaves'] }, [pineLevels, oakLevels][k]));
  }
  return { view, wind, trees };
}

/**
 * @param {Stage} stage
 * @param {Awaited<ReturnType<typeof loadForest>>} loaded
 * @returns {Scene}
 */
export function createForest(stage, { view, wind, trees }) {
  const { canvas, camera, gui } = stage;
  // In software a frame takes seconds, and a stream of them would leave the page unable to answer.
  const inSoftware = /swiftshader|llvmpipe|software|basic render/i.test(nameOfGpu(stage.gl));
  if (inSoftware) stage.pause();
  const caption = inSoftware ? `${CAPTION} ${WITHOUT_GPU}` : CAPTION;
  const { mostTriangles, pixelError } = inSoftware ? IN_SOFTWARE : ON_GPU;
  const settings = { levels: true, colored: false, pixelError };
  const scenery = new Scenery();
  view.scene.add(scenery);
  /** @type {BuiltModel | undefined} the visitor's own, which takes the place of both trees */
  let own;
  /** @type {LevelColors | undefined} */
  let colors;
  /** In metres: how far from the camera the trees can be afforded. */
  let reach = Infinity;
  let loading = new AbortController();
  const listening = new AbortController();
  // Otherwise three.js would later try to delete the buffers of the lost context.
  canvas.addEventListener('webglcontextlost', () => scenery.releaseGround(), {
    signal: listening.signal,
  });

  const count = addCountControl(gui, { label: 'Trees', usual: 30_000, most: 1_000_000 });
  let { island, forest } = plant();
  count.onFinishChange(() => {
    clearForest();
    ({ island, forest } = plant(island));
    chooseModels();
  });
  gui.add(settings, 'levels').name('Levels').onChange(chooseModels);
  gui.add(settings, 'colored').name('Colour the levels').onChange(chooseModels);
  new Slider(gui, settings, 'pixelError', { label: 'Error in pixels', least: 1, most: 16 });
  gui.add(view.sun, 'castShadow').name('Shadows');
  const actions = {
    choose: watchForFile('.glb', plantFile, listening.signal),
    forget: () => setOwn(),
  };
  gui.add(actions, 'choose').name('Plant your own .glb…');
  const backButton = gui.add(actions, 'forget').name('Back to pines and oaks').hide();
  chooseModels();

  /** @param {Island} [before] */
  function plant(before) {
    const island = new Island(count.getValue(), AREA_PER_TREE);
    const far = MathUtils.clamp(1.8 * island.radius, SHORTEST_VIEW, LONGEST_VIEW);
    island.takeOff(camera, { ...START, far }, before);
    view.setRange(far);
    scenery.setIsland(island);
    const forest = new InstanceBufferModel(plantForest(island), [], {
      margin: SWAY,
      sort: 'front-to-back',
    });
    forest.castShadow = forest.receiveShadow = true;
    view.scene.add(forest);
    return { island, forest };
  }

  function clearForest() {
    for (const each of [forest.removeFromParent(), forest.instances]) each.dispose();
  }

  function chooseModels() {
    const models = (own ? [own] : trees).map((model) =>
      settings.levels ? model : { ...model, levels: [model.levels[0]], errors: [0] },
    );
    colors?.dispose();
    colors = settings.colored ? new LevelColors(models) : undefined;
    trees.forEach((_, kind) => forest.setModel(kind, models[kind] ?? models[0]));

    const triangles = Math.max(
      ...models.map(({ levels }) => trianglesOf(levels[levels.length - 1])),
    );
    const affordable = Math.floor(mostTriangles / triangles);
    reach =
      affordable < island.treeCount ? Math.sqrt((affordable * AREA_PER_TREE) / Math.PI) : Infinity;
    showCaption(captionOf(triangles));
  }

  /** @param {number} triangles of the coarsest level */
  function captionOf(triangles) {
    if (reach > camera.lens.far) return caption;
    const cause = settings.levels ? 'This model gets no impostor, so' : 'Without levels,';
    return `${cause} even a far tree has up to ${triangles.toLocaleString('en')} triangles. To keep this tab alive, only those within about ${Math.round(reach)} m are drawn.`;
  }

  /** @param {BuiltModel} [model] */
  function setOwn(model) {
    const old = own;
    own = model;
    chooseModels();
    old?.dispose();
    if (old) disposeMeshes(old.levels[0]);
    backButton.show(Boolean(own));
    stage.redraw();
  }

  /** @param {File} file */
  async function plantFile(file) {
    loading.abort();
    const { signal } = (loading = new AbortController());
    showNotice(`Building the levels of ${file.name}…`);
    try {
      const model = { levels: [await readGlb(file)], tint: [] };
      setOwn(await buildLevels(model, { renderer: view.renderer, signal }));
      showNotice('');
    } catch (error) {
      if (!signal.aborted)
        showNotice(`${file.name} could not be planted. ${/** @type {Error} */ (error).message}`);
    }
  }

  return {
    caption,
    advance(seconds) {
      wind.time.value += seconds;
      island.fly(camera, seconds);
    },
    draw() {
      const { position, far } = camera.lens;
      const altitude = position.y - island.surfaceAt(position.x, position.z);
      forest.maxDistance = Math.min(Math.hypot(reach, altitude), far);
      // In CSS pixels, so that a dense screen does not ask for more triangles.
      forest.pixelError = (settings.pixelError * canvas.height) / canvas.clientHeight;
      scenery.follow(camera.lens);
      return view.render(forest.count);
    },
    dispose() {
      for (const each of [loading, listening]) each.abort();
      clearForest();
      for (const each of [colors, own, ...trees, view]) each?.dispose();
    },
  };
}
