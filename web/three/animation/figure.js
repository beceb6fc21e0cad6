/** What playback needs to know of one kind's model: its clips, its bakes and its nodes. */
import { Matrix4 } from 'three';
import { durationOf } from './bake.js';
import { BakedPose, Pose } from './pose.js';
import { PoseSampler } from './pose-sampler.js';
import { placesOf, RigReader } from './read-rig.js';
import { bakeOf } from './shared-bakes.js';

/** @import { Object3D } from 'three' */
/** @import { FoundMesh } from '../models/drawn-nodes.js' */
/** @import { Bake, Clip } from './bake.js' */
/** @import { ClipInfo } from './playback.js' */
/** @import { Place } from './read-rig.js' */

const IDENTITY = new Matrix4();

/** @param {any} node */
const isSkin = (node) => node.skeleton?.bones.length > 0;

export class Figure {
  /** @type {Bake[]} those that its clips move. Levels with the same joints have the same one */
  bakes = [];
  /** @type {Map<string, Place & {bake?: Bake}>} by name, each from the nearest level that has it */
  nodes = new Map();
  #clips;

  /** @param {Clip[]} clips */
  constructor(clips) {
    this.#clips = clips;
    /** @type {ClipInfo[]} */
    this.clips = clips.map(({ clip, loop }) => ({
      name: clip.name,
      duration: durationOf(clip),
      loop,
    }));
  }

  /**
   * Gives each mesh of one level its pose, and returns the clips that move any of the level's nodes.
   * @param {{method: string, fps: number, canFade: boolean}} context
   * @param {Object3D} level
   * @param {FoundMesh[]} meshes
   */
  addLevel(context, level, meshes) {
    const clips = this.#clips;
    const rigged = clips.length || meshes.some(({ node }) => isSkin(node));
    const sampler = rigged ? new PoseSampler(context.method, level) : undefined;
    const moving = clips.filter(({ clip }) => sampler?.tracksOf(clip).length);
    if (sampler && (moving.length || meshes.some(({ node }) => isSkin(node))))
      this.#bake(context, sampler, meshes, moving.length ? clips : []);
    // A lone mesh is found among its kind's parts, which spares memory where there are thousands of kinds.
    else if (level.children.length || !meshes.length) this.#name(placesOf(level));
    for (const mesh of meshes) {
      if (mesh.needs || !mesh.matrix.equals(IDENTITY)) mesh.pose ??= new Pose(mesh.matrix);
      if (mesh.pose) mesh.pose.needs = mesh.needs;
    }
    return moving;
  }

  /**
   * @param {{method: string, fps: number, canFade: boolean}} context
   * @param {PoseSampler} sampler
   * @param {FoundMesh[]} meshes
   * @param {Clip[]} clips
   */
  #bake(context, sampler, meshes, clips) {
    const reader = new RigReader(
      sampler,
      clips.map(({ clip }) => clip),
    );
    const bake = bakeOf(context, sampler, reader, clips);
    if (clips.length && !this.bakes.includes(bake)) this.bakes.push(bake);
    const blendTexel = this.bakes
      .slice(0, this.bakes.indexOf(bake))
      .reduce((sum, { rig }) => sum + rig.frameTexels, 0);
    for (const mesh of meshes) {
      const node = /** @type {any} */ (mesh.node);
      if (!clips.length && !isSkin(node)) continue;
      const pose = new BakedPose(bake, reader, node, sampler.nodes.get(node), context.canFade);
      mesh.pose = Object.assign(pose, { blendTexel });
    }
    this.#name(reader.places, bake);
  }

  /**
   * @param {Map<Object3D, Place>} places
   * @param {Bake} [bake]
   */
  #name(places, bake) {
    for (const [{ name }, place] of places)
      if (name && !this.nodes.has(name)) this.nodes.set(name, { ...place, bake });
  }
}
