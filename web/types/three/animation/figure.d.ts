export class Figure {
    /** @param {Clip[]} clips */
    constructor(clips: Clip[]);
    /** @type {Bake[]} those that its clips move. Levels with the same joints have the same one */
    bakes: Bake[];
    /** @type {Map<string, Place & {bake?: Bake}>} by name, each from the nearest level that has it */
    nodes: Map<string, Place & {
        bake?: Bake;
    }>;
    /** @type {ClipInfo[]} */
    clips: ClipInfo[];
    /**
     * Gives each mesh of one level its pose, and returns the clips that move any of the level's nodes.
     * @param {{method: string, fps: number, canFade: boolean}} context
     * @param {Object3D} level
     * @param {FoundMesh[]} meshes
     */
    addLevel(context: {
        method: string;
        fps: number;
        canFade: boolean;
    }, level: Object3D, meshes: FoundMesh[]): Clip[];
    #private;
}
import type { Bake } from './bake.js';
import type { Place } from './read-rig.js';
import type { ClipInfo } from './playback.js';
import type { Object3D } from 'three';
import type { FoundMesh } from '../models/drawn-nodes.js';
import type { Clip } from './bake.js';
