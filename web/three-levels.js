import { buildLevelsWith } from './three/levels/build-levels.js';
import { webglBaker } from './three/levels/webgl-baker.js';

/** @typedef {import('./three/levels/build-levels.js').BuiltModel} BuiltModel */
/** @typedef {import('./three/levels/build-levels.js').LevelOptions<import('three').WebGLRenderer>} LevelOptions */

/**
 * Gives a model simplified levels and an impostor, for an InstanceBufferModel. The source is not changed.
 * @param {import('./three/models/check-model.js').Model} model
 * @param {LevelOptions} [options]
 * @returns {Promise<BuiltModel>}
 */
export const buildLevels = (model, options = {}) => buildLevelsWith(webglBaker, model, options);
