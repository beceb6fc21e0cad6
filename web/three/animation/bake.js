/**
 * Samples a model's clips into texels of four floats, for a shader to blend between.
 *
 * First comes a texel for each clip: its first frame, its number of steps, its duration, and 1 if it
 * loops. Then come the frames, of which the first is the rest pose. In a frame each mesh has the top
 * three rows of its matrix, then those of each of its bones, and then its morph weights, after that
 * of the base shape.
 */
import { Matrix4 } from 'three';

/** @import { AnimationClip, Mesh, SkinnedMesh } from 'three' */
/** @import { PoseSampler } from './pose-sampler.js' */

/** @typedef {{clip: AnimationClip, loop: boolean}} Clip */

/** The largest texture that every context has. */
const MOST_TEXELS = 2048 ** 2;

/** @param {Mesh} mesh */
export const bonesOf = (mesh) => /** @type {SkinnedMesh} */ (mesh).skeleton?.bones.length ?? 0;

/** @param {Mesh} mesh */
export const morphsOf = (mesh) => mesh.morphTargetInfluences?.length ?? 0;

/** @type {(floats: Float32Array, texel: number, matrix: Matrix4) => void} */
export function writeRows(floats, texel, { elements }) {
  for (let k = 0; k < 12; k++) floats[4 * texel + k] = elements[4 * (k % 4) + (k >> 2)];
}

export class Bake {
  /**
   * Where each mesh's matrix and weights are in a frame.
   * @type {Map<Mesh, {matrix: number, weights: number}>}
   */
  places = new Map();
  frameTexels = 0;
  frameCount = 0;

  /**
   * @param {string} method
   * @param {PoseSampler} sampler
   * @param {Mesh[]} meshes
   * @param {Clip[]} clips
   * @param {number} fps
   */
  constructor(method, sampler, meshes, clips, fps) {
    this.clipCount = clips.length;
    for (const mesh of meshes) {
      const weights = this.frameTexels + 3 + 3 * bonesOf(mesh);
      this.places.set(mesh, { matrix: this.frameTexels, weights });
      this.frameTexels = weights + (morphsOf(mesh) && Math.ceil((morphsOf(mesh) + 1) / 4));
    }
    const steps = clips.map(({ clip }) => Math.max(1, Math.ceil(clip.duration * fps - 1e-3)));
    const texels = clips.length + steps.reduce((sum, each) => sum + each + 1, 1) * this.frameTexels;
    if (texels > MOST_TEXELS) {
      throw new RangeError(
        `${method}: the clips would bake to ${texels} texels, and a texture is sure to hold only ${MOST_TEXELS}; use fewer clips, or a lower fps`,
      );
    }

    this.floats = new Float32Array(4 * texels);
    const rest = meshes.map((mesh) => sampler.nodes.get(mesh).matrixWorld.clone());
    const addFrame = () => {
      const start = this.frameStart(this.frameCount++);
      meshes.forEach((mesh, k) => this.#writeMesh(start, mesh, sampler.nodes.get(mesh), rest[k]));
    };
    addFrame();
    clips.forEach(({ clip, loop }, k) => {
      this.floats.set(
        [this.frameCount, steps[k], Math.max(clip.duration, 1e-6), Number(loop)],
        4 * k,
      );
      sampler.play(clip, steps[k], addFrame);
    });
  }

  /**
   * @param {number} start of the frame
   * @param {any} mesh
   * @param {any} posed its copy in the sampler
   * @param {Matrix4} rest
   */
  #writeMesh(start, mesh, posed, rest) {
    const { floats } = this;
    const place = /** @type {{matrix: number, weights: number}} */ (this.places.get(mesh));
    // A skinned mesh stays at rest and its bones do all the moving, so that there is only one blend.
    writeRows(floats, start + place.matrix, posed.skeleton ? rest : posed.matrixWorld);
    if (posed.skeleton) {
      const toMesh = rest.clone().invert();
      if (mesh.bindMode === 'detached')
        toMesh.multiply(posed.matrixWorld).multiply(mesh.bindMatrix.clone().invert());
      const matrix = new Matrix4();
      posed.skeleton.bones.forEach((/** @type {any} */ bone, /** @type {number} */ k) => {
        matrix
          .multiplyMatrices(toMesh, bone.matrixWorld)
          .multiply(mesh.skeleton.boneInverses[k])
          .multiply(mesh.bindMatrix);
        writeRows(floats, start + place.matrix + 3 + 3 * k, matrix);
      });
    }
    /** @type {number[]} */
    const weights = posed.morphTargetInfluences ?? [];
    const base = mesh.geometry.morphTargetsRelative
      ? 1
      : weights.reduce((left, each) => left - each, 1);
    if (weights.length) floats.set([base, ...weights], 4 * (start + place.weights));
  }

  /** @param {number} frame */
  frameStart(frame) {
    return this.clipCount + frame * this.frameTexels;
  }

  /**
   * The frame before a moment, and how far it is to the next, as the shader finds them.
   * @param {ArrayLike<number> | undefined} animation an instance's clip, time offset and speed
   * @param {number} time
   */
  momentOf(animation, time) {
    if (!animation || !(animation[0] >= 0 && animation[0] < this.clipCount))
      return { frame: 0, blend: 0 };
    const [first, steps, duration, loops] = this.floats.subarray(4 * Math.floor(animation[0]));
    const share = (time * animation[2] + animation[1]) / duration;
    const progress = steps * (loops ? share - Math.floor(share) : Math.min(Math.max(share, 0), 1));
    const step = Math.min(Math.floor(progress), steps - 1);
    return { frame: first + step, blend: progress - step };
  }

  /**
   * One float of a frame.
   * @param {{frame: number, blend: number}} moment
   * @param {number} at in floats
   */
  valueAt({ frame, blend }, at) {
    const here = 4 * this.frameStart(frame) + at;
    return blend
      ? this.floats[here] * (1 - blend) + this.floats[here + 4 * this.frameTexels] * blend
      : this.floats[here];
  }

  /**
   * @param {{frame: number, blend: number}} moment
   * @param {number} texel in a frame
   */
  matrixAt(moment, texel, matrix = new Matrix4()) {
    for (let k = 0; k < 12; k++)
      matrix.elements[4 * (k % 4) + (k >> 2)] = this.valueAt(moment, 4 * texel + k);
    return matrix;
  }
}
