import { buildLevelsWith } from './three/levels/build-levels.js';
import { webglBackend } from './three/levels/webgl-backend.js';

export { loadLevels } from './three/levels/load-levels.js';

/** @typedef {import('./three/levels/built-model.js').BuiltModel} BuiltModel */
/** @typedef {import('./three/levels/build-levels.js').LevelOptions<import('three').WebGLRenderer>} LevelOptions */

/**
 * Gives a model simplified levels and an impostor, for an InstanceBufferModel. The source is not changed.
 * @param {import('./three/models/check-model.js').Model} model
 * @param {LevelOptions} [options]
 * @returns {Promise<BuiltModel>}
 */
export const buildLevels = (model, options = {}) => buildLevelsWith(webglBackend, model, options);
