/** @import { Material, Texture, Vector3 } from 'three' */
/**
 * How a model lies in the unit sphere.
 * @typedef {object} Ball
 * @property {Vector3} center
 * @property {Vector3} stretch from ball space to the model's
 * @property {Vector3} half of the model's box, in ball space
 */
export class Impostor {
    /**
     * @param {Ball} ball
     * @param {{textures: Texture[], material: Material, isSphere: boolean, isPorous: boolean, tint?: string[]}} baked
     */
    constructor({ center, stretch, half }: Ball, { textures, material, isSphere, isPorous, tint }: {
        textures: Texture[];
        material: Material;
        isSphere: boolean;
        isPorous: boolean;
        tint?: string[];
    });
    placeQuad: typeof placeQuad;
    findSurface: typeof findSurface;
    id: string;
    /** Colour and coverage; normal and depth; and roughness, metalness, occlusion and tint. */
    textures: Texture<any, import("three").TextureEventMap>[];
    /** Any other material gets its outline, depth, normals and tint, but not its colours. */
    material: Material<import("three").MaterialEventMap>;
    tint: string[] | undefined;
    box: Vector4;
    stretch: Vector3;
    /** The one thing that its shader's code depends on. */
    isPorous: boolean;
    /** @type {Mesh} */
    mesh: Mesh;
    dispose(): void;
}
/**
 * How a model lies in the unit sphere.
 */
export type Ball = {
    center: Vector3;
    /**
     * from ball space to the model's
     */
    stretch: Vector3;
    /**
     * of the model's box, in ball space
     */
    half: Vector3;
};
import { placeQuad } from './impostor-shading.js';
import { findSurface } from './impostor-shading.js';
import type { Texture } from 'three';
import type { Material } from 'three';
import { Vector4 } from 'three';
import type { Vector3 } from 'three';
import { Mesh } from 'three';
