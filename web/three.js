/// <reference lib="esnext.disposable" preserve="true" />
// A file for each class, so that a bundler keeps only those that a program imports.
export { CellGridMesh } from './three/webgl/classes/grid.js';
export { InstanceBufferMesh } from './three/webgl/classes/mesh.js';
export { InstanceBufferModel } from './three/webgl/classes/model.js';
