/** Checks a model, and takes it apart. */
import { Matrix4 } from 'three';
import {
  checkArray,
  checkBoolean,
  checkRecord,
  warnOnce,
  wrongType,
  wrongValue,
} from '../../for-adapters.js';
import { Bake, bonesOf } from '../animation/bake.js';
import { BakedPose, Pose } from '../animation/pose.js';
import { localMatrixOf, PoseSampler } from '../animation/pose-sampler.js';
import { Part } from '../drawing/part.js';
import { checkGeometry, customFieldsOf } from '../objects/arguments.js';

/** @import { AnimationClip, Mesh, Object3D } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { Clip } from '../animation/bake.js' */

/**
 * @typedef {object} DetailedModel
 * @property {(Object3D | null)[]} levels the last serves those beyond, and null draws nothing
 * @property {Object3D | null} [shadow] casts shadows in their place; with null, nothing does
 * @property {(AnimationClip | {clip: AnimationClip, loop?: boolean})[]} [clips]
 * @property {string[]} [tint] the materials or nodes that an instance's colour applies to; by default, all
 */
/** @typedef {Object3D | DetailedModel} Model */
/** @typedef {{node: Mesh, matrix: Matrix4, inTintedNode: boolean, pose?: Pose}} FoundMesh */
/** @typedef {{method: string, instances: InstanceBuffer, levelCount: number, fps: number}} Context */

const UNSUPPORTED = {
  isInstancedMesh: 'an InstancedMesh',
  isBatchedMesh: 'a BatchedMesh',
  isSprite: 'a Sprite',
  isLOD: 'an LOD',
};

const IDENTITY = new Matrix4();

/** @type {(method: string, name: string, object: any) => Object3D} */
function checkObject(method, name, object) {
  if (object?.isObject3D) return object;
  throw wrongType(method, name, 'an Object3D', object);
}

/** @type {(method: string, name: string, entry: any) => Clip} */
function checkClip(method, name, entry) {
  const { clip, loop = true } = entry?.tracks
    ? { clip: entry }
    : checkRecord(method, name, entry, ['clip', 'loop']);
  if (!Array.isArray(clip?.tracks))
    throw wrongType(method, name, 'an AnimationClip, or {clip, loop}', entry);
  if (!(clip.duration >= 0 && clip.duration < Infinity))
    throw wrongValue(method, `${name}.duration`, 'finite and not negative', clip.duration);
  return { clip, loop: checkBoolean(method, `${name}.loop`, loop) };
}

/**
 * @param {string} method
 * @param {string} name
 * @param {any} model
 */
function checkModel(method, name, model) {
  if (!model?.isObject3D && !model?.levels)
    throw wrongType(
      method,
      name,
      'an Object3D, such as gltf.scene, or {levels, shadow, clips}',
      model,
    );
  const {
    levels,
    shadow,
    clips = [],
    tint,
  } = model.isObject3D
    ? { levels: [model], shadow: undefined, tint: undefined }
    : checkRecord(method, name, model, ['levels', 'shadow', 'clips', 'tint']);
  if (!checkArray(method, `${name}.levels`, levels).length)
    throw wrongValue(method, `${name}.levels`, 'at least one', levels);
  return {
    levels: Array.from(levels, (level, k) =>
      level === null ? null : checkObject(method, `${name}.levels[${k}]`, level),
    ),
    shadow: shadow == null ? shadow : checkObject(method, `${name}.shadow`, shadow),
    clips: Array.from(checkArray(method, `${name}.clips`, clips), (clip, k) =>
      checkClip(method, `${name}.clips[${k}]`, clip),
    ),
    tint:
      tint === undefined
        ? undefined
        : Array.from(checkArray(method, `${name}.tint`, tint), (each, k) => {
            if (typeof each === 'string') return each;
            throw wrongType(method, `${name}.tint[${k}]`, 'the name of a material or a node', each);
          }),
  };
}

/**
 * What a renderer would draw of it: meshes, lines and points.
 * @param {Context} context
 * @param {Object3D} model
 * @param {string[]} tint
 */
