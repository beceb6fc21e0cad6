/// <reference lib="esnext.disposable" preserve="true" />
export { CellGridMesh } from "./three/webgl/classes/grid.js";
export { InstanceBufferMesh } from "./three/webgl/classes/mesh.js";
export { InstanceBufferModel } from "./three/webgl/classes/model.js";
