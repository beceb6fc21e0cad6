/** Starts clips on one model's instances, and answers how each is posed at the model's time. */
import { Box3, Matrix4 } from 'three';
import {
  checkArray,
  checkDistance,
  checkFinite,
  checkIndex,
  checkRecord,
  wrongType,
  wrongValue,
} from '../../base/check.js';
import { storeOf } from '../../for-adapters.js';
import { BLENDS } from '../shading/variant.js';
import { EPOCH } from '../shading/playback.js';
import { BlendTable } from './blend-table.js';
import { Playback } from './playback.js';
import { BakedPose } from './pose.js';
import { readRows } from './rows.js';

/** @import { Ray } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { Draw, DrawInputs } from '../drawing/draw.js' */
/** @import { Drawing } from '../drawing/drawing.js' */
/** @import { Part } from '../drawing/part.js' */
/** @import { Catalog } from '../models/catalog.js' */
/** @import { Bake } from './bake.js' */
/** @import { ClipInfo } from './playback.js' */

/**
 * @typedef {object} PlayOptions
 * @property {number} [fade] seconds over which it takes over from the pose before, and over which `then` takes over from it
 * @property {number} [speed] it may be 0 or negative
 * @property {number} [startAt] seconds into the clip
 * @property {string | number} [then] the clip that follows, once this one has played to its end
 */

/**
 * @typedef {object} PlaybackState
 * @property {number} clip its number, or -1 at rest
 * @property {string} name the clip's, or empty at rest
 * @property {number} time seconds into the clip
 * @property {boolean} finished whether a clip that does not loop has reached its end
 */

/** @type {ClipInfo[]} */
const NO_CLIPS = [];
/** Times and speeds must multiply to something that a float holds. */
const LARGEST = 1e15;

const [scratchMatrix, scratchBox] = [new Matrix4(), new Box3()];

/** @type {(method: string, name: string, clips: ClipInfo[], given: unknown) => number} */
function clipNumber(method, name, clips, given) {
  const number = clips.findIndex((clip, k) => given === clip.name || given === k);
  if (number >= 0) return number;
  const known = clips.map((clip) => clip.name).join(', ') || 'it has none';
  const wrong = ['string', 'number'].includes(typeof given) ? wrongValue : wrongType;
  throw wrong(method, name, `the name or number of one of its model’s clips (${known})`, given);
}

/** @type {(method: string, name: string, value: unknown) => number} */
function checkModest(method, name, value) {
  const number = checkFinite(method, name, value);
  if (Math.abs(number) <= LARGEST) return number;
  throw wrongValue(method, name, `within ±${LARGEST.toExponential()}`, value);
}

export class Player {
  #drawing;
  #instances;
  #catalog;
  #playback;
  /** Where `parts` is in a record, in words. */
  #partsAt;
  /** @type {{key: string, frame: Float32Array} | undefined} the last that a ray or a box needed */
  #last;

  /**
   * @param {Drawing} drawing
   * @param {InstanceBuffer} instances
   * @param {Catalog} catalog
   */
  constructor(drawing, instances, catalog) {
    this.#drawing = drawing;
    this.#instances = instances;
    this.#catalog = catalog;
    this.#playback = new Playback(instances);
    this.blends = new BlendTable(instances, catalog, this.#playback);
    const parts = instances.drawInfo().attributes.find(({ name }) => name === 'parts');
    this.#partsAt = (parts?.offset ?? 0) / 4;
  }

  get canFade() {
    return this.#playback.canFade;
  }

  /** @param {number} index */
  #clipsOf(index) {
    return this.#catalog.figureOf(this.#instances.getKind(index))?.clips ?? NO_CLIPS;
  }

  /** @param {number} index */
  #mixOf(index) {
    const [clips, { time }] = [this.#clipsOf(index), this.#drawing];
    return this.#playback.read(this.#instances.pack(), index, clips, time).mixAt(clips, time);
  }