function meshesOf({ method, instances }, model, tint) {
  /** @type {FoundMesh[]} */
  const found = [];
  /** @type {(node: any, parentMatrix: Matrix4, inTintedNode: boolean) => void} */
  const visit = (node, parentMatrix, inTintedNode) => {
    if (!node.visible) return;
    const refuse = (/** @type {string} */ what) =>
      new RangeError(`${method}: "${node.name}" in a model is ${what}, which cannot be instanced`);
    for (const flag in UNSUPPORTED) if (node[flag]) throw refuse(Reflect.get(UNSUPPORTED, flag));
    const matrix = localMatrixOf(node).premultiply(parentMatrix);
    inTintedNode ||= tint.includes(node.name);
    if (node.isMesh || node.isLine || node.isPoints) {
      checkGeometry(method, `the geometry of "${node.name}"`, node.geometry, instances);
      if (node.isLineSegments2 || node.isWireframe)
        warnOnce(
          `${method}: "${node.name}" in a model is a ${node.type}, which is instanced already and so is not drawn; use LineSegments`,
        );
      else found.push({ node, matrix, inTintedNode });
    }
    for (const child of node.children) visit(child, matrix, inTintedNode);
  };
  visit(model, IDENTITY, false);
  return found;
}

/**
 * Gives each mesh its pose. Those that any clip or bone moves share one bake.
 * @param {Context} context
 * @param {Object3D} model
 * @param {FoundMesh[]} meshes
 * @param {Clip[]} clips
 * @returns {Clip[]} those that move any of its nodes
 */
function poseMeshes({ method, fps }, model, meshes, clips) {
  const sampler =
    (clips.length || meshes.some(({ node }) => bonesOf(node))) && new PoseSampler(method, model);
  const moving = sampler ? clips.filter(({ clip }) => sampler.tracksOf(clip).length) : [];
  const baked = meshes.map(({ node }) => node).filter((node) => moving.length || bonesOf(node));
  const bake =
    sampler && baked.length && new Bake(method, sampler, baked, moving.length ? clips : [], fps);
  for (const mesh of meshes) {
    if (bake && bake.places.has(mesh.node)) mesh.pose = new BakedPose(bake, mesh.node);
    else if (!mesh.matrix.equals(IDENTITY)) mesh.pose = new Pose(mesh.matrix);
  }
  return moving;
}

/**
 * @param {Context} context
 * @param {string} name
 * @param {Object3D[]} objects
 * @param {string[]} tint
 */
function checkTint({ method }, name, objects, tint) {
  const names = new Set();
  for (const object of objects)
    object.traverse((/** @type {any} */ node) =>
      [node, node.material ?? []].flat().forEach((each) => names.add(each?.name)),
    );
  const unknown = tint.find((each) => !names.has(each));
  if (unknown === undefined) return;
  const known = [...names].filter(Boolean).join(', ') || 'none has a name';
  throw wrongValue(
    method,
    `each of ${name}.tint`,
    `one of its materials or nodes (${known})`,
    unknown,
  );
}

/**
 * @param {Context} context
 * @param {string} name of the argument
 * @param {Model} model
 * @param {number} [kind]
 * @returns {Part[]}
 */
export function readModel(context, name, model, kind) {
  const { method, instances, levelCount } = context;
  const { levels, shadow, clips, tint } = checkModel(method, name, model);
  if (levels.length > levelCount) {
    const most = `at most ${levelCount}, or else give lod or lodSizes for each`;
    throw wrongValue(method, `${name}.levels.length`, most, levels.length);
  }
  const field = clips.length && customFieldsOf(instances).find((each) => each.name === 'animation');
  if (clips.length && !(field && field.size === 3 && field.type === 'float32')) {
    throw new RangeError(
      `${method}: clips need a buffer that was made with {attributes: {animation: 3}}`,
    );
  }
  const objects = [...new Set([...levels, shadow])].filter((object) => object != null);
  if (tint) checkTint(context, name, objects, tint);
  const meshes = new Map(objects.map((object) => [object, meshesOf(context, object, tint ?? [])]));
  const moving = [...meshes].flatMap(([object, found]) =>
    poseMeshes(context, object, found, clips),
  );
  const idle = clips.findIndex((clip) => !moving.includes(clip));
  if (idle >= 0) {
    throw new RangeError(
      `${method}: ${name}.clips[${idle}], "${clips[idle].clip.name}", moves no node of its model`,
    );
  }

  const nearest = levels.findIndex(Boolean);
  /** @type {Part[]} */
  const parts = [];
  /** @type {(object: Object3D, level: number, only?: 'camera' | 'shadow') => void} */
  const add = (object, level, only) => {
    for (const { node, pose, inTintedNode } of meshes.get(object) ?? []) {
      const pickable =
        level === nearest && only !== 'shadow' && node.geometry.hasAttribute('position');
      parts.push(
        new Part(node, {
          level,
          kind,
          only,
          pickable,
          node,
          pose,
          tint: inTintedNode ? undefined : tint,
        }),
      );
    }
  };
  for (let level = 0; level < levelCount; level++) {
    const object = levels[Math.min(level, levels.length - 1)];
    if (object) add(object, level, shadow === undefined ? undefined : 'camera');
    if (object && shadow) add(shadow, level, 'shadow');
  }
  return parts;
}
