/** A wood without end, of real trees. `Scatter` plants it, and `buildLevels` has made their levels and impostors. */
import { MathUtils, Vector3 } from 'three';
import { memoryUsage } from '../../web/index.js';
import { loadLevels } from '../../web/three-levels.js';
import { InstanceBufferModel } from '../../web/three.js';
import { nameOfGpu, showCaption, showNotice } from '../shell/panels.js';
import { askedCount } from '../shell/parse-count.js';
import { Slider } from '../shell/slider.js';
import { ThreeView } from '../shell/three-view.js';
import { WalkControls } from '../shell/walk-controls.js';
import { LevelColors } from '../world/forest/level-colors.js';
import oakLevels from '../world/forest/levels/oak.levels';
import pineLevels from '../world/forest/levels/pine.levels';
import { trianglesOf } from '../world/forest/meshes.js';
import { OwnModel } from '../world/forest/own-model.js';
import { Scenery } from '../world/forest/scenery.js';
import { AREA_PER_TREE, growTrees } from '../world/forest/trees.js';
import { altitudeOf, moveVisitor } from '../world/forest/visitor.js';
import { SWAY, Wind } from '../world/forest/wind.js';
import { groundAt, OAK, PINE, Wood } from '../world/forest/wood.js';
import { Woodcutter } from '../world/forest/woodcutter.js';

/** @import { FilePicker } from '../shell/file-picker.js' */
/** @import { Scene, Stage } from '../shell/stage.js' */

const START = { eye: [150, groundAt(150, -90) + 42, -90], gaze: [-6, -2.2, -8] };
/** In metres. The longest view holds about a million trees. */
const [SHORTEST_VIEW, USUAL_VIEW, LONGEST_VIEW] = [100, 1400, 8000];
/** The triangles are for all trees around a point, of which the camera sees a part. Far more would hang the tab. */
const ON_GPU = { mostTriangles: 24e6, pixelError: 2, growing: 2 };
/** In software a frame takes seconds, so the wood grows all at once. */
const IN_SOFTWARE = { mostTriangles: 3e6, pixelError: 4, growing: Infinity };
/** Added to a tree's kind, for the same tree with no levels. */
const IN_FULL = 2;

const HOW_TO =
  'Move with WASD or the buttons, drag to look, and click a tree to fell it. Drop in a .glb to plant that: it stays in this browser.';
const KEYS =
  'W, A, S and D move, Space climbs in flight, the arrows look around, and Home goes back to the start.';
const WITHOUT_GPU = 'Drawn without a GPU, it starts paused and coarser.';

/** @param {number} trees */
const radiusOf = (trees) => Math.sqrt((trees * AREA_PER_TREE) / Math.PI);

