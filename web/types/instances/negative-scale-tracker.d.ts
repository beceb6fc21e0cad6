/**
 * Knows whether a source has a mirrored instance. While it has none, GL can cull back faces, which
 * is cheaper than doing so in a shader.
 */
export class NegativeScaleTracker {
    /** @param {Source} source */
    constructor(source: Source);
    /** True also for a source that is not the library's own, which is not searched. */
    get mirrored(): boolean;
    #private;
}
import type { Source } from '../core/source.js';
