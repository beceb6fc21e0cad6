export class Rig {
    /** @param {RigDescription} description */
    constructor({ joints, palette, morphs, rest, quaternionFloats, movingFloats, frameTexels }: RigDescription);
    joints: Joint[];
    palette: PaletteEntry[];
    morphs: Morph[];
    rest: Float32Array<ArrayBufferLike>;
    quaternionFloats: number;
    movingFloats: number;
    frameTexels: number;
    locals: Float32Array<ArrayBuffer>;
    worlds: Float32Array<ArrayBuffer>;
    /**
     * Moves the locals towards another pose, as AnimationMixer mixes two actions.
     * @param {Float32Array} other
     * @param {number} share
     */
    mixIn(other: Float32Array, share: number): void;
    /** Works out the worlds from the locals, whose quaternions may be of any length. */
    updateWorlds(): void;
    /**
     * Writes the frame for the locals.
     * @param {Float32Array} out
     * @param {number} texel
     */
    writeFrame(out: Float32Array, texel: number): void;
}
/**
 * A bone, or a node that a clip moves. Joint 0 stands for the model itself, and parents come first.
 */
export type Joint = {
    parent: number;
    /**
     * the matrix of the fixed nodes between the parent and this
     */
    lead: Float32Array | undefined;
    pivot: Vector3 | undefined;
    /**
     * if clips give the rotation as angles, and not as a quaternion
     */
    order: EulerOrder | undefined;
    /**
     * where it is in the locals
     */
    position: number;
    /**
     * where it is in the locals
     */
    rotation: number;
    /**
     * where it is in the locals
     */
    scale: number;
};
/**
 * it is the joint's world times `inverse`
 */
export type PaletteEntry = {
    joint: number;
    inverse: Float32Array;
};
/**
 * `at` is in the locals
 */
export type Morph = {
    at: number;
    count: number;
    relative: boolean;
    texel: number;
};
export type RigDescription = {
    joints: Joint[];
    palette: PaletteEntry[];
    morphs: Morph[];
    /**
     * the locals: first the quaternions that clips move, then the other
     * values that they move, and then the constants
     */
    rest: Float32Array;
    /**
     * how many of the locals are in the first group
     */
    quaternionFloats: number;
    /**
     * how many are in the first two
     */
    movingFloats: number;
    frameTexels: number;
};
import type { Vector3 } from 'three';
import type { EulerOrder } from 'three';
