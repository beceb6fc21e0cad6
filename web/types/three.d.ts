/// <reference lib="esnext.disposable" preserve="true" />
export { animationAttributes } from "./three/animation/playback.js";
export { CellGridMesh } from "./three/webgl/classes/grid.js";
export { InstanceBufferMesh } from "./three/webgl/classes/mesh.js";
export { InstanceBufferModel } from "./three/webgl/classes/model.js";
export type PlaybackState = import("./three/animation/player.js").PlaybackState;
export type PlayOptions = import("./three/animation/player.js").PlayOptions;
export type GridOptions = import("./three/cells/mesh.js").GridOptions;
export type DetailedModel = import("./three/models/check-model.js").DetailedModel;
export type Model = import("./three/models/check-model.js").Model;
export type MeshLevel = import("./three/objects/arguments.js").MeshLevel;
export type MeshOptions = import("./three/objects/arguments.js").MeshOptions;
export type ModelOptions = import("./three/objects/model.js").ModelOptions;
export type SceneOptions = import("./three/objects/model.js").SceneOptions;
export type CellHit = import("./three/picking/hits.js").CellHit;
export type PerInstance = import("./three/shading/language.js").PerInstance;
