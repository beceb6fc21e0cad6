export class PoseTable extends StaticSource {
    constructor();
    /** Whether most of it is left over from parts that have gone. */
    // @ts-ignore
    get isWasteful(): boolean;
    /**
     * Returns the pose's first texel.
     * @param {Pose | undefined} pose
     */
    acquire(pose: Pose | undefined): number;
    /** @param {Pose | undefined} pose */
    release(pose: Pose | undefined): void;
    #private;
}
import { StaticSource } from '../drawing/static-source.js';
import type { Pose } from '../animation/pose.js';
