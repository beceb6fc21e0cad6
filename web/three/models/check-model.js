/** What a model may be. */
import {
  checkArray,
  checkBoolean,
  checkFiniteDistance,
  checkRecord,
  checkVector,
  wrongType,
  wrongValue,
} from '../../base/check.js';
import { checkLevelStarts } from '../../for-adapters.js';
import { IB_MOST_CLIPS } from '../../generated/boundary.js';

/** @import { AnimationClip, Object3D } from 'three' */
/** @import { KindLevels } from '../../for-adapters.js' */
/** @import { Clip } from '../animation/bake.js' */

/**
 * @typedef {object} ClipEntry
 * @property {AnimationClip} clip
 * @property {boolean} [loop]
 * @property {Record<string, number | ArrayLike<number>>} [events] their times in the clip, by name
 * @property {string} [rootMotion] the node whose travel along the ground moves the instance instead of the pose
 */

/**
 * @typedef {object} DetailedModel
 * @property {ReadonlyArray<Object3D | null>} levels the last serves those beyond, and null draws nothing
 * @property {Object3D | null} [shadow] casts shadows in their place; with null, nothing does
 * @property {ReadonlyArray<AnimationClip | ClipEntry>} [clips]
 * @property {readonly string[]} [tint] the materials or nodes that an instance's colour applies to; by default, all
 * @property {readonly string[]} [optional] up to 32 nodes; bit k of the attribute `parts` shows the k-th
 * @property {ArrayLike<number>} [errors] how far each level departs from the first, in the model's units
 * @property {ArrayLike<number>} [lod] this kind's own distances, which go before its errors
 * @property {ArrayLike<number>} [lodSizes] or its own sizes on screen
 */
/** @typedef {Object3D | DetailedModel} Model */

/** `serialize` and `dispose` are in what `buildLevels` gives. */
const KEYS = [
  'levels',
  'shadow',
  'clips',
  'tint',
  'optional',
  'errors',
  'lod',
  'lodSizes',
  'serialize',
  'dispose',
];

const FADE_OF_BUILT_LEVELS = 0.15;

/** @type {(method: string, name: string, object: any) => Object3D} */
function checkObject(method, name, object) {
  if (object?.isObject3D) return object;
  throw wrongType(method, name, 'an Object3D', object);
}

/** @type {(method: string, name: string, events: Record<string, any>, duration: number) => Clip['events']} */
function checkEvents(method, name, events, duration) {
  /** @type {(label: string, time: unknown) => number} */
  const checkTime = (label, time) => {
    // A clip's duration has been rounded to a float.
    if (checkFiniteDistance(method, label, time) <= duration * (1 + 1e-6))
      return Math.min(Number(time), duration);
    throw wrongValue(method, label, `within the clip’s ${duration} seconds`, time);
  };
  const entries = Object.entries(checkRecord(method, name, events)).map(([key, times]) => [
    key,
    Array.from(
      typeof times === 'number' ? [times] : checkArray(method, `${name}.${key}`, times),
      (time) => checkTime(`${name}.${key}`, time),
    ),
  ]);
  return Object.fromEntries(entries);
}

/** @type {(method: string, name: string, entry: any) => Clip} */
function checkClip(method, name, entry) {
  const {
    clip,
    loop = true,
    events = {},
    rootMotion,
  } = entry?.tracks
    ? { clip: entry }
    : checkRecord(method, name, entry, ['clip', 'loop', 'events', 'rootMotion']);
  if (!Array.isArray(clip?.tracks))
    throw wrongType(
      method,
      entry.tracks ? name : `${name}.clip`,
      'an AnimationClip',
      entry.tracks ? entry : clip,
    );
  if (!(clip.duration >= 0 && clip.duration < Infinity))
    throw wrongValue(method, `${name}.duration`, 'finite and not negative', clip.duration);
  const spoilt = clip.tracks.find(
    (/** @type {any} */ { values }) =>
      ArrayBuffer.isView(values) && !(/** @type {Float32Array} */ (values).every(Number.isFinite)),
  );
  if (spoilt)
    throw new RangeError(
      `${method}: the track "${spoilt.name}" of ${name}, "${clip.name}", has a value that is not finite`,
    );
  if (rootMotion !== undefined && typeof rootMotion !== 'string')
    throw wrongType(method, `${name}.rootMotion`, 'the name of a node', rootMotion);
  return {
    clip,
    loop: checkBoolean(method, `${name}.loop`, loop),
    events: checkEvents(method, `${name}.events`, events, clip.duration),
    rootMotion,
  };
}

