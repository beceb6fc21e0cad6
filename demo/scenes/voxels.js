/** A CellGrid, grouped into draws by an InstancedRenderContext. */
import { Box3, BoxGeometry, PlaneGeometry, Vector3 } from 'three';
import { InstanceBuffer, InstancedRenderContext, Material, Renderer } from '../../web/index.js';
import { showNotice } from '../shell/panels.js';
import { Slider } from '../shell/slider.js';
import { Atmosphere, DAYLIGHT } from '../world/atmosphere.js';
import { meshFromGeometry } from '../world/mesh-from-geometry.js';
import { SavedEdits } from '../world/saved-edits.js';
import { CELL, createLandscape, isSolid } from '../world/voxel-landscape.js';

/** @import { Mesh } from '../../web/index.js' */
/** @import { Ray } from '../shell/orbit-camera.js' */
/** @import { Scene, Stage } from '../shell/stage.js' */

const DIG = 0;
const TOOLS = {
  Dig: DIG,
  'Place stone': CELL.stone,
  'Place dirt': CELL.dirt,
  'Place grass': CELL.grass,
  'Place water': CELL.waterBlock,
};
const SKY = 120;
const CLEARANCE = new Vector3(3, 3, 3);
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
  // With multisampling, the faces between two cubes show through as dotted seams.
  const atmosphere = new Atmosphere(stage, 0);
  const grid = createLandscape();
  const edits = new SavedEdits(grid);
  const cursor = new InstanceBuffer();

  const cube = meshFromGeometry(new BoxGeometry());
  const sod = meshFromGeometry(new BoxGeometry(1, 0.7, 1).translate(0, -0.15, 0));
  const turf = meshFromGeometry(new BoxGeometry(1, 0.3, 1).translate(0, 0.35, 0));
  const surface = meshFromGeometry(new PlaneGeometry().rotateX(-Math.PI / 2).translate(0, 0.3, 0));
  const earth = paint(0.52, 0.36, 0.24);
  /** @type {Record<number, [Mesh, Material][]>} */
  const meshesByCell = {
    [CELL.bedrock]: [[cube, paint(0.25, 0.24, 0.28)]],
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
    [CELL.waterBlock]: [[cube, paint(0.05, 0.44, 0.72, 0.7)]],
  };
  const context = new InstancedRenderContext({
    getMeshesAndMaterial: (cell) => meshesByCell[cell] ?? [],
    isOpaque: isSolid,
  });

  camera.place({
    eye: [9, 35, 22],
    target: [0, 22, -6],
    far: 85,
    maxDistance: 45,
    panRadius: 120,
    confine,
  });
  gui.add(settings, 'tool', TOOLS).name('Click to');
  new Slider(gui, camera.lens, 'far', { label: 'View distance', least: 40, most: 400 });
  gui
    .add({ reset: () => [SavedEdits.forget(), stage.show('#voxels', createVoxels)] }, 'reset')
    .name('Undo all edits');

  /**
   * Lowers a point from the sky, with room around it for the near plane, until it lands or is back.
   * @param {Vector3} point
   */
  function confine(point) {
    const above = new Box3().setFromCenterAndSize(point.clone().setY(SKY), CLEARANCE);
    const hit = point.y < SKY && grid.sweepBox(above, [0, point.y - SKY, 0]);
    if (hit) point.y = SKY + hit.fraction * (point.y - SKY);
  }

  /**
   * The cell that the tool would change.
   * @param {Ray} ray
   */
  function aim({ origin, direction }) {
    // A sweep of a point is a ray that can pass through lakes.
    const delta = Array.from(direction, (part) => part * camera.lens.far);
    const hit = grid.sweepBox({ min: origin, max: origin }, delta, {
      isSolid: (cell) => isSolid(cell) || cell === CELL.waterBlock,
    });
    if (!hit) return null;
    const place = [hit.x, hit.y, hit.z];
    if (settings.tool === DIG) return hit.cell <= CELL.bedrock ? null : place;
    return place.map((value, axis) => value + hit.normal[axis]);
  }

  return {
    caption:
      'Over a million cells, of which only what changes is uploaded. Click or tap to dig: your edits survive a reload. Pan with the right button or two fingers.',
    tap(ray) {
      const place = aim(ray);
      if (!place) return;
      const [x, y, z] = place;
      grid.set(x, y, z, settings.tool);
      if (!edits.save())
        showNotice('This browser would not store your edits, so they will not survive a reload.');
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
      for (const each of [
        renderer,
        atmosphere,
        context,
        grid,
        edits,
        cursor,
        cube,
        sod,
        turf,
        surface,
      ])
        each.dispose();
    },
  };
}
