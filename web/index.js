/// <reference lib="esnext.disposable" preserve="true" />
export { InstanceBuffer } from './instances/instance-buffer.js';
export { DynamicFloatArray } from './instances/dynamic-float-array.js';
export { DrawList } from './instances/draw-list.js';
export { CellGrid } from './grid/cell-grid.js';
export { InstancedRenderContext } from './grid/render-context.js';
export { GpuBuffer } from './gl/gpu-buffer.js';
export { GpuTexture } from './gl/gpu-texture.js';
export { Renderer } from './gl/renderer.js';
export { Mesh } from './gl/mesh.js';
export { Material } from './gl/material.js';
export { fromZeroToOne } from './core/clip-space.js';
export { memoryUsage } from './core/core.js';
export { Occluders } from './instances/occluders.js';
