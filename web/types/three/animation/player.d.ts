export class Player {
    /**
     * @param {Drawing} drawing
     * @param {InstanceBuffer} instances
     * @param {Catalog} catalog
     */
    constructor(drawing: Drawing, instances: InstanceBuffer, catalog: Catalog);
    // @ts-ignore
    get canFade(): boolean;
    /**
     * Checks everything before it changes anything.
     * @param {string} method
     * @param {any} indices
     * @param {string | number} clip
     * @param {PlayOptions} options
     */
    play(method: string, indices: any, clip: string | number, options: PlayOptions): void;
    /**
     * @param {string} method
     * @param {number} index
     * @param {any} out
     * @returns {PlaybackState}
     */
    stateOf(method: string, index: number, out: any): PlaybackState;
    /**
     * @param {string} method
     * @param {number} index
     * @param {string} name
     * @param {Matrix4} target
     */
    nodeMatrixOf(method: string, index: number, name: string, target: Matrix4): Matrix4;
    /**
     * Whether a part is optional, and an instance is without it.
     * @param {number} index
     * @param {Part} part
     */
    hides(index: number, { pose }: Part): boolean;
    /**
     * The frame that a part of an instance is drawn in now, if it is baked.
     * @param {number} index
     * @param {Part} part
     */
    frameOf(index: number, { pose }: Part): Float32Array<ArrayBufferLike> | undefined;
    /**
     * Whether a ray surely misses a skin as it is posed now, which spares posing its vertices.
     * @param {number} index
     * @param {Part} part
     * @param {Matrix4} matrixWorld of the instance
     * @param {Ray} ray
     */
    misses(index: number, part: Part, matrixWorld: Matrix4, ray: Ray): boolean;
    /**
     * Fills a box around an instance as it is posed and equipped now, in its own space. Returns false,
     * having done nothing, if all instances of its kind look the same.
     * @param {number} index
     * @param {Box3} box
     */
    measure(index: number, box: Box3): boolean;
    /**
     * Gives an animated draw its clock, and the frames of its instances that are fading.
     * @param {Draw} draw
     * @param {DrawInputs} inputs
     */
    fill(draw: Draw, inputs: DrawInputs): void;
    #private;
}
export type PlayOptions = {
    /**
     * seconds over which it takes over from the pose before, and over which `then` takes over from it
     */
    fade?: number | undefined;
    /**
     * it may be 0 or negative
     */
    speed?: number | undefined;
    /**
     * seconds into the clip
     */
    startAt?: number | undefined;
    /**
     * the clip that follows, once this one has played to its end
     */
    then?: string | number | undefined;
};
export type PlaybackState = {
    /**
     * its number, or -1 at rest
     */
    clip: number;
    /**
     * the clip's, or empty at rest
     */
    name: string;
    /**
     * seconds into the clip
     */
    time: number;
    /**
     * whether a clip that does not loop has reached its end
     */
    finished: boolean;
};
import { Matrix4 } from 'three';
import type { Part } from '../drawing/part.js';
import type { Ray } from 'three';
import { Box3 } from 'three';
import type { Draw } from '../drawing/draw.js';
import type { DrawInputs } from '../drawing/draw.js';
import type { Drawing } from '../drawing/drawing.js';
import type { InstanceBuffer } from '../../index.js';
import type { Catalog } from '../models/catalog.js';
