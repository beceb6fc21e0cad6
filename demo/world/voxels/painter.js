import { BoxGeometry, PlaneGeometry } from 'three';
import { InstanceBuffer, InstancedRenderContext, Material, Renderer } from '../../../web/index.js';
import { Atmosphere, DAYLIGHT } from '../atmosphere.js';
import { meshFromGeometry } from '../mesh-from-geometry.js';
import { CELL, isSolid } from './landscape.js';

/** @import { CellGrid, Mesh } from '../../../web/index.js' */
/** @import { Stage } from '../../shell/stage.js' */

/** @type {(r: number, g: number, b: number, a?: number) => Material} */
const paint = (r, g, b, a = 1) => new Material({ color: [r, g, b, a], transparent: a < 1 });

const [EARTH, WATER, OPAQUE] = [
  paint(0.52, 0.36, 0.24),
  paint(0.05, 0.44, 0.72, 0.7),
  paint(1, 1, 1),
];
const CURSOR = new Material({ color: [1, 1, 1, 0.4], lit: false, transparent: true });
const UNDER_WATER = { range: 16, color: [0.08, 0.36, 0.56] };

/** Draws the landscape's cells, which an InstancedRenderContext groups into a draw for each value. */
export class Painter {
  #stage;
  #renderer;
  #atmosphere;
  #context;
  #cursor = new InstanceBuffer();
  #meshes = {
    cube: meshFromGeometry(new BoxGeometry()),
    sod: meshFromGeometry(new BoxGeometry(1, 0.7, 1).translate(0, -0.15, 0)),
    turf: meshFromGeometry(new BoxGeometry(1, 0.3, 1).translate(0, 0.35, 0)),
    surface: meshFromGeometry(new PlaneGeometry().rotateX(-Math.PI / 2).translate(0, 0.4, 0)),
  };

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#renderer = new Renderer(stage.gl);
    this.#renderer.setLight({ ...DAYLIGHT, direction: [0.55, -0.8, -0.3] });
    // With multisampling, the faces between two cubes show through as dotted seams.
    this.#atmosphere = new Atmosphere(stage, 0);

    const { cube, sod, turf, surface } = this.#meshes;
    /** @type {Record<number, [Mesh, Material][]>} */
    const meshesByCell = {
      [CELL.bedrock]: [[cube, paint(0.25, 0.24, 0.28)]],
      [CELL.stone]: [[cube, paint(0.52, 0.52, 0.54)]],
      [CELL.dirt]: [[cube, EARTH]],
      [CELL.sand]: [[cube, paint(0.8, 0.72, 0.52)]],
      [CELL.grass]: [
        [turf, paint(0.34, 0.58, 0.24)],
        [sod, EARTH],
      ],
      [CELL.dryGrass]: [
        [turf, paint(0.39, 0.61, 0.25)],
        [sod, EARTH],
      ],
      [CELL.snow]: [[cube, paint(0.86, 0.9, 0.95)]],
      [CELL.wood]: [[cube, paint(0.38, 0.25, 0.16)]],
      [CELL.leaves]: [[cube, paint(0.17, 0.44, 0.24)]],
      [CELL.blossom]: [[cube, paint(0.88, 0.56, 0.64)]],
      [CELL.water]: [[surface, WATER]],
      [CELL.waterBlock]: [[cube, WATER]],
    };
    this.#context = new InstancedRenderContext({
      getMeshesAndMaterial: (cell) => meshesByCell[cell] ?? [],
      isOpaque: isSolid,
    });
  }

  /**
   * @param {CellGrid} grid
   * @param {{marked: number[] | null, isUnderWater: boolean}} view the cursor is on the marked cell
   */
  draw(grid, { marked, isUnderWater }) {
    const { camera } = this.#stage;
    const renderer = this.#renderer;
    const [x, y, z] = marked?.map((corner) => corner + 0.5) ?? [];
    this.#cursor.clear();
    if (marked) this.#cursor.addInstance(x, y, z, 1.02, 1.02, 1.02);

    /** @type {(() => void)[]} */
    const depthsOfWater = [];
    /** @type {Renderer['drawMeshInstanced']} */
    const drawMeshInstanced = (mesh, group, material) => {
      renderer.drawMeshInstanced(mesh, group, material);
      if (material === WATER)
        depthsOfWater.push(() => renderer.drawMeshInstanced(mesh, group, OPAQUE));
    };
    const drawWorld = () => {
      this.#context.renderVisibleInstanced(camera.viewProjection, grid, { drawMeshInstanced });
      renderer.drawMeshInstanced(this.#meshes.cube, this.#cursor, CURSOR);
      for (const draw of depthsOfWater) this.#atmosphere.addDepth(draw);
    };
    renderer.resetStats();
    renderer.setCamera(camera.viewProjection);
    this.#context.resetFrameBuffers();
    if (isUnderWater) this.#atmosphere.draw(UNDER_WATER.range, drawWorld, UNDER_WATER.color);
    else this.#atmosphere.draw(camera.lens.far, drawWorld);
    // The sky is one more call.
    return { ...renderer.stats, drawCalls: renderer.stats.drawCalls + 1 };
  }

  dispose() {
    const parts = [this.#renderer, this.#atmosphere, this.#context, this.#cursor];
    for (const each of [...parts, ...Object.values(this.#meshes)]) each.dispose();
  }
}
