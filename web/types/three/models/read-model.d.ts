/**
 * @param {Context} context
 * @param {string} name of the argument
 * @param {Model | null} model
 * @param {number} [kind]
 * @returns {{parts: Part[], ownLevels?: KindLevels, figure?: Figure}}
 */
export function readModel(context: Context, name: string, model: Model | null, kind?: number): {
    parts: Part[];
    ownLevels?: KindLevels;
    figure?: Figure;
};
export type Context = {
    method: string;
    instances: InstanceBuffer;
    levelCount: number;
    fps: number;
    canFade: boolean;
};
import type { Model } from './check-model.js';
import { Part } from '../drawing/part.js';
import type { KindLevels } from '../../for-adapters.js';
import { Figure } from '../animation/figure.js';
import type { InstanceBuffer } from '../../index.js';
