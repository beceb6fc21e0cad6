/** Finds the joints in a model's tree, and how its other nodes hang from them. */
import { Matrix4, Object3D } from 'three';
import { remember } from '../../base/remember.js';
import { localMatrixOf } from './pose-sampler.js';
import { rowsOf } from './rows.js';

/** @import { Skeleton } from 'three' */
/** @import { PoseSampler } from './pose-sampler.js' */
/** @import { Joint, Morph, PaletteEntry, Rig } from '../../for-adapters.js' */
/** @import { Clip } from './bake.js' */

/** @typedef {{joint: number, offset: Matrix4}} Place a node's matrix is a joint's times `offset` */
/** @typedef {{node: any, property: string, size: number, group: number, at: number, owner: Object3D}} Channel */

/** The groups of a rig's locals, in their order. */
const [QUATERNIONS, OTHERS_THAT_MOVE, CONSTANTS] = [0, 1, 2];

const IDENTITY = new Matrix4();
const UNMOVED = new Object3D();

/**
 * Where every node of a tree is, relative to the nearest joint at or above it.
 * @param {Object3D} root
 * @param {(node: Object3D, parent: Place) => number | undefined} [addJoint] numbers the node, if it is a joint
 */
export function placesOf(root, addJoint) {
  /** @type {Map<Object3D, Place>} */
  const places = new Map();
  /** @type {(node: Object3D, parent: Place) => void} */
  const visit = (node, parent) => {
    const joint = addJoint?.(node, parent);
    const place = joint
      ? { joint, offset: IDENTITY }
      : { joint: parent.joint, offset: localMatrixOf(node).premultiply(parent.offset) };
    places.set(node, place);
    for (const child of node.children) visit(child, place);
  };
  visit(root, { joint: 0, offset: IDENTITY });
  return places;
}

/** A model's rig, with what ties this copy of the model to it. Nodes here are the sampler's. */
export class RigReader {
  /** @type {Map<Object3D, Set<string>>} the properties that clips move */
  #moved = new Map();
  /** @type {Channel[]} */
  #channels = [];
  /** @type {(() => Joint)[]} they need their channels' places, which are known last */
  #jointMakers = [];
  /** @type {PaletteEntry[]} */
  #palette = [];
  /** @type {Map<string, number>} */
  #runs = new Map();
  /** @type {Map<Object3D, Channel>} */
  #weights = new Map();
  /** @type {Object3D} */
  #root;

  /** @type {Map<Skeleton, number>} the texel of its first bone in a frame */
  skeletons = new Map();
  /** @type {Map<Object3D, Morph>} */
  morphs = new Map();
  /** @type {{texel: number, undo: Matrix4}[]} for each joint, a palette entry and what makes it the joint's world */
  anchors = [];

