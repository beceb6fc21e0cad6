/** The last level of a model: one quad, and what the adapter's shaders need to show the model on it. */
import { Box3, Mesh, PlaneGeometry, Vector3, Vector4 } from 'three';
import { unreadableGeometry } from '../objects/unreadable-geometry.js';
import { bendLight, findSurface, placeQuad, unitTowardsEye } from './impostor-shading.js';
import { GLOW, toTexture } from './impostor-textures.js';
import { impostorMaterialLike, showsAlpha } from './materials.js';
import { isSeen } from './subject.js';

/** @import { Color, Material } from 'three' */
/** @import { Subject } from './subject.js' */

/**
 * An impostor as plain data. In _ball space_ the model has been moved and stretched to fill the unit sphere.
 * @typedef {object} BakedImpostor
 * @property {number[]} center
 * @property {number[]} stretch from ball space to the model's
 * @property {number[]} half of the model's box, in ball space
 * @property {boolean} isSphere whether there are views from below
 * @property {boolean} isPorous whether it is like leaves, or else has an outline
 * @property {number} gain multiplies its coverage
 * @property {[mesh: number, slot: number]} main where the material is that covers most
 * @property {number[]} color that material's, when it was baked
 * @property {number[]} hue what its map and vertex colours make of white, over the baked brightness
 * @property {number} glow what the brightest glow in the texture stands for
 * @property {Uint8Array[]} textures
 */

/** In pixels across. */
const SPECK = 5;

const UNREADABLE =
  'An impostor can be drawn only by an InstanceBufferModel, and has no vertices to copy or export. To store built levels, use their serialize() and loadLevels()';

/** @type {(baked: Pick<BakedImpostor, 'main'>, subject: Subject) => Material & {color: Color}} */
export const mainMaterialOf = ({ main }, { meshes }) =>
  /** @type {any[]} */ ([meshes[main?.[0]]?.node.material]).flat()[main?.[1]];

export class Impostor {
  placeQuad = placeQuad;
  findSurface = findSurface;
  bendLight = bendLight;
  unitTowardsEye = unitTowardsEye;
  /** A speck shows only the nearest view, and writes no depth, so that a GPU can skip it where it is hidden. */
  isSpeck = false;

  /**
   * @param {BakedImpostor} baked
   * @param {Subject} subject
   */
  constructor(baked, subject) {
    const [center, stretch, half] = [baked.center, baked.stretch, baked.half].map(
      (each) => new Vector3(...each),
    );
    const main = mainMaterialOf(baked, subject);
    this.baked = baked;
    this.textures = baked.textures.map(toTexture);
    /** Its shader's code depends on this, and on `isSpeck`. */
    this.glows = GLOW in this.textures;
    /** Any other material but a clone gets its outline, depth, normals and tint, and not its colours. */
    this.material = impostorMaterialLike(main, baked.glow);
    this.id = this.material.uuid;
    this.tint = subject.tint;
    /** As ImpostorUniforms in impostor-shading.js. */
    this.uniforms = {
      box: new Vector4(...half, Number(baked.isSphere)),
      stretch: new Vector4(...stretch, Number(showsAlpha(main))),
      hue: new Vector4(...baked.hue, Number(baked.isPorous)),
      bakedColor: new Vector4(...baked.color, baked.gain),
      get color() {
        return main.color;
      },
    };

    /** What a model draws. Only the signs of its vertices count, and it is culled by the model's own box. */
    this.quad = new PlaneGeometry(Math.max(half.x, 1e-6), Math.max(half.y, 1e-6));
    this.quad.boundingBox = new Box3(half.clone().negate(), half.clone());
    // Anything else would show that as a white rectangle. Copies of the mesh share this, and so still work.
    const geometry = Object.assign(unreadableGeometry(UNREADABLE, 2), {
      impostor: this,
      boundingBox: this.quad.boundingBox.clone(),
    });
    /** @type {Mesh} */
    this.mesh = Object.assign(new Mesh(geometry, this.material), { name: 'impostor' });
    // After all else that is opaque, so that it finds the alpha of whatever is behind it: see its material.
    this.mesh.renderOrder = 0.5;
    this.mesh.position.copy(center);
    this.mesh.scale.copy(stretch);
    for (const flag of /** @type {const} */ (['castShadow', 'receiveShadow']))
      this.mesh[flag] = subject.meshes.some((mesh) => isSeen(mesh) && mesh.node[flag]);

    /** @type {Impostor} the same, for when it is a few pixels across */
    this.speck = Object.assign(Object.create(this), { isSpeck: true, id: `${this.id} speck` });
    /** As a level's: it is one pixel when the speck takes over. */
    this.speckError = (2 * Math.max(...baked.stretch)) / SPECK;
  }

  /** @param {number} gain */
  setGain(gain) {
    this.uniforms.bakedColor.w = this.baked.gain = gain;
  }

  /** @param {Material} material */
  isOwn(material) {
    return material.userData.isImpostorMaterial === true;
  }

  dispose() {
    for (const each of [...this.textures, this.material, this.quad]) each.dispose();
  }
}
