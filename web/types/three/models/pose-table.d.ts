export class PoseTable extends StaticSource {
    constructor();
    /** The bakes of its parts, if any is baked. They are a texture of their own, which models share. */
    // @ts-ignore
    get frames(): StaticSource | undefined;
    /** Whether most of it is left over from parts that have gone. */
    // @ts-ignore
    get isWasteful(): boolean;
    /**
     * Gives a pose's bake its place in `frames`, if it has a bake.
     * @param {Pose | undefined} pose
     */
    reserve(pose: Pose | undefined): {
        start: number;
        length: number;
        users: number;
    } | undefined;
    /**
     * Returns the pose's first texel.
     * @param {Pose | undefined} pose
     */
    acquire(pose: Pose | undefined): number;
    /** @param {Pose | undefined} pose */
    release(pose: Pose | undefined): void;
    #private;
}
export type Entry = {
    start: number;
    length: number;
    users: number;
};
import { StaticSource } from '../drawing/static-source.js';
import type { Pose } from '../animation/pose.js';