  /**
   * @param {PoseSampler} sampler
   * @param {Clip[]} clips
   */
  constructor(sampler, clips) {
    const nodes = [...sampler.nodes.values()];
    const movedOf = (/** @type {Object3D} */ node) => remember(this.#moved, node, () => new Set());
    for (const { name } of clips.flatMap(({ clip }) => clip.tracks)) {
      const target = sampler.targetOf(name);
      if (target) movedOf(target.node).add(target.property);
    }
    this.#root = sampler.root;
    for (const { rootMotion } of clips) {
      const node = rootMotion && sampler.root.getObjectByName(rootMotion);
      if (node) movedOf(node).add('position');
    }
    for (const node of nodes) {
      node.skeleton?.bones.forEach(movedOf);
      if (node.morphTargetInfluences?.length) movedOf(node);
    }
    this.#addJoint(UNMOVED, { joint: 0, offset: IDENTITY }, new Set());
    this.places = placesOf(sampler.root, (node, parent) => {
      const moved = this.#moved.get(node);
      return moved && this.#addJoint(node, parent, moved);
    });
    for (const { skeleton } of nodes) if (skeleton) this.#addSkeleton(skeleton);
    this.#jointMakers.forEach((_, joint) => this.anchors[joint] ?? this.#addEntry(joint, IDENTITY));
    this.description = this.#describe();
  }

  /** @param {Object3D} node */
  placeOf(node) {
    return /** @type {Place} */ (this.places.get(node));
  }

  /**
   * The joint of a clip's `rootMotion`, or 0 if this level has no such node.
   * @param {string | undefined} name
   */
  jointNamed(name) {
    const node = name && this.#root.getObjectByName(name);
    return node ? this.placeOf(node).joint : 0;
  }

  /**
   * For each node: where the moving quaternions of it and all under it start and end in the locals, and the same
   * for the other moving floats. Joints are numbered depth first, so each is one range.
   */
  rangesByNode() {
    const ranges = new Map([...this.places.keys()].map((node) => [node, [2 ** 30, 0, 2 ** 30, 0]]));
    for (const { owner, group, at, size } of this.#channels) {
      for (
        let node = owner, range;
        group !== CONSTANTS && (range = ranges.get(node));
        node = /** @type {any} */ (node.parent)
      ) {
        range[2 * group] = Math.min(range[2 * group], at);
        range[2 * group + 1] = Math.max(range[2 * group + 1], at + size);
      }
    }
    return ranges;
  }

  /** @type {(node: any, parent: Place, moved: Set<string>) => number} */
  #addJoint(node, parent, moved) {
    // Without `matrixAutoUpdate`, three.js ignores a node's position, rotation and scale.
    const placed = node.matrixAutoUpdate ? node : UNMOVED;
    const lead = placed === node ? parent.offset : parent.offset.clone().multiply(node.matrix);
    /** @type {(node: any, property: string, size: number, moves?: boolean) => Channel} */
    const add = (source, property, size, moves = moved.has(property)) => {
      const group = !moves ? CONSTANTS : property === 'quaternion' ? QUATERNIONS : OTHERS_THAT_MOVE;
      const channel = { node: source, property, size, group, at: 0, owner: node };
      this.#channels.push(channel);
      return channel;
    };
    // AnimationMixer mixes angles as plain numbers.
    const byAngles = moved.has('rotation') && !moved.has('quaternion');
    const [position, scale] = [add(placed, 'position', 3), add(placed, 'scale', 3)];
    const rotation = byAngles ? add(placed, 'rotation', 3) : add(placed, 'quaternion', 4);
    const targets = node.morphTargetInfluences?.length;
    if (targets) this.#weights.set(node, add(node, 'morphTargetInfluences', targets));
    const maker = () => ({
      parent: parent.joint,
      lead: lead.equals(IDENTITY) ? undefined : rowsOf(lead),
      pivot: placed.pivot?.clone(),
      order: byAngles ? placed.rotation.order : undefined,
      position: position.at,
      rotation: rotation.at,
      scale: scale.at,
    });
    return this.#jointMakers.push(maker) - 1;
  }

  /**
   * Skeletons with the same bones and inverses share one run of the palette.
   * @param {Skeleton} skeleton
   */
  #addSkeleton(skeleton) {
    const joints = skeleton.bones.map((bone) => this.placeOf(bone).joint);
    const key = `${joints} ${skeleton.boneInverses.map(({ elements }) => elements)}`;
    const texel = remember(this.#runs, key, () => {
      joints.forEach((joint, k) => this.#addEntry(joint, skeleton.boneInverses[k]));
      return 3 * (this.#palette.length - joints.length);
    });
    this.skeletons.set(skeleton, texel);
  }

  /** @type {(joint: number, inverse: Matrix4) => void} */
  #addEntry(joint, inverse) {
    if (inverse.determinant())
      this.anchors[joint] ??= { texel: 3 * this.#palette.length, undo: inverse.clone().invert() };
    this.#palette.push({ joint, inverse: rowsOf(inverse) });
  }

  /** @returns {Rig} */
  #describe() {
    let floats = 0;
    const [quaternionFloats, movingFloats] = [QUATERNIONS, OTHERS_THAT_MOVE, CONSTANTS].map(
      (group) => {
        for (const channel of this.#channels)
          if (channel.group === group) channel.at = (floats += channel.size) - channel.size;
        return floats;
      },
    );
    let frameTexels = 3 * this.#palette.length;
    for (const [node, { at, size }] of this.#weights) {
      const relative = Boolean(Reflect.get(node, 'geometry')?.morphTargetsRelative);
      this.morphs.set(node, { at, count: size, relative, texel: frameTexels });
      frameTexels += Math.ceil((size + 1) / 4);
    }
    return {
      joints: this.#jointMakers.map((make) => make()),
      palette: this.#palette,
      morphs: [...this.morphs.values()],
      rest: this.readLocals(new Float32Array(floats)),
      quaternionFloats,
      movingFloats,
      frameTexels,
    };
  }

  /**
   * Copies the sampler's pose, or as much of it as fits.
   * @param {Float32Array} locals
   */
  readLocals(locals) {
    for (const { node, property, size, at } of this.#channels) {
      if (at >= locals.length) continue;
      const value = node[property];
      if (Array.isArray(value)) locals.set(value, at);
      else {
        locals[at] = value.x;
        locals[at + 1] = value.y;
        locals[at + 2] = value.z;
        if (size === 4) locals[at + 3] = value.w;
      }
    }
    return locals;
  }
}