/** @param {Stage} stage */
export async function loadForest(stage) {
  // Where the library cannot start, this says why, and before the wait.
  memoryUsage();
  showCaption('Growing two trees, and loading their levels…');
  const view = new ThreeView(stage, { range: USUAL_VIEW, shadowRange: 170 });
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
 * @param {FilePicker} files
 * @returns {Scene}
 */
export function createForest(stage, { view, wind, trees }, files) {
  const { canvas, camera, gui } = stage;
  const eye = camera.lens.position;
  // A stream of slow frames would leave the page unable to answer.
  const inSoftware = /swiftshader|llvmpipe|software|basic render/i.test(nameOfGpu(stage.gl));
  if (inSoftware) stage.pause();
  const { mostTriangles, pixelError, growing } = inSoftware ? IN_SOFTWARE : ON_GPU;
  const range = Math.round(
    MathUtils.clamp(radiusOf(askedCount()) || USUAL_VIEW, SHORTEST_VIEW, LONGEST_VIEW),
  );
  const settings = { range, flies: true, levels: true, colored: false, pixelError };

  const [wood, scenery, controls] = [new Wood(range), new Scenery(), new WalkControls(stage)];
  const woodcutter = new Woodcutter(wood.trees);
  const forest = new InstanceBufferModel(wood.trees, [], { margin: SWAY, sort: 'front-to-back' });
  forest.castShadow = forest.receiveShadow = true;
  view.scene.add(scenery, forest, ...wood.meshes);
  /** @type {OwnModel | undefined} it takes the place of both trees */
  let own;
  /** @type {LevelColors | undefined} */
  let colors;
  /** How many trees can be afforded in full detail, and how many in their coarsest level. */
  let [mostInFull, mostInAll] = [0, 0];
  /** @type {number[]} the ids of the trees that are in full detail for comparison */
  let inFull = [];
  let loading = new AbortController();
  // Otherwise three.js would later try to delete the buffers of the lost context.
  const releaseGround = () => scenery.releaseGround();
  canvas.addEventListener('webglcontextlost', releaseGround);

  const target = START.eye.map((value, k) => value + START.gaze[k]);
  camera.place({ eye: START.eye, target, far: range, maxDistance: 20, firstPerson: true });
  gui.add(settings, 'flies').name('Fly');
  new Slider(gui, settings, 'range', {
    label: 'View distance',
    least: SHORTEST_VIEW,
    most: LONGEST_VIEW,
  }).onFinishChange(followRange);
  gui.add(settings, 'levels').name('Levels').onChange(chooseModels);
  gui.add(settings, 'colored').name('Colour the levels').onChange(chooseModels);
  new Slider(gui, settings, 'pixelError', { label: 'Error in pixels', least: 1, most: 16 });
  gui.add(view.sun, 'castShadow').name('Shadows');
  const actions = {
    choose: () => files.choose(),
    download: () => own?.download(),
    forget: () => [setOwn(), OwnModel.forget()],
  };
  gui.add(actions, 'choose').name('Plant your own .glb…');
  const ownButtons = [
    gui.add(actions, 'download').name('Download its levels').hide(),
    gui.add(actions, 'forget').name('Back to pines and oaks').hide(),
  ];
  view.setRange(range);
  chooseModels();

  function followRange() {
    if (camera.lens.far === settings.range) return;
    view.setRange((camera.lens.far = settings.range));
    wood.setRadius(settings.range);
    showCaption(caption());
  }

  function shownModels() {
    return own ? [own.built] : trees;
  }

  function chooseModels() {
    const models = shownModels();
    colors?.dispose();
    colors = settings.colored ? new LevelColors(models) : undefined;
    for (const kind of [PINE, OAK]) {
      const model = models[kind] ?? models[0];
      forest.setModel(kind, model);
      forest.setModel(
        kind + IN_FULL,
        settings.levels ? null : { ...model, levels: [model.levels[0]], errors: [0] },
      );
    }
    [mostInFull, mostInAll] = [0, -1].map((level) =>
      Math.ceil(
        mostTriangles /
          Math.max(...models.map(({ levels }) => trianglesOf(levels.slice(level)[0]))),
      ),
    );
    showCaption(caption());
  }

  function caption() {
    const hasImpostors = shownModels().every(({ levels }) => levels.at(-1)?.name === 'impostor');
    const reach = Math.round(radiusOf(mostInAll));
    const detail = !settings.levels
      ? `The ${mostInFull.toLocaleString('en')} trees just ahead are now in full detail. Switch back and forth to compare them; more would hang this tab.`
      : hasImpostors
        ? 'The wood has no end, and its far trees are impostors of two triangles.'
        : `This model gets no impostor${reach < settings.range ? `, so only those within ${reach} m are drawn` : ''}.`;
    return [detail, HOW_TO, inSoftware ? WITHOUT_GPU : ''].join(' ').trim();
  }

  /** With levels off, gives the trees just ahead the kinds that have none. */
  function chooseTreesInFull(/** @type {Vector3} */ ahead) {
    const { trees } = wood;
    const wanted = settings.levels ? [] : trees.nearest(ahead, { count: mostInFull });
    for (const index of inFull.map((id) => trees.indexOf(id)))
      if (index >= 0) trees.setKind(index, trees.getKind(index) - IN_FULL);
    for (const index of wanted) trees.setKind(index, trees.getKind(index) + IN_FULL);
    inFull = Array.from(wanted, (index) => trees.idAt(index));
  }

  /** @param {number} distance */
  function groundAhead(distance) {
    const point = camera.controls.target.clone().sub(eye).setY(0).setLength(distance).add(eye);
    return point.setY(groundAt(point.x, point.z));
  }

  /** @param {OwnModel} [model] */
  function setOwn(model) {
    const old = own;
    own = model;
    chooseModels();
    old?.dispose();
    for (const button of ownButtons) button.show(Boolean(own));
    stage.redraw();
  }

  /** @type {(name: string, doing: string, load: (signal: AbortSignal) => Promise<OwnModel>) => Promise<void>} */
  async function plant(name, doing, load) {
    loading.abort();
    const { signal } = (loading = new AbortController());
    showNotice(`${doing} the levels of ${name}…`);
    try {
      const model = await load(signal);
      if (!signal.aborted) await model.remember();
      if (signal.aborted) return model.dispose();
      setOwn(model);
      showNotice('');
    } catch (error) {
      if (!signal.aborted)
        showNotice(`${name} could not be planted. ${/** @type {Error} */ (error).message}`);
    }
  }
  files.deliverTo((file) =>
    plant(file.name, 'Building', (signal) => OwnModel.build(file, view.renderer, signal)),
  );

  return {
    caption: caption(),
    keys: KEYS,
    advance(seconds) {
      wind.time.value += seconds;
      // Behind the introduction, the camera drifts by itself.
      if (controls.isShown) return;
      const drift = new Vector3().subVectors(groundAhead(12 * seconds), eye);
      drift.y += MathUtils.damp(altitudeOf(eye), 42, 1, seconds);
      for (const point of [eye, camera.controls.target]) point.add(drift);
    },
    step(seconds) {
      const intent = controls.read(seconds);
      const isFalling = moveVisitor(camera, intent, {
        seconds,
        flies: settings.flies,
        trees: wood.trees,
      });
      camera.lens.near = MathUtils.clamp(altitudeOf(eye) / 20, 0.2, 5);
      const isGrown = wood.growAround(eye, growing);
      return woodcutter.advance(seconds) || isFalling || intent.isHeld || !isGrown;
    },
    tap(ray) {
      const [tree, ground] = [forest, scenery.ground].map((object) => view.pick(object, ray));
      if (tree && tree.distance < (ground?.distance ?? Infinity))
        woodcutter.fell(/** @type {number} */ (tree.instanceId), ray.direction);
    },
    draw() {
      const altitude = altitudeOf(eye);
      chooseTreesInFull(groundAhead(altitude + 0.9 * radiusOf(mostInFull)));
      forest.maxDistance = Math.min(Math.hypot(radiusOf(mostInAll), altitude), camera.lens.far);
      // In CSS pixels, so that a dense screen does not ask for more triangles.
      forest.pixelError = (settings.pixelError * canvas.height) / canvas.clientHeight;
      scenery.follow(camera.lens);
      view.shadowCenter = groundAhead(90 + altitude);
      return view.render(forest.count, { Altitude: `${Math.round(altitude)} m` });
    },
    save() {
      woodcutter.advance(Infinity);
      return { felled: [...wood.scatter.serialize()], own: own?.file.name };
    },
    load({ felled, own: name }) {
      wood.scatter.restore(Uint8Array.from(felled));
      const lost = () =>
        Promise.reject(new Error('This browser did not keep it. Drop it in again.'));
      if (name && !files.hasDelivered)
        plant(name, 'Loading', () => OwnModel.recall(view.renderer).catch(lost));
    },
    dispose() {
      loading.abort();
      canvas.removeEventListener('webglcontextlost', releaseGround);
      for (const each of [forest, wood, controls, colors, own, ...trees, view]) each?.dispose();
    },
  };
}
