/**
 * Bakes are found by what they were made from, and not by which objects held it. So copies of a model
 * share one, and a clip that has been edited since gets another.
 */
import { remember } from '../../base/remember.js';
import { StaticSource, TEXEL_FIELDS } from '../drawing/static-source.js';
import { Bake } from './bake.js';

/** @import { AnimationClip } from 'three' */
/** @import { Clip } from './bake.js' */
/** @import { PoseSampler } from './pose-sampler.js' */
/** @import { RigReader } from './read-rig.js' */

/** @type {Map<string, WeakRef<any>>} */
const kept = new Map();
const forgetter = new FinalizationRegistry((/** @type {string} */ key) => {
  if (!kept.get(key)?.deref()) kept.delete(key);
});

/**
 * The value for a key, for as long as anything else holds it.
 * @template {object} T
 * @param {string} key
 * @param {() => T} make
 * @returns {T}
 */
function share(key, make) {
  let value = kept.get(key)?.deref();
  if (!value) {
    kept.set(key, new WeakRef((value = make())));
    forgetter.register(value, key);
  }
  return value;
}

const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

/**
 * A 64-bit hash of the numbers and strings in a nest of arrays and plain objects.
 * @param {unknown} data
 */
function hashOf(data) {
  const lanes = Int32Array.of(1, 2);
  const add = (/** @type {number} */ number) => {
    float[0] = number + 0;
    const one = Math.imul(lanes[0] ^ bits[0], 0x9e3779b1);
    const other = Math.imul(lanes[1] + bits[0], 0x85ebca6b);
    lanes[0] = one ^ (one >>> 15);
    lanes[1] = other ^ (other >>> 13);
  };
  const visit = (/** @type {any} */ value) => {
    if (typeof value === 'string') for (let k = 0; k < value.length; k++) add(value.charCodeAt(k));
    else if (value instanceof Float32Array) for (let k = 0; k < value.length; k++) add(value[k]);
    else if (value && typeof value === 'object') Object.values(value).forEach(visit);
    else return add(Number(value ?? -1));
    // The end of a list.
    add(Infinity);
  };
  visit(data);
  return lanes.join();
}

/** @param {AnimationClip} clip */
const hashOfClip = ({ duration, blendMode, tracks }) =>
  hashOf([
    `${duration} ${blendMode}`,
    tracks.map((/** @type {any} */ { name, createInterpolant, settings, times, values }) => [
      name,
      createInterpolant?.name,
      settings,
      times,
      values,
    ]),
  ]);

/** @type {WeakMap<object, Map<AnimationClip, string>>} so that one call reads each clip once */
const clipHashes = new WeakMap();

/**
 * @param {{method: string, fps: number}} context
 * @param {PoseSampler} sampler
 * @param {RigReader} reader
 * @param {Clip[]} clips
 */
export function bakeOf(context, sampler, reader, clips) {
  const { method, fps } = context;
  const hashes = remember(clipHashes, context, () => new Map());
  const names = new Set(clips.flatMap(({ clip }) => clip.tracks.map(({ name }) => name)));
  const bindings = [...names].map((name) => {
    const node = sampler.targetOf(name)?.node;
    return node && [reader.placeOf(node).joint, JSON.stringify(node.morphTargetDictionary)];
  });
  const played = clips.map(({ clip, loop, rootMotion }) => [
    remember(hashes, clip, hashOfClip),
    loop,
    reader.jointNamed(rootMotion),
  ]);
  const key = `${hashOf([reader.description, bindings])} ${fps} ${played}`;
  return share(key, () => new Bake(method, sampler, reader, clips, fps));
}

/** Bakes end to end, so that one draw can use any of them. */
class BakeTable extends StaticSource {
  /** @param {Bake[]} bakes */
  constructor(bakes) {
    super(TEXEL_FIELDS, bakes[0].floats);
    this.bakes = bakes;
  }

  /** Several are joined for each upload, and not kept twice. */
  pack() {
    const { bakes } = this;
    if (bakes.length === 1) return this.floats;
    const joined = new Float32Array(bakes.reduce((sum, { floats }) => sum + floats.length, 0));
    bakes.reduce((at, { floats }) => (joined.set(floats, at), at + floats.length), 0);
    return joined;
  }
}

/**
 * Models with the same bakes get the same table, and so the same texture.
 * @param {Bake[]} bakes
 */
export const tableOf = (bakes) =>
  share(bakes.map(({ id }) => id).join(), () => new BakeTable(bakes));
