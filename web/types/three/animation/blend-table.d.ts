export class BlendTable extends StaticSource {
    /**
     * @param {InstanceBuffer} instances
     * @param {Catalog} catalog
     * @param {Playback} playback
     */
    constructor(instances: InstanceBuffer, catalog: Catalog, playback: Playback);
    /** How many instances have a word. It is 0 while none is posed, so that stale words need no upload. */
    length: number;
    /**
     * Poses those of a cull's instances that are fading, unless another cull has.
     * @param {Source} list of indices
     * @param {number} time
     */
    poseFor(list: Source, time: number): void;
    #private;
}
import { StaticSource } from '../drawing/static-source.js';
import type { Source } from '../../for-adapters.js';
import type { InstanceBuffer } from '../../index.js';
import type { Catalog } from '../models/catalog.js';
import type { Playback } from './playback.js';
