/** @import { BufferGeometry, Material } from 'three' */
/**
 * Draws an InstanceBuffer with three.js's geometry, materials and lights.
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {Base<TGeometry, TMaterial>}
 */
export class InstanceBufferMesh<TGeometry extends BufferGeometry = BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, TMaterial extends Material | Material[] = Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[]> extends Base<TGeometry, TMaterial> {
    static [DRAW_CLASS]: typeof WebgpuDraw;
}
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import { InstanceBufferMesh as Base } from '../../objects/mesh.js';
import { DRAW_CLASS } from '../../objects/scene-object.js';
import { WebgpuDraw } from '../draw.js';
