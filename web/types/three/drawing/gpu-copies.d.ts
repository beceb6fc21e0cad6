/**
 * One source's copy on each device. It keeps no renderer alive.
 * @template {{upload(device: any): unknown, dispose(): void}} Copy
 */
export class Copies<Copy extends {
    upload(device: any): unknown;
    dispose(): void;
}> {
    /**
     * @param {Source} source
     * @param {new (device: any, source: Source) => Copy} CopyClass
     */
    constructor(source: Source, CopyClass: new (device: any, source: Source) => Copy);
    /**
     * Sends what has changed, and returns the device's texture or buffer.
     * @param {Device} device
     */
    on(device: Device): unknown;
    dispose(): void;
    #private;
}
export function texturesOf(source: Source): Copies<TextureCopy>;
/** So that each buffer is on the GPU once, for all its meshes, parts and cameras. */
export const sharedTextures: Shared<import("../../core/source.js").Source, Copies<TextureCopy>>;
/**
 * A WebGL context or a WebGPU device. Its textures have four 32-bit integers a texel.
 */
export type Device = {
    /**
     * of a texture: a power of two
     */
    largestSide: number;
    createTexture: (width: number, height: number) => any;
    writeTexture: (texture: any, ...rectangle: Parameters<import("../../for-adapters.js").RectangleWriter>) => void;
    deleteTexture: (texture: any) => void;
};
import type { Source } from '../../for-adapters.js';
/** @import { Source } from '../../for-adapters.js' */
/**
 * A WebGL context or a WebGPU device. Its textures have four 32-bit integers a texel.
 * @typedef {object} Device
 * @property {number} largestSide of a texture: a power of two
 * @property {(width: number, height: number) => any} createTexture
 * @property {(texture: any, ...rectangle: Parameters<import('../../for-adapters.js').RectangleWriter>) => void} writeTexture
 * @property {(texture: any) => void} deleteTexture
 */
/** One source in one device's texture. */
declare class TextureCopy {
    /**
     * @param {Device} device
     * @param {Source} source
     */
    constructor(device: Device, source: Source);
    /**
     * Sends what has changed, and returns the texture.
     * @param {Device} device
     */
    upload(device: Device): any;
    dispose(): void;
    #private;
}
import { Shared } from './shared.js';
export {};
