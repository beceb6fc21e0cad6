/** Checks the `models` argument, and takes each model apart. */
import {
  checkArray,
  checkBoolean,
  checkRecord,
  wrongType,
  wrongValue,
} from '../instances/for-adapters.js';
import { checkGeometry } from './arguments.js';
import { Bake, bonesOf } from './bake.js';
import { BakedPose, Pose } from './pose.js';
import { Puppet } from './puppet.js';

/** @import { AnimationClip, Mesh, Object3D } from 'three' */
/** @import { InstanceBuffer } from '../index.js' */
/** @import { Clip } from './bake.js' */
/** @import { PartOptions } from './part.js' */

/**
 * @typedef {object} DetailedModel
 * @property {(Object3D | null)[]} levels the last serves those beyond, and null draws nothing
 * @property {Object3D} [shadow] casts shadows in their place
 * @property {(AnimationClip | {clip: AnimationClip, loop?: boolean})[]} [clips]
 */
/** @typedef {Object3D | DetailedModel} Model */
/** @typedef {PartOptions & {source: Mesh}} PartPlan */
/** @typedef {{method: string, instances: InstanceBuffer, levelCount: number, fps: number}} Context */

const UNSUPPORTED = {
  isInstancedMesh: 'an InstancedMesh',
  isBatchedMesh: 'a BatchedMesh',
  isSprite: 'a Sprite',
  isLOD: 'an LOD',
};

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
  } = model.isObject3D
    ? { levels: [model], shadow: undefined }
    : checkRecord(method, name, model, ['levels', 'shadow', 'clips']);
  if (!checkArray(method, `${name}.levels`, levels).length)
    throw wrongValue(method, `${name}.levels`, 'at least one', levels);
  return {
    levels: Array.from(levels, (level, k) =>
      level === null ? null : checkObject(method, `${name}.levels[${k}]`, level),
    ),
    shadow: shadow === undefined ? null : checkObject(method, `${name}.shadow`, shadow),
    clips: Array.from(checkArray(method, `${name}.clips`, clips), (clip, k) =>
      checkClip(method, `${name}.clips[${k}]`, clip),
    ),
  };
}

/**
 * What a renderer would draw of it: meshes, lines and points.
 * @param {Context} context
 * @param {Object3D} model
 */
function meshesOf({ method, instances }, model) {
  /** @type {Mesh[]} */
  const meshes = [];
  model.traverseVisible((/** @type {any} */ node) => {
    for (const [flag, what] of Object.entries(UNSUPPORTED)) {
      if (node[flag])
        throw new RangeError(
          `${method}: "${node.name}" in a model is ${what}, which cannot be instanced`,
        );
    }
    if (!node.isMesh && !node.isLine && !node.isPoints) return;
    checkGeometry(method, `the geometry of "${node.name}"`, node.geometry, instances);
    meshes.push(node);
  });
  return meshes;
}

/**
 * @param {Context} context
 * @param {Object3D} model
 * @param {Puppet} puppet
 * @param {Clip[]} clips
 */
function posesOf(context, model, puppet, clips) {
  const meshes = meshesOf(context, model);
  const moves = clips.some(({ clip }) => puppet.tracksOf(clip).length);
  const baked = meshes.filter((mesh) => moves || bonesOf(mesh));
  const bake =
    baked.length && new Bake(context.method, puppet, baked, moves ? clips : [], context.fps);
  return meshes.map((source) => ({
    source,
    pose:
      bake && bake.places.has(source)
        ? new BakedPose(bake, source)
        : new Pose(puppet.nodes.get(source).matrixWorld),
  }));
}

/**
 * @param {Context} context
 * @param {string} name
 * @param {Model} model
 * @param {number} [kind]
 * @returns {PartPlan[]}
 */
function planModel(context, name, model, kind) {
  const { method, instances, levelCount } = context;
  const { levels, shadow, clips } = checkModel(method, name, model);
  if (levels.length > levelCount) {
    throw wrongValue(
      method,
      `${name}.levels.length`,
      `at most ${levelCount}, or else give lod or lodSizes for each`,
      levels.length,
    );
  }
  const field = instances.drawInfo().attributes.find((each) => each.name === 'animation');
  if (clips.length && (field?.size !== 3 || field.type !== 'float32')) {
    throw new RangeError(
      `${method}: clips need a buffer that was made with {attributes: {animation: 3}}`,
    );
  }
  const objects = [...new Set([...levels, shadow])].filter((object) => object !== null);
  const puppets = objects.map((object) => new Puppet(method, object));
  clips.forEach(({ clip }, k) => {
    if (puppets.some((puppet) => puppet.tracksOf(clip).length)) return;
    throw new RangeError(
      `${method}: ${name}.clips[${k}], "${clip.name}", moves no node of its model`,
    );
  });
  const poses = new Map(
    objects.map((object, k) => [object, posesOf(context, object, puppets[k], clips)]),
  );

  const nearest = levels.findIndex(Boolean);
  return Array.from({ length: levelCount }, (_, level) => {
    const object = levels[Math.min(level, levels.length - 1)];
    if (!object) return [];
    /** @type {(shown: Object3D, only?: 'camera' | 'shadow') => PartPlan[]} */
    const plan = (shown, only) =>
      (poses.get(shown) ?? []).map((posed) => ({
        ...posed,
        level,
        kind,
        only,
        pickable:
          level === nearest &&
          only !== 'shadow' &&
          posed.source.isMesh === true &&
          posed.source.geometry.hasAttribute('position'),
      }));
    return shadow ? [...plan(object, 'camera'), ...plan(shadow, 'shadow')] : plan(object);
  }).flat();
}

/**
 * @param {Context} context
 * @param {Model | (Model | null | undefined)[]} models
 */
export function planParts(context, models) {
  if (!Array.isArray(models)) return planModel(context, 'models', models);
  return models.flatMap((model, kind) =>
    model == null ? [] : planModel(context, `models[${kind}]`, model, kind),
  );
}
