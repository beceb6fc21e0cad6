/** Draws a model from every view, a row of views at a time. */
import { Group, Matrix4, OrthographicCamera, Scene, Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { GeometryWatcher } from '../drawing/geometry-watcher.js';
import { ProxyGeometry } from '../drawing/proxy-geometry.js';
import { copyModel } from '../animation/copy-tree.js';
import { Atlas, SAMPLES, totalColorOf } from './impostor-atlas.js';
import { axesOfView, VIEW_TEXELS, VIEWS } from './impostor-views.js';
import { glowOf, isCutOut, isUnlitBeside } from './materials.js';
import { inSlices } from './pauses.js';
import { boxAround } from './pieces.js';

/** @import { BufferGeometry, Material } from 'three' */
/** @import { Offscreen, Shot } from './offscreen.js' */
/** @import { Pause } from './pauses.js' */
/** @import { Piece } from './pieces.js' */
/** @import { Subject } from './subject.js' */

/**
 * @typedef {object} Sitting what to bake
 * @property {(Piece & {geometry: BufferGeometry})[]} meshes each with the geometry to draw for it
 * @property {Material[]} materials theirs; the first is the main one
 * @property {Awaited<ReturnType<typeof ballAround>>} ball
 * @property {boolean} isSphere
 */

/** A model is stretched by at most this along any axis, so that flat ones keep sound normals. */
const MOST_STRETCH = 2;
/** So that filtering has a clear texel at the edge of each view. */
const PADDING = 1 + 2 / VIEW_TEXELS;

/** In pixels, for each mipmap. */
const THICKENING_SIDES = [96, 48, 32, 24];

/**
 * How a model lies in the unit sphere.
 * @param {Piece[]} pieces
 * @param {Pause} pause
 */
export async function ballAround(pieces, pause) {
  const box = boxAround(pieces);
  const [center, size, point] = [
    box.getCenter(new Vector3()),
    box.getSize(new Vector3()),
    new Vector3(),
  ];
  const stretch = size.clone().clampScalar(Math.max(...size) / MOST_STRETCH, Infinity);
  let radius = 0;
  for (const { points } of pieces) {
    await inSlices(points.length, pause, (start, end) => {
      for (let k = start; k < end; k += 3)
        radius = Math.max(radius, point.fromArray(points, k).sub(center).divide(stretch).length());
    });
  }
  stretch.multiplyScalar(radius * PADDING);
  return { center, stretch, half: size.divide(stretch).divideScalar(2) };
}

/**
 * Some cut-out maps fill in as their mipmaps blur, and take on the colour of their gaps. A far tree is then denser
 * and darker than a near one. This finds by how much for each of the atlas's mipmaps, by drawing the colours of
 * a row of views at about twice the size that the mipmap serves.
 * @param {Shot} shot
 * @param {Offscreen} offscreen
 */
async function thickeningOf(shot, offscreen) {
  const totals = [];
  for (const side of [VIEW_TEXELS * SAMPLES, ...THICKENING_SIDES]) {
    const target = offscreen.backend.newTarget(VIEWS * side, side);
    await offscreen.whenReady();
    const bytes = await offscreen.draw({ ...shot, target }).finally(() => target.dispose());
    totals.push(totalColorOf(bytes).map((each) => each / side ** 2));
  }
  const [full, ...others] = totals;
  return others.map((total) => total.map((each, k) => (total[3] > full[3] && each / full[k]) || 1));
}

/**
 * @param {Subject} subject
 * @param {Sitting} sitting
 * @param {Offscreen} offscreen
 */
export async function bakeAtlas({ method, source, tint }, sitting, offscreen) {
  const { meshes, materials, ball, isSphere } = sitting;
  const { backend, renderer, pause } = offscreen;
  const [main] = materials;
  const glow = Math.max(...materials.map((each) => glowOf(each, main)));
  const atlas = new Atlas(
    glow,
    materials.some((each) => Reflect.get(each, 'aoMap')),
  );

  const pass = { value: 0 };
  /** @type {Map<string, Material>} */
  const baking = new Map();
  const bakingMaterial = (/** @type {Material} */ own, /** @type {boolean} */ inTintedNode) => {
    const isTinted = inTintedNode || (tint?.includes(own.name) ?? true);
    const traits = { isTinted, isMain: own === main, isUnlit: isUnlitBeside(own, main), glow };
    return remember(baking, `${own.uuid} ${isTinted}`, () =>
      backend.newMaterial(own, traits, pass),
    );
  };
  const proxies = meshes.map(({ geometry }) =>
    new ProxyGeometry(GeometryWatcher.of(geometry)).follow(),
  );
  const side = VIEW_TEXELS * SAMPLES;
  const shot = {
    scene: new Scene(),
    camera: new OrthographicCamera(-1, 2 * VIEWS - 1, 1, -1, -1, 1),
    target: backend.newTarget(VIEWS * side, side),
  };
  const toBall = new Matrix4().scale(ball.stretch).setPosition(ball.center).invert();
  try {
    for (let column = 0; column < VIEWS; column++) {
      await pause();
      const copies = copyModel(method, source);
      for (const copy of copies.values()) copy.layers.disableAll();
      meshes.forEach(({ node, inTintedNode }, k) => {
        const own = [node.material]
          .flat()
          .map((each) => each && bakingMaterial(each, inTintedNode));
        const material = Array.isArray(node.material) ? own : own[0];
        Object.assign(copies.get(node), {
          material,
          geometry: proxies[k].geometry,
          frustumCulled: false,
        });
        copies.get(node).layers.enableAll();
      });
      shot.scene.add(
        Object.assign(new Group().add(copies.get(source)), { matrixAutoUpdate: false }),
      );
    }
    await offscreen.prepare(shot, [...baking.values()]);
    for (let row = 0; row < VIEWS; row++) {
      const views = shot.scene.children.map(({ matrix }, column) => {
        const [right, up, toEye] = axesOfView(column, row, isSphere);
        matrix
          .makeBasis(right, up, toEye)
          .transpose()
          .setPosition(2 * column, 0, 0)
          .multiply(toBall);
        return [right, up, toEye].map((axis) => axis.divide(ball.stretch));
      });
      shot.scene.updateMatrixWorld(true);
      if (!row && materials.some(isCutOut)) atlas.thickening = await thickeningOf(shot, offscreen);
      const passes = [];
      for (pass.value = 0; pass.value < atlas.passCount; pass.value++) {
        await offscreen.whenReady();
        passes.push(await offscreen.draw(shot));
      }
      for (const [column, axes] of views.entries()) {
        await pause();
        atlas.addView(column, row, { passes, topFirst: backend.readsTopFirst(renderer) }, axes);
      }
    }
  } finally {
    for (const each of [...baking.values(), shot.target, ...proxies]) each.dispose();
    shot.scene.traverse((/** @type {any} */ node) => node.skeleton?.dispose());
  }
  return { atlas, glow };
}
