/** A CellGrid, grouped into draws by an InstancedRenderContext. */
import { BoxGeometry, PlaneGeometry } from 'three';
import { InstanceBuffer, InstancedRenderContext, Material, Renderer } from '../../web/index.js';
import { Atmosphere, DAYLIGHT } from '../world/atmosphere.js';
import { meshFromGeometry } from '../world/mesh-from-geometry.js';
import { CELL, createLandscape } from '../world/voxel-landscape.js';

/** @import { Mesh } from '../../web/index.js' */
/** @import { Ray } from '../shell/orbit-camera.js' */
/** @import { Scene, Stage } from '../shell/stage.js' */

const DIG = 0;
const TOOLS = {
  Dig: DIG,
  'Place stone': CELL.stone,
  'Place dirt': CELL.dirt,
  'Place grass': CELL.grass,
  'Place water': CELL.water,
};
const CURSOR = new Material({ color: [1, 1, 1, 0.55], lit: false, transparent: true });

/** @type {(r: number, g: number, b: number, a?: number) => Material} */
const paint = (r, g, b, a = 1) => new Material({ color: [r, g, b, a], transparent: a < 1 });

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
export function createVoxels(stage) {
  const { camera, gui } = stage;
  const settings = { tool: DIG };
  const renderer = new Renderer(stage.gl);
  renderer.setLight({ ...DAYLIGHT, direction: [0.55, -0.8, -0.3] });
  const atmosphere = new Atmosphere(stage);
  const grid = createLandscape();
  const cursor = new InstanceBuffer();

  const cube = meshFromGeometry(new BoxGeometry());
  const sod = meshFromGeometry(new BoxGeometry(1, 0.7, 1).translate(0, -0.15, 0));
  const turf = meshFromGeometry(new BoxGeometry(1, 0.3, 1).translate(0, 0.35, 0));
  const surface = meshFromGeometry(new PlaneGeometry().rotateX(-Math.PI / 2).translate(0, 0.3, 0));
  const earth = paint(0.52, 0.36, 0.24);
  /** @type {Record<number, [Mesh, Material][]>} */
  const looks = {
    [CELL.stone]: [[cube, paint(0.52, 0.52, 0.54)]],
    [CELL.dirt]: [[cube, earth]],
    [CELL.sand]: [[cube, paint(0.8, 0.72, 0.52)]],
    [CELL.grass]: [
      [turf, paint(0.34, 0.58, 0.24)],
      [sod, earth],
    ],
    [CELL.dryGrass]: [
      [turf, paint(0.39, 0.61, 0.25)],
      [sod, earth],
    ],
    [CELL.snow]: [[cube, paint(0.86, 0.9, 0.95)]],
    [CELL.wood]: [[cube, paint(0.38, 0.25, 0.16)]],
    [CELL.leaves]: [[cube, paint(0.17, 0.44, 0.24)]],
    [CELL.blossom]: [[cube, paint(0.88, 0.56, 0.64)]],
    [CELL.water]: [[surface, paint(0.05, 0.44, 0.72, 0.7)]],
  };
  const context = new InstancedRenderContext({
    // Bedrock and deep water draw nothing. Bedrock, being opaque, hides the world's underside.
    getMeshesAndMaterial: (cell) => looks[cell] ?? [],
    isOpaque: (cell) => cell < CELL.deepWater,
  });

  camera.place({ eye: [9, 35, 22], target: [0, 22, -6], far: 85, maxDistance: 200 });
  gui.add(settings, 'tool', TOOLS).name('Click to');
  gui.add(camera.lens, 'far', 40, 400, 5).name('View distance');

  /**
   * The cell that the tool would change.
   * @param {Ray} ray
   */
  function aim({ origin, direction }) {
    const hit = grid.raycast(origin, direction, { maxDistance: camera.lens.far });
    if (!hit) return null;
    const place = [hit.x, hit.y, hit.z];
    if (settings.tool === DIG) return hit.cell === CELL.bedrock ? null : place;
    return place.map((value, axis) => value + hit.normal[axis]);
  }

  return {
    caption:
      'A landscape of 256 × 64 × 256 cells, where only what changes is uploaded. Click or tap to dig; pan with the right button or two fingers.',
    tap(ray) {
      const place = aim(ray);
      if (place) grid.set(place[0], place[1], place[2], settings.tool);
    },
    draw(hover) {
      const place = hover && aim(hover);
      cursor.clear();
      if (place)
        cursor.addInstance(place[0] + 0.5, place[1] + 0.5, place[2] + 0.5, 1.04, 1.04, 1.04);

      renderer.resetStats();
      renderer.setCamera(camera.viewProjection);
      context.resetFrameBuffers();
      atmosphere.draw(camera.lens.far, () => {
        context.renderVisibleInstanced(camera.viewProjection, grid, renderer);
        renderer.drawMeshInstanced(cube, cursor, CURSOR);
      });
      const { stats } = renderer;
      // The sky is one more call.
      return { ...stats, drawCalls: stats.drawCalls + 1, more: { Cells: grid.count } };
    },
    dispose() {
      for (const each of [renderer, atmosphere, context, grid, cursor, cube, sod, turf, surface])
        each.dispose();
    },
  };
}
