import { CellGridMesh as Base } from '../../cells/mesh.js';
import { DRAW_CLASS } from '../../objects/scene-object.js';
import { WebgpuDraw } from '../draw.js';

/** Draws a CellGrid: what is in each camera's view, and not buried. */
export class CellGridMesh extends Base {
  /** @internal */
  static [DRAW_CLASS] = WebgpuDraw;
}
