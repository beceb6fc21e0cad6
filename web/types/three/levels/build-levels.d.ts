/**
 * @param {Baker} baker
 * @param {Model} model
 * @param {LevelOptions<unknown>} options
 * @returns {Promise<BuiltModel>}
 */
export function buildLevelsWith(baker: Baker, model: Model, options: LevelOptions<unknown>): Promise<BuiltModel>;
export type LevelOptions<Renderer> = {
    /**
     * draws the impostor's views
     */
    renderer?: Renderer | undefined;
    /**
     * `'sphere'` also has views from below
     */
    impostor?: boolean | "sphere" | undefined;
    signal?: AbortSignal | undefined;
};
export type BuiltModel = DetailedModel & {
    levels: Object3D[];
    errors: number[];
    dispose(): void;
};
import type { Baker } from './impostor-bake.js';
import type { Model } from '../models/check-model.js';
import type { DetailedModel } from '../models/check-model.js';
import type { Object3D } from 'three';
