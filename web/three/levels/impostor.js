/** The last level of a model: one quad, and what the adapter's shaders need to show the model on it. */
import { Box3, Mesh, PlaneGeometry, Vector4 } from 'three';
import { findSurface, placeQuad } from './impostor-shading.js';

/** @import { Material, Texture, Vector3 } from 'three' */

/**
 * How a model lies in the unit sphere.
 * @typedef {object} Ball
 * @property {Vector3} center
 * @property {Vector3} stretch from ball space to the model's
 * @property {Vector3} half of the model's box, in ball space
 */

export class Impostor {
  placeQuad = placeQuad;
  findSurface = findSurface;

  /**
   * @param {Ball} ball
   * @param {{textures: Texture[], material: Material, isSphere: boolean, isPorous: boolean, tint?: string[]}} baked
   */
  constructor({ center, stretch, half }, { textures, material, isSphere, isPorous, tint }) {
    this.id = material.uuid;
    /** Colour and coverage; normal and depth; and roughness, metalness, occlusion and tint. */
    this.textures = textures;
    /** Any other material gets its outline, depth, normals and tint, but not its colours. */
    this.material = material;
    this.tint = tint;
    this.box = new Vector4(half.x, half.y, half.z, Number(isSphere));
    this.stretch = stretch;
    /** The one thing that its shader's code depends on. */
    this.isPorous = isPorous;

    // Only the signs of its vertices count, and it is culled by the model's own box.
    const geometry = new PlaneGeometry(Math.max(half.x, 1e-6), Math.max(half.y, 1e-6));
    geometry.boundingBox = new Box3(half.clone().negate(), half.clone());
    /** @type {Mesh} */
    this.mesh = Object.assign(new Mesh(geometry, material), { name: 'impostor', impostor: this });
    this.mesh.position.copy(center);
    this.mesh.scale.copy(stretch);
  }

  dispose() {
    for (const each of [...this.textures, this.material, this.mesh.geometry]) each.dispose();
  }
}
