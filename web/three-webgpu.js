/// <reference lib="esnext.disposable" preserve="true" />
// A file for each class, so that a bundler keeps only those that a program imports.
export { CellGridMesh } from './three/webgpu/classes/grid.js';
export { InstanceBufferMesh } from './three/webgpu/classes/mesh.js';
export { InstanceBufferModel } from './three/webgpu/classes/model.js';
