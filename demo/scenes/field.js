/** One InstanceBuffer, rewritten in place every frame and drawn in one call. */
import { vec3 } from 'gl-matrix';
import { InstanceBuffer, Material, Mesh, Renderer } from '../../web/index.js';
import { addCountControl } from '../shell/slider.js';
import { Lasso } from '../shell/lasso.js';

/** @import { Scene, Stage } from '../shell/stage.js' */

const MOST = 1_000_000;
const RADIUS = 50;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Each runs from the troughs to the crests. */
const PALETTES = [
  [
    [0.08, 0.1, 0.42],
    [0.42, 0.17, 0.68],
    [0.95, 0.3, 0.48],
    [1, 0.66, 0.3],
    [1, 0.96, 0.72],
  ],
  [
    [0.03, 0.1, 0.3],
    [0.03, 0.36, 0.6],
    [0.1, 0.72, 0.7],
    [0.6, 0.95, 0.65],
    [1, 1, 0.9],
  ],
  [
    [0.16, 0.04, 0.1],
    [0.55, 0.07, 0.12],
    [0.95, 0.3, 0.08],
    [1, 0.72, 0.15],
    [1, 1, 0.8],
  ],
];

/** For each palette, a hue that it does not have. */
const SELECTED = [
  [0.35, 1.3, 0.75],
  [1.4, 0.15, 0.6],
  [0.2, 0.9, 1.4],
];

// Tables, because a million cubes leave no time for calling Math.sin or blending colours.
const STEPS = 4096;
const SINES = Float32Array.from({ length: STEPS }, (_, i) => Math.sin((i / STEPS) * 2 * Math.PI));
/** @param {number} turns */
const sine = (turns) => SINES[(turns * STEPS) & (STEPS - 1)];
const RAMPS = PALETTES.map((stops) => {
  const ramp = new Float32Array(256 * 3);
  for (let i = 0; i < 256; i++) {
    const [from, to] = [stops[i >> 6], stops[(i >> 6) + 1]];
    ramp.set(vec3.lerp(vec3.create(), from, to, (i % 64) / 64), i * 3);
  }
  return ramp;
});

/**
 * @param {Float32Array} records of ten floats: x y z, sx sy sz, r g b a
 * @param {number} time
 * @param {number} spacing
 * @param {Float32Array} ramp
 */
function ripple(records, time, spacing, ramp) {
  for (let at = 0; at < records.length; at += 10) {
    const x = records[at];
    const z = records[at + 2];
    const distance = Math.sqrt(x * x + z * z);
    const rings = sine(distance / 19 - time / 5) / (1 + distance / 70);
    const swell = sine(x / 47 + time / 13) * sine(z / 39 - time / 17);
    const level = 0.5 + 0.33 * rings + 0.165 * swell;
    const shade = 3 * Math.floor(level * 256);
    records[at + 1] = 13 * (level - 0.5);
    records[at + 3] = records[at + 4] = records[at + 5] = spacing * (0.8 + 0.9 * level);
    records[at + 6] = ramp[shade];
    records[at + 7] = ramp[shade + 1];
    records[at + 8] = ramp[shade + 2];
  }
}

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
export function createField(stage) {
  const { gl, camera, gui } = stage;
  const renderer = new Renderer(gl);
  renderer.setLight({
    ambient: [0.4, 0.38, 0.5],
    direction: [0.15, -1, -0.55],
    color: [0.8, 0.76, 0.62],
  });
  const cube = Mesh.cube();
  const material = new Material();
  const cubes = new InstanceBuffer();
  let [time, spacing, palette] = [3.9, 1, 0];
  /** What the cubes were last shaped for. While that holds, nothing is written, and so nothing uploaded. */
  let shapedFor = /** @type {unknown[]} */ ([]);

  /** @type {Uint32Array} */
  let selected = new Uint32Array(0);
  const lasso = new Lasso(stage, (polygon) => {
    selected =
      polygon.length < 6
        ? new Uint32Array(0)
        : cubes.queryFrustum(camera.viewProjection, { polygon });
    stage.redraw();
  });

  const count = addCountControl(gui, { label: 'Cubes', usual: 6000, most: MOST });
  count.onFinishChange(refill);
  const tenth = () => Math.ceil(cubes.count / 10);
  const actions = {
    add: () => resize(Math.min(cubes.count + tenth(), MOST)),
    remove: () => resize(Math.max(cubes.count - tenth(), 100)),
    recolour: () => (palette = (palette + 1) % RAMPS.length),
    deselect: () => (selected = new Uint32Array(0)),
  };
  gui.add(actions, 'add').name('Add cubes');
  gui.add(actions, 'remove').name('Remove cubes');
  gui.add(actions, 'recolour').name('Recolour');
  gui.add(lasso, 'enabled').name('Lasso');
  gui.add(actions, 'deselect').name('Clear the selection');
  refill();
  camera.place({
    eye: [55, 54, 76],
    target: [0, -11, 0],
    far: 2000,
    maxDistance: 600,
    panRadius: RADIUS,
    confine: (eye) => eye.setY(Math.max(eye.y, 10)),
  });

  function refill() {
    cubes.clear();
    selected = new Uint32Array(0);
    spacing = RADIUS / Math.sqrt(count.getValue());
    resize(count.getValue());
  }

  /**
   * The cubes lie like a sunflower's seeds, so the last ones are always at the rim.
   * @param {number} wanted
   */
  function resize(wanted) {
    if (wanted < cubes.count) cubes.resize(wanted);
    selected = selected.filter((index) => index < wanted);
    for (let i = cubes.count; i < wanted; i++) {
      const [angle, distance] = [i * GOLDEN_ANGLE, spacing * Math.sqrt(i + 0.5)];
      cubes.addInstance(Math.cos(angle) * distance, 0, Math.sin(angle) * distance);
    }
    count.setValue(wanted);
  }

  return {
    caption:
      'While it animates, every cube is moved, scaled and coloured each frame, and all are drawn in one call. With Shift or Lasso on, drag around cubes to select them, or click to select none.',
    advance: (seconds) => (time += seconds),
    draw() {
      const state = [time, palette, selected];
      if (state.some((value, k) => value !== shapedFor[k])) {
        ripple(cubes.edit(), time, spacing, RAMPS[palette]);
        const [r, g, b] = SELECTED[palette];
        for (const index of selected) cubes.setColor(index, r, g, b);
        shapedFor = state;
      }
      gl.clearColor(0, 0, 0, 0);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      renderer.resetStats();
      renderer.setCamera(camera.viewProjection);
      renderer.drawMeshInstanced(cube, cubes, material);
      return { ...renderer.stats, more: { Selected: selected.length } };
    },
    dispose: () => [renderer, cube, cubes, lasso].forEach((each) => each.dispose()),
  };
}
