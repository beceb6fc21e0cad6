/** What playback needs to know of one kind's model: its clips, its bakes and its nodes. */
import { Matrix4 } from 'three';
import { remember } from '../../base/remember.js';
import { durationOf } from './bake.js';
import { BakedPose, Pose } from './pose.js';
import { PoseSampler } from './pose-sampler.js';
import { probesOf } from './probes.js';
import { placesOf, RigReader } from './read-rig.js';
import { bakeOf } from './shared-bakes.js';

/** @import { Object3D } from 'three' */
/** @import { FigureData } from '../../for-adapters.js' */
/** @import { Part } from '../drawing/part.js' */
/** @import { FoundMesh } from '../models/drawn-nodes.js' */
/** @import { Bake, Clip } from './bake.js' */
/** @import { Place } from './read-rig.js' */

const IDENTITY = new Matrix4();

/** @param {any} node */
const isSkin = (node) => node.skeleton?.bones.length > 0;

/**
 * What the core calls a node: the FNV-1a hash of its name's code points, and never 0. Saved playback holds it.
 * @param {string} name
 */
export const maskNameOf = (name) =>
  [...name].reduce(
    (hash, letter) => Math.imul(hash ^ Number(letter.codePointAt(0)), 16777619),
    2166136261,
  ) >>> 0 || 1;

export class Figure {
  /** @type {Bake[]} those that its clips move. Levels with the same joints have the same one */
  bakes = [];
  /** @type {Map<string, Place & {bake?: Bake}>} by name, each from the nearest level that has it */
  nodes = new Map();
  #clips;
  /** @type {Map<Bake, Map<string, number[]>>} for each node's name, the words of an `ib_mask` */
  #masks = new Map();
  /** @type {FigureData | undefined} */
  #data;

  /** @param {Clip[]} clips */
  constructor(clips) {
    this.#clips = clips;
    this.clips = clips.map(({ clip, loop, events }) => ({
      name: clip.name,
      duration: durationOf(clip),
      loop,
      eventNames: Object.entries(events).flatMap(([name, times]) => times.map(() => name)),
      eventTimes: Object.values(events).flat(),
    }));
    /** @type {Map<unknown, number>} each clip's number, by that and by its name */
    this.clipNumbers = new Map();
    this.clips.forEach(({ name }, k) => remember(this.clipNumbers.set(k, k), name, () => k));
  }

  /**
   * As the core takes it, or nothing if it has no clips.
   * @param {Part[]} parts its own
   */
  dataFor(parts) {
    if (!this.bakes.length) return undefined;
    return (this.#data ??= {
      clips: this.clips,
      rigs: this.bakes.map((sampled) => ({
        sampled,
        masks: [...(this.#masks.get(sampled)?.values() ?? [])],
      })),
      probes: probesOf(this.bakes[0], parts),
    });
  }

  /**
   * Gives each mesh of one level its pose, and returns the clips that move any of the level's nodes.
   * @param {{method: string, fps: number, canMix: boolean}} context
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
   * @param {{method: string, fps: number, canMix: boolean}} context
   * @param {PoseSampler} sampler
   * @param {FoundMesh[]} meshes
   * @param {Clip[]} clips
   */
  #bake(context, sampler, meshes, clips) {
    const reader = new RigReader(sampler, clips);
    const bake = bakeOf(context, sampler, reader, clips);
    if (clips.length && !this.bakes.includes(bake)) this.bakes.push(bake);
    for (const [{ name }, ranges] of clips.length ? reader.rangesByNode() : [])
      if (name)
        remember(
          remember(this.#masks, bake, () => new Map()),
          name,
          () => [maskNameOf(name), ...ranges],
        );
    const blendTexel = this.bakes
      .slice(0, this.bakes.indexOf(bake))
      .reduce((sum, { rig }) => sum + rig.frameTexels, 0);
    for (const mesh of meshes) {
      const node = /** @type {any} */ (mesh.node);
      if (!clips.length && !isSkin(node)) continue;
      const pose = new BakedPose(bake, reader, node, sampler.nodes.get(node), context.canMix);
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
