import { InstanceBufferMesh as Base } from '../../objects/mesh.js';
import { DRAW_CLASS } from '../../objects/scene-object.js';
import { WebglDraw } from '../draw.js';

/** @import { BufferGeometry, Material } from 'three' */

/**
 * Draws an InstanceBuffer with three.js's geometry, materials and lights.
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {Base<TGeometry, TMaterial>}
 */
export class InstanceBufferMesh extends Base {
  /** @internal */
  static [DRAW_CLASS] = WebglDraw;
}
