/**
 * @param {Piece[]} pieces
 * @returns {Ball}
 */
export function ballAround(pieces: Piece[]): Ball;
/**
 * @param {{model: Object3D, meshes: Piece[], tint?: string[], ball: Ball, isSphere: boolean}} subject
 * @param {BakingTools} tools
 */
export function bakeAtlas({ model, meshes, tint, ball, isSphere }: {
    model: Object3D;
    meshes: Piece[];
    tint?: string[];
    ball: Ball;
    isSphere: boolean;
}, { renderer, baker, pause }: BakingTools): Promise<Atlas>;
/**
 * What differs between the renderers.
 */
export type Baker = {
    checkRenderer: (method: string, renderer: any) => void;
    /**
     * throws if it cannot draw
     */
    whenReady: (renderer: any) => unknown;
    newTarget: (width: number, height: number) => RenderTarget;
    /**
     * which
     * draws `encodeSurface`'s output for that pass
     */
    newMaterial: (source: Material, tinted: boolean, pass: {
        value: number;
    }) => Material;
    /**
     * turns off what else would change the picture, and
     * returns a function that puts it back
     */
    suspend: (renderer: any) => () => void;
    read: (renderer: any, target: any) => Promise<Uint8Array>;
    readsTopFirst: (renderer: any) => boolean;
};
export type BakingTools = {
    renderer: any;
    baker: Baker;
    pause: Pause;
};
import type { Piece } from './pieces.js';
import type { Ball } from './impostor.js';
import type { Object3D } from 'three';
import { Atlas } from './impostor-atlas.js';
import type { RenderTarget } from 'three';
import type { Material } from 'three';
import type { Pause } from './pieces.js';
