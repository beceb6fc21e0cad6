/// <reference lib="esnext.disposable" preserve="true" />
export { CellGridMesh } from "./three/webgpu/classes/grid.js";
export { InstanceBufferMesh } from "./three/webgpu/classes/mesh.js";
export { InstanceBufferModel } from "./three/webgpu/classes/model.js";
