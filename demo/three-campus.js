/** A building viewer: thousands of plain meshes become one InstanceBufferModel, and its clones do the effects. */
import * as THREE from 'three';
import { InstanceBufferModel } from '../web/three.js';
import { Outline } from './shell/outline.js';
import { openStage } from './shell/stage.js';
import { ThreeView } from './shell/three-view.js';
import { createCampus, MOST_STOREYS } from './world/campus/campus.js';

/** @import { Scene, Stage } from './shell/stage.js' */

/** An instance's layers say which of the models draw it. */
const [HIDDEN, SOLID, GHOST, PICKED] = [0, 1, 2, 4];
/** Above every roof. */
const ALL_STOREYS = 99;
const HIGHLIGHT = 0xff3d00;

/** @type {(node: THREE.Object3D | null) => string[]} */
const fullNameOf = (node) => (node?.name ? [...fullNameOf(node.parent), node.name] : []);

/** @param {THREE.Object3D | undefined} mesh */
const isInStorey = (mesh) => Boolean(mesh?.parent?.userData.storey);

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
function createViewer(stage) {
  const { camera, gui } = stage;
  const view = new ThreeView(stage, { range: 620, shadowRange: 115 });
  Object.assign(view.sun.shadow, { bias: -0.0002, normalBias: 0.12 });
  const lawn = new THREE.Mesh(
    new THREE.PlaneGeometry(3000, 3000, 16, 16).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: 0x9db36a }),
  );
  lawn.receiveShadow = true;

  const solid = InstanceBufferModel.from(createCampus(), { layerMask: SOLID });
  const { instances } = solid;
  /** @type {(layerMask: number, look: THREE.MeshBasicMaterialParameters) => InstanceBufferModel} */
  const cloneFor = (layerMask, look) => {
    const material = new THREE.MeshBasicMaterial({ ...look, transparent: true, depthWrite: false });
    return Object.assign(solid.clone(), { layerMask, material, castShadow: false });
  };
  const ghost = cloneFor(GHOST, { color: 0xeaf4ff, opacity: 0.12 });
  const highlight = cloneFor(PICKED, { color: HIGHLIGHT, opacity: 0.45, depthTest: false });
  const outline = new Outline(highlight.clone(), camera.lens, HIGHLIGHT);
  view.scene.add(lawn, solid, ghost, highlight);

  const meshAt = (/** @type {number} */ index) =>
    /** @type {THREE.Object3D} */ (solid.sourceAt(index)?.object);
  /** @type {THREE.Object3D | undefined} */
  let picked;
  const settings = { topStorey: ALL_STOREYS, ghosts: false };

  /** @param {THREE.Object3D} mesh */
  function layerOf({ parent }) {
    const storey = parent?.userData.storey;
    if (!storey) return SOLID;
    if (storey > settings.topStorey) return HIDDEN;
    const inFocus = isInStorey(picked) ? parent === picked?.parent : storey === settings.topStorey;
    return settings.ghosts && !inFocus ? GHOST : SOLID;
  }

  function sortIntoLayers() {
    if (picked && layerOf(picked) === HIDDEN) picked = undefined;
    const layers = Uint8Array.from({ length: instances.count }, (_, index) =>
      layerOf(meshAt(index)),
    );
    if (picked) layers[solid.indexOfSource(picked)] |= PICKED;
    instances.setColumn('layers', layers);
  }

  /** @param {number} [index] */
  function pick(index) {
    picked = index === undefined ? undefined : meshAt(index);
    sortIntoLayers();
  }

  const storeys = Array.from({ length: MOST_STOREYS }, (_, k) => MOST_STOREYS - k);
  const choices = Object.fromEntries([
    ['All', ALL_STOREYS],
    ...storeys.map((storey) => [`Up to ${storey}`, storey]),
  ]);
  gui.add(settings, 'topStorey', choices).name('Storeys').onChange(sortIntoLayers);
  gui.add(settings, 'ghosts').name('Ghost the rest').onChange(sortIntoLayers);
  gui.add(view.sun, 'castShadow').name('Shadows');
  sortIntoLayers();
  camera.place({
    eye: [-58, 66, 118],
    target: [-4, 0, 8],
    far: 1500,
    maxDistance: 260,
    panRadius: 90,
  });

  const kinds = new Set(instances.getColumn('kind')).size;
  return {
    caption: `Each instance is a part that began as a plain mesh, with ${kinds.toLocaleString('en')} geometries in all. Click or tap a part, hide the upper storeys, or ghost all storeys but one.`,
    tap(ray) {
      const [onSolid, onGhost] = [solid, ghost].map((model) => view.pick(model, ray));
      // A click goes through ghosts to a solid storey, but not on to the grounds behind them.
      const isSolidMeant =
        onSolid &&
        (onSolid.distance <= (onGhost?.distance ?? Infinity) ||
          isInStorey(meshAt(onSolid.instanceId ?? 0)));
      pick((isSolidMeant ? onSolid : onGhost)?.instanceId);
    },
    save: () => ({ index: picked && solid.indexOfSource(picked) }),
    load: ({ index }) => pick(index),
    draw: () =>
      view.render(
        instances.count,
        { Picked: picked ? fullNameOf(picked).join(', ') : 'Nothing' },
        picked && outline,
      ),
    dispose: () =>
      [outline, solid, ghost, highlight, instances, view].forEach((each) => each.dispose()),
  };
}

openStage()?.show('campus', createViewer);
