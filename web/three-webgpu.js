/// <reference lib="esnext.disposable" preserve="true" />
import { CellGridMesh as AnyGridMesh } from './three/cells/mesh.js';
import { DRAW_CLASS } from './three/drawing.js';
import { InstanceBufferMesh as AnyMesh } from './three/mesh.js';
import { InstanceBufferModel as AnyModel } from './three/model.js';
import { WebgpuDraw } from './three/webgpu/draw.js';

/** Draws an InstanceBuffer with WebGPURenderer, on either of its back ends. */
export class InstanceBufferMesh extends AnyMesh {
  static [DRAW_CLASS] = WebgpuDraw;
}

/** Draws a whole model, such as `gltf.scene`, at each instance; or a model for each kind. */
export class InstanceBufferModel extends AnyModel {
  static [DRAW_CLASS] = WebgpuDraw;
}

/** Draws a CellGrid: what is in each view, and not buried. */
export class CellGridMesh extends AnyGridMesh {
  static [DRAW_CLASS] = WebgpuDraw;
}
