import { buildLevelsWith } from './three/levels/build-levels.js';
import { webgpuBackend } from './three/levels/webgpu-backend.js';

export { loadLevels } from './three/levels/load-levels.js';

/** @typedef {import('./three/levels/built-model.js').BuiltModel} BuiltModel */
/** @typedef {import('./three/levels/build-levels.js').LevelOptions<import('three/webgpu').WebGPURenderer>} LevelOptions */

/**
 * Gives a model simplified levels and an impostor, for an InstanceBufferModel. The source is not changed.
 * @param {import('./three/models/check-model.js').Model} model
 * @param {LevelOptions} [options]
 * @returns {Promise<BuiltModel>}
 */
export const buildLevels = (model, options = {}) => buildLevelsWith(webgpuBackend, model, options);
