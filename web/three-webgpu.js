// A file for each class, so that a bundler keeps only those that a program imports.
export { animationAttributes } from './three/animation/attributes.js';
export { CellGridMesh } from './three/webgpu/classes/grid.js';
export { InstanceBufferMesh } from './three/webgpu/classes/mesh.js';
export { InstanceBufferModel } from './three/webgpu/classes/model.js';

/** @typedef {import('./three/animation/player.js').PlaybackState} PlaybackState */
/** @typedef {import('./three/animation/player.js').ClipEvent} ClipEvent */
/** @typedef {import('./three/animation/commands.js').PlayOptions} PlayOptions */
/** @typedef {import('./three/animation/commands.js').BlendOptions} BlendOptions */
/** @typedef {import('./three/cells/mesh.js').GridOptions} GridOptions */
/** @typedef {import('./three/models/check-model.js').DetailedModel} DetailedModel */
/** @typedef {import('./three/models/check-model.js').Model} Model */
/** @typedef {import('./three/objects/arguments.js').MeshLevel} MeshLevel */
/** @typedef {import('./three/objects/arguments.js').MeshOptions} MeshOptions */
/** @typedef {import('./three/objects/model.js').ModelOptions} ModelOptions */
/** @typedef {import('./three/objects/model.js').SceneOptions} SceneOptions */
/** @typedef {import('./three/picking/hits.js').CellHit} CellHit */
/** @typedef {import('./three/shading/variant.js').PerInstance} PerInstance */
