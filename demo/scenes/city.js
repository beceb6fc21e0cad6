/** Occlusion culling: a walk through a city whose buildings hide most of what is in the frustum. */
import { mat4 } from 'gl-matrix';
import { MathUtils, PlaneGeometry } from 'three';
import { DrawList, InstanceBuffer, Material, Mesh, Occluders, Renderer } from '../../web/index.js';
import { addCountControl } from '../shell/slider.js';
import { DepthInset } from '../shell/depth-inset.js';
import { MapInset } from '../shell/map-inset.js';
import { formatTimeSince } from '../shell/panels.js';
import { Atmosphere, DAYLIGHT } from '../world/atmosphere.js';
import { BLOCK, createCity } from '../world/city.js';
import { meshFromGeometry } from '../world/mesh-from-geometry.js';

/** @import { Scene, Stage } from '../shell/stage.js' */

const [BLOCKS, RANGE] = [20, 700];
/** In metres a second. */
const PACE = 9;
/** How far the camera's target may stray from the middle of its street. */
const ROADWAY = 6;
const DRAWN = '#ff0';
/** With room for the near plane. */
const AROUND_BUILDING = { min: [-0.53, -0.5, -0.53], max: [0.53, 0.6, 0.53] };
const PAINT = new Material();
const ASPHALT = new Material({ color: [0.33, 0.34, 0.37, 1] });
const ON_MAP = {
  buildings: new Material({ color: [0.3, 0.3, 0.33, 1], lit: false }),
  // So bright that every crate's own colour becomes the same yellow.
  kept: new Material({ color: [100, 100, 0, 1], lit: false }),
};

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
export function createCityWalk(stage) {
  const { camera, gui } = stage;
  const settings = { occlusion: true };
  const renderer = new Renderer(stage.gl);
  renderer.setLight(DAYLIGHT);
  const atmosphere = new Atmosphere(stage);
  const [map, depths] = [new MapInset(stage, { Drawn: DRAWN }), new DepthInset(256, 128)];
  const cube = Mesh.cube();
  const dot = meshFromGeometry(new PlaneGeometry(6, 6).rotateX(-Math.PI / 2));
  const ground = meshFromGeometry(new PlaneGeometry(4000, 4000, 8, 8).rotateX(-Math.PI / 2));
  const once = new InstanceBuffer();
  once.addInstance(0, 0, 0);

  const count = addCountControl(gui, { label: 'Crates', usual: 40_000, most: 1_000_000 });
  let city = buildCity();
  count.onFinishChange(() => {
    city.dispose();
    city = buildCity();
  });
  gui.add(settings, 'occlusion').name('Occlusion culling');
  camera.place({
    eye: [2, 5, 26],
    target: [-1, 4, 14],
    far: RANGE,
    maxDistance: 400,
    panRadius: 8 * BLOCK,
    confine: keepToStreet,
    roomAlong: ({ origin, direction }) =>
      city.buildings.raycast(origin, direction, AROUND_BUILDING)?.distance ?? Infinity,
  });

  /**
   * Takes back a pan that would carry the target into a building.
   * @param {import('three').Vector3} eye
   */
  function keepToStreet(eye) {
    const { target } = camera.controls;
    const astray = target.x - MathUtils.clamp(target.x, -ROADWAY, ROADWAY);
    target.x -= astray;
    eye.x -= astray;
  }

  function buildCity() {
    MathUtils.seededRandom(3);
    const { buildings, things } = createCity(
      () => MathUtils.seededRandom(),
      BLOCKS,
      count.getValue(),
    );
    const occluders = new Occluders();
    occluders.add(cube, buildings);
    occluders.add(ground);
    const lists = [buildings, things].map(
      (each) => new DrawList(each, cube.bounds, { output: 'indices', sort: 'any' }),
    );
    const dispose = () =>
      [...lists, occluders, buildings, things].forEach((each) => each.dispose());
    return { buildings, things, occluders, lists, dispose };
  }

  function drawWorld() {
    renderer.setCamera(camera.viewProjection);
    renderer.drawMeshInstanced(ground, once, ASPHALT);
    for (const list of city.lists) renderer.drawMeshInstanced(cube, list, PAINT);
  }

  return {
    caption:
      'The buildings are drawn into a small depth image on the CPU, and whatever is behind them is never sent to the GPU.',
    advance(seconds) {
      const { position } = camera.lens;
      const step = position.z < -4 * BLOCK ? 8 * BLOCK : -PACE * seconds;
      position.z += step;
      camera.controls.target.z += step;
    },
    draw() {
      const occluders = settings.occlusion ? city.occluders : null;
      const start = performance.now();
      for (const list of city.lists) list.update(camera.viewProjection, undefined, { occluders });
      const more = {
        Culling: formatTimeSince(start),
        Drawn: city.lists[0].count + city.lists[1].count,
      };

      renderer.resetStats();
      atmosphere.draw(RANGE, drawWorld);
      // Before the map, which moves when the depth image comes or goes.
      depths.show(occluders?.image(camera.viewProjection), camera.lens);
      const overhead = map.viewAhead(RANGE);
      map.draw(() => {
        renderer.setCamera(overhead);
        renderer.drawMeshInstanced(cube, city.buildings, ON_MAP.buildings);
        renderer.setCamera(mat4.translate(mat4.create(), overhead, [0, 90, 0]));
        renderer.drawMeshInstanced(dot, city.lists[1], ON_MAP.kept);
      });
      const { drawCalls, uploadedBytes } = renderer.stats;
      // The sky is one more call.
      return {
        instances: city.buildings.count + city.things.count,
        drawCalls: drawCalls + 1,
        uploadedBytes,
        more,
      };
    },
    dispose() {
      for (const each of [renderer, atmosphere, map, depths, city, once, cube, dot, ground])
        each.dispose();
    },
  };
}
