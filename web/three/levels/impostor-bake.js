/** Draws a model from every view, a row of views at a time. */
import { Color, Group, Matrix4, OrthographicCamera, Scene, Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { GeometryWatcher } from '../drawing/geometry-watcher.js';
import { ProxyGeometry } from '../drawing/proxy-geometry.js';
import { copyModel } from '../animation/copy-tree.js';
import { Atlas, SAMPLES } from './impostor-atlas.js';
import { axesOfView, VIEW_TEXELS, VIEWS } from './impostor-views.js';
import { boxAround } from './pieces.js';

/** @import { Material, Object3D, RenderTarget } from 'three' */
/** @import { Ball } from './impostor.js' */
/** @import { Pause, Piece } from './pieces.js' */

/**
 * What differs between the renderers.
 * @typedef {object} Baker
 * @property {(method: string, renderer: any) => void} checkRenderer
 * @property {(renderer: any) => unknown} whenReady throws if it cannot draw
 * @property {(width: number, height: number) => RenderTarget} newTarget
 * @property {(source: Material, tinted: boolean, pass: {value: number}) => Material} newMaterial which
 *   draws `encodeSurface`'s output for that pass
 * @property {(renderer: any) => () => void} suspend turns off what else would change the picture, and
 *   returns a function that puts it back
 * @property {(renderer: any, target: any) => Promise<Uint8Array>} read
 * @property {(renderer: any) => boolean} readsTopFirst
 */

/** @typedef {{renderer: any, baker: Baker, pause: Pause}} BakingTools */

/** A model is stretched by at most this along any axis, so that flat ones keep sound normals. */
const MOST_STRETCH = 2;
/** So that filtering has a clear texel at the edge of each view. */
const PADDING = 1 + 2 / VIEW_TEXELS;

/**
 * @param {Piece[]} pieces
 * @returns {Ball}
 */
export function ballAround(pieces) {
  const box = boxAround(pieces);
  const [center, size, point] = [
    box.getCenter(new Vector3()),
    box.getSize(new Vector3()),
    new Vector3(),
  ];
  const stretch = size.clone().clampScalar(Math.max(...size) / MOST_STRETCH, Infinity);
  let radius = 0;
  for (const { points } of pieces)
    for (let k = 0; k < points.length; k += 3)
      radius = Math.max(radius, point.fromArray(points, k).sub(center).divide(stretch).length());
  stretch.multiplyScalar(radius * PADDING);
  return { center, stretch, half: size.divide(stretch).divideScalar(2) };
}

/**
 * Draws both passes and starts to read them. The renderer is as it was when this returns.
 * @param {any} renderer
 * @param {Baker} baker
 * @param {{scene: Scene, camera: OrthographicCamera, targets: RenderTarget[], pass: {value: number}}} stage
 */
function drawStrip(renderer, baker, { scene, camera, targets, pass }) {
  const { autoClear, autoClearColor, autoClearDepth, xr } = renderer;
  const bound = [
    renderer.getRenderTarget(),
    renderer.getActiveCubeFace(),
    renderer.getActiveMipmapLevel(),
  ];
  const clear = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
  const [usesXr, resume] = [xr.enabled, baker.suspend(renderer)];
  try {
    Object.assign(renderer, { autoClear: true, autoClearColor: true, autoClearDepth: true });
    xr.enabled = false;
    renderer.setClearColor(0, 0);
    targets.forEach((target, k) => {
      pass.value = k;
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
    });
  } finally {
    resume();
    Object.assign(renderer, { autoClear, autoClearColor, autoClearDepth });
    xr.enabled = usesXr;
    renderer.setRenderTarget(...bound);
    renderer.setClearColor(...clear);
  }
  return Promise.all(targets.map((target) => baker.read(renderer, target)));
}

/**
 * @param {{model: Object3D, meshes: Piece[], tint?: string[], ball: Ball, isSphere: boolean}} subject
 * @param {BakingTools} tools
 */
export async function bakeAtlas(
  { model, meshes, tint, ball, isSphere },
  { renderer, baker, pause },
) {
  const pass = { value: 0 };
  /** @type {Map<string, Material>} */
  const materials = new Map();
  const bakingMaterial = (/** @type {Material} */ source, /** @type {boolean} */ inTintedNode) => {
    const tinted = inTintedNode || (tint?.includes(source.name) ?? true);
    const make = () =>
      Object.assign(baker.newMaterial(source, tinted, pass), { visible: source.visible });
    return remember(materials, `${source.uuid} ${tinted}`, make);
  };
  const proxies = meshes.map(({ node }) =>
    new ProxyGeometry(GeometryWatcher.of(node.geometry)).follow(),
  );
  const trees = Array.from({ length: VIEWS }, () => {
    const copies = copyModel('buildLevels', model);
    for (const copy of copies.values()) copy.layers.disableAll();
    meshes.forEach(({ node, inTintedNode }, k) => {
      const own = [node.material].flat().map((each) => each && bakingMaterial(each, inTintedNode));
      const material = Array.isArray(node.material) ? own : own[0];
      Object.assign(copies.get(node), {
        material,
        geometry: proxies[k].geometry,
        frustumCulled: false,
      });
      copies.get(node).layers.enableAll();
    });
    return Object.assign(new Group().add(copies.get(model)), { matrixAutoUpdate: false });
  });
  const side = VIEW_TEXELS * SAMPLES;
  const stage = {
    scene: new Scene().add(...trees),
    camera: new OrthographicCamera(-1, 2 * VIEWS - 1, 1, -1, -1, 1),
    targets: [0, 1].map(() => baker.newTarget(VIEWS * side, side)),
    pass,
  };
  const toBall = new Matrix4().scale(ball.stretch).setPosition(ball.center).invert();
  const atlas = new Atlas();
  try {
    for (let row = 0; row < VIEWS; row++) {
      await pause();
      await baker.whenReady(renderer);
      const views = trees.map(({ matrix }, column) => {
        const [right, up, toEye] = axesOfView(column, row, isSphere);
        matrix
          .makeBasis(right, up, toEye)
          .transpose()
          .setPosition(2 * column, 0, 0)
          .multiply(toBall);
        return [right, up, toEye].map((axis) => axis.divide(ball.stretch));
      });
      stage.scene.updateMatrixWorld(true);
      const passes = await drawStrip(renderer, baker, stage);
      // What was read from a context that has been lost since is blank.
      await baker.whenReady(renderer);
      for (const [column, axes] of views.entries()) {
        atlas.addView(column, row, { passes, topFirst: baker.readsTopFirst(renderer) }, axes);
        await pause();
      }
    }
  } finally {
    for (const each of [...materials.values(), ...stage.targets, ...proxies]) each.dispose();
    stage.scene.traverse((/** @type {any} */ node) => node.skeleton?.dispose());
  }
  return atlas;
}