  /**
   * Checks everything before it changes anything.
   * @param {string} method
   * @param {any} indices
   * @param {string | number} clip
   * @param {PlayOptions} options
   */
  play(method, indices, clip, options) {
    const keys = ['fade', 'speed', 'startAt', 'then'];
    const {
      fade = 0,
      speed = 1,
      startAt = 0,
      then,
    } = checkRecord(method, 'options', options, keys);
    checkModest(method, 'fade', checkDistance(method, 'fade', fade));
    checkModest(method, 'speed', speed);
    checkModest(method, 'startAt', startAt);
    const time = checkModest(method, 'the model’s time', this.#drawing.time);
    if ((fade || then !== undefined) && !this.canFade) {
      throw new RangeError(
        `${method}: ${fade ? 'fade' : 'then'} needs a buffer that was made with {attributes: {...animationAttributes}}`,
      );
    }

    const isOne = typeof indices !== 'object';
    const given = isOne ? [indices] : indices?.[Symbol.iterator] ? [...indices] : indices;
    const list = Array.from(checkArray(method, 'indices', given));
    const orders = list.map((index, k) => {
      checkIndex(method, isOne ? 'index' : `indices[${k}]`, index, this.#instances.count);
      const clips = this.#clipsOf(index);
      const number = clipNumber(method, 'clip', clips, clip);
      const next = then === undefined ? -1 : clipNumber(method, 'then', clips, then);
      return { clips, clip: number, next, fade, speed, startAt };
    });
    orders.forEach((order, k) => this.#playback.play(list[k], order.clips, time, order));
  }

  /**
   * @param {string} method
   * @param {number} index
   * @param {any} out
   * @returns {PlaybackState}
   */
  stateOf(method, index, out) {
    checkIndex(method, 'index', index, this.#instances.count);
    if (!out || typeof out !== 'object') throw wrongType(method, 'out', 'an object', out);
    const [clips, now] = [this.#clipsOf(index), this.#drawing.time];
    const playback = this.#playback.read(this.#instances.pack(), index, clips, now);
    const { name = '', duration = 0, loop = true } = clips[playback.clip] ?? {};
    const time = playback.clipTime(clips, now);
    out.clip = playback.clip;
    out.name = name;
    out.time = Math.min(Math.max(time, 0), duration);
    out.finished = !loop && (playback.speed < 0 ? time <= 1e-6 : time >= duration - 1e-6);
    return out;
  }

  /**
   * @param {string} method
   * @param {number} index
   * @param {string} name
   * @param {Matrix4} target
   */
  nodeMatrixOf(method, index, name, target) {
    checkIndex(method, 'index', index, this.#instances.count);
    if (!target?.isMatrix4) throw wrongType(method, 'target', 'a Matrix4', target);
    const { bake, joint = 0, offset } = this.#nodeOf(method, index, name);
    const { owner } = this.#drawing;
    owner.updateWorldMatrix(true, false);
    this.#instances.getMatrix(index, target).premultiply(owner.matrixWorld);
    if (bake) {
      bake.pose(this.#mixOf(index)).updateWorlds();
      target.multiply(readRows(bake.rig.worlds, 3 * joint, scratchMatrix));
    }
    return offset ? target.multiply(offset) : target;
  }

  /** @type {(method: string, index: number, name: string) => {bake?: Bake, joint?: number, offset?: Matrix4}} */
  #nodeOf(method, index, name) {
    const [catalog, kind] = [this.#catalog, this.#instances.getKind(index)];
    const nodes = catalog.figureOf(kind)?.nodes ?? new Map();
    if (nodes.has(name)) return nodes.get(name);
    const parts = catalog.partsOf(kind);
    const ofParts = parts.map((part) => catalog.nodeOf(index, part)?.name);
    if (name && ofParts.includes(name))
      return { offset: parts[ofParts.indexOf(name)].pose?.matrix };
    const names = new Set([...nodes.keys(), ...ofParts.filter(Boolean)]);
    const wanted = `that of one of its model’s nodes (${[...names].join(', ') || 'none has a name'})`;
    throw (typeof name === 'string' ? wrongValue : wrongType)(method, 'name', wanted, name);
  }

  /**
   * Whether a part is optional, and an instance is without it.
   * @param {number} index
   * @param {Part} part
   */
  hides(index, { pose }) {
    if (!pose?.needs) return false;
    const { buffer, byteOffset } = this.#instances.pack();
    const at = byteOffset + 4 * (index * storeOf(this.#instances).stride + this.#partsAt);
    return (~new Uint32Array(buffer, at, 1)[0] & pose.needs) !== 0;
  }

  /**
   * The frame that a part of an instance is drawn in now, if it is baked.
   * @param {number} index
   * @param {Part} part
   */
  frameOf(index, { pose }) {
    if (!(pose instanceof BakedPose)) return undefined;
    const { version, placementVersion } = storeOf(this.#instances);
    const key = `${index} ${pose.bake.id} ${this.#drawing.time} ${version} ${placementVersion}`;
    if (key !== this.#last?.key)
      this.#last = { key, frame: pose.bake.frameFor(this.#mixOf(index)) };
    return this.#last.frame;
  }

  /** @type {(box: Box3, index: number, part: Part) => Box3} */
  #expand(box, index, part) {
    const frame = this.frameOf(index, part);
    if (!frame) return box.union(part.box);
    return /** @type {BakedPose} */ (part.pose).expand(box, part.watcher, frame);
  }

  /**
   * Whether a ray surely misses a skin as it is posed now, which spares posing its vertices.
   * @param {number} index
   * @param {Part} part
   * @param {Matrix4} matrixWorld of the instance
   * @param {Ray} ray
   */
  misses(index, part, matrixWorld, ray) {
    if (!part.pose?.traits.skinned || !part.node?.isMesh) return false;
    const box = this.#expand(scratchBox.makeEmpty(), index, part).applyMatrix4(matrixWorld);
    return !ray.intersectsBox(box.expandByScalar(1e-5 * box.min.distanceTo(box.max)));
  }

  /**
   * Fills a box around an instance as it is posed and equipped now, in its own space. Returns false,
   * having done nothing, if all instances of its kind look the same.
   * @param {number} index
   * @param {Box3} box
   */
  measure(index, box) {
    const parts = this.#catalog.partsOf(this.#instances.getKind(index));
    if (!parts.some(({ pose }) => pose?.needs || pose?.traits.animated)) return false;
    box.makeEmpty();
    for (const part of parts)
      if (part.pickable && !this.hides(index, part)) this.#expand(box, index, part);
    box.expandByScalar(this.#drawing.margin);
    return true;
  }

  /**
   * Gives an animated draw its clock, and the frames of its instances that are fading.
   * @param {Draw} draw
   * @param {DrawInputs} inputs
   */
  fill(draw, inputs) {
    const { time } = this.#drawing;
    const { blends } = this;
    const { clock, span } = inputs;
    this.readClock(clock);
    if (!draw.variant.pose?.fades || !span?.indices) return;
    blends.poseFor(span.indices, time);
    clock[2] = blends.length;
    if (blends.length) draw.upload(inputs, BLENDS, blends);
  }

  /** @param {Float32Array} clock gets the time, as in shading/variant.js */
  readClock(clock) {
    const { time } = this.#drawing;
    clock[0] = Math.round(time / EPOCH);
    clock[1] = time - clock[0] * EPOCH;
  }
}