/** @type {(method: string, name: string, names: unknown, what: string) => string[]} */
const checkNames = (method, name, names, what) =>
  Array.from(checkArray(method, name, names), (each, k) => {
    if (typeof each === 'string') return each;
    throw wrongType(method, `${name}[${k}]`, `the name of ${what}`, each);
  });

/** @type {(method: string, name: string, errors: unknown, count: number) => number[]} */
function checkErrors(method, name, errors, count) {
  const checked = checkVector(method, name, errors, count, checkFiniteDistance);
  checked.forEach((error, k) => {
    if (error < checked[k - 1])
      throw wrongValue(method, `${name}[${k}]`, `at least ${checked[k - 1]}`, error);
  });
  return checked;
}

/**
 * @param {string} method
 * @param {string} name
 * @param {DetailedModel} model
 * @param {number} fade
 * @returns {KindLevels | undefined}
 */
function checkOwnLevels(method, name, { levels, errors, lod, lodSizes }, fade) {
  const checked =
    errors === undefined ? errors : checkErrors(method, `${name}.errors`, errors, levels.length);
  if (lod === undefined && lodSizes === undefined)
    return checked && { measure: 'errors', starts: checked.slice(1), fade };
  if (lod !== undefined && lodSizes !== undefined)
    throw new RangeError(
      `${method}: the levels of ${name} go by distance or by size, and not by both`,
    );
  const measure = lod === undefined ? 'lodSizes' : 'lod';
  const starts = checkLevelStarts(method, `${name}.${measure}`, lod ?? lodSizes, measure === 'lod');
  return { measure, starts, fade };
}

/**
 * @param {string} method
 * @param {string} name
 * @param {any} given
 */
export function checkModel(method, name, given) {
  if (!given?.isObject3D && !given?.levels) {
    const wanted = 'an Object3D, such as gltf.scene, or {levels, shadow, clips}';
    throw wrongType(method, name, wanted, given);
  }
  /** @type {DetailedModel} */
  const model = given.isObject3D ? { levels: [given] } : checkRecord(method, name, given, KEYS);
  const { shadow, clips = [], tint, optional = [] } = model;
  if (checkArray(method, `${name}.optional`, optional).length > 32)
    throw wrongValue(method, `${name}.optional.length`, 'at most 32', optional.length);
  if (checkArray(method, `${name}.clips`, clips).length > IB_MOST_CLIPS)
    throw wrongValue(method, `${name}.clips.length`, `at most ${IB_MOST_CLIPS}`, clips.length);
  if (!checkArray(method, `${name}.levels`, model.levels).length)
    throw wrongValue(method, `${name}.levels`, 'at least one', model.levels);
  const levels = Array.from(model.levels, (level, k) =>
    level === null ? null : checkObject(method, `${name}.levels[${k}]`, level),
  );
  const built = levels.some(
    (/** @type {any} */ level) => level?.userData.isBuiltLevel || level?.geometry?.impostor,
  );
  return {
    levels,
    built,
    ownLevels: checkOwnLevels(method, name, model, built ? FADE_OF_BUILT_LEVELS : 0),
    shadow: shadow == null ? shadow : checkObject(method, `${name}.shadow`, shadow),
    clips: Array.from(clips, (clip, k) => checkClip(method, `${name}.clips[${k}]`, clip)),
    optional: checkNames(method, `${name}.optional`, optional, 'a node'),
    tint:
      tint === undefined ? tint : checkNames(method, `${name}.tint`, tint, 'a material or a node'),
  };
}
