/**
 * @param {{method: string, fps: number}} context
 * @param {PoseSampler} sampler
 * @param {RigReader} reader
 * @param {Clip[]} clips
 */
export function bakeOf(context: {
    method: string;
    fps: number;
}, sampler: PoseSampler, reader: RigReader, clips: Clip[]): Bake;
export function tableOf(bakes: Bake[]): BakeTable;
import type { PoseSampler } from './pose-sampler.js';
import type { RigReader } from './read-rig.js';
import type { Clip } from './bake.js';
import { Bake } from './bake.js';
/** Bakes end to end, so that one draw can use any of them. */
declare class BakeTable extends StaticSource {
    /** @param {Bake[]} bakes */
    constructor(bakes: Bake[]);
    bakes: Bake[];
}
import { StaticSource } from '../drawing/static-source.js';
export {};
