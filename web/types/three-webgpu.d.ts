/// <reference lib="esnext.disposable" preserve="true" />
/** Draws an InstanceBuffer with WebGPURenderer, on either of its back ends. */
export class InstanceBufferMesh extends AnyMesh {
    static [DRAW_CLASS]: typeof WebgpuDraw;
}
/** Draws a whole model, such as `gltf.scene`, at each instance; or a model for each kind. */
export class InstanceBufferModel extends AnyModel {
    static [DRAW_CLASS]: typeof WebgpuDraw;
}
/** Draws a CellGrid: what is in each view, and not buried. */
export class CellGridMesh extends AnyGridMesh {
    static [DRAW_CLASS]: typeof WebgpuDraw;
}
import { InstanceBufferMesh as AnyMesh } from './three/mesh.js';
import { DRAW_CLASS } from './three/drawing.js';
import { WebgpuDraw } from './three/webgpu/draw.js';
import { InstanceBufferModel as AnyModel } from './three/model.js';
import { CellGridMesh as AnyGridMesh } from './three/cells/mesh.js';
