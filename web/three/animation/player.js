/** Starts clips on one model's instances, and answers how each is posed at the model's time. */
import { Box3, Matrix4 } from 'three';
import {
  checkArray,
  checkFiniteDistance,
  checkIndex,
  isIndex,
  wrongType,
} from '../../base/check.js';
import { clockOf, setClock, storeOf } from '../../for-adapters.js';
import { BLENDS } from '../shading/variant.js';
import { EPOCH } from '../shading/playback.js';
import { playbackLayoutOf } from './attributes.js';
import { checkModest, notAmong, CommandReader } from './commands.js';
import { BakedPose } from './pose.js';
import { readRows } from './rows.js';
import { VisibleMixes } from './visible-mixes.js';

/** @import { Ray } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { Draw, DrawInputs } from '../drawing/draw.js' */
/** @import { Drawing } from '../drawing/drawing.js' */
/** @import { Part } from '../drawing/part.js' */
/** @import { Catalog } from '../models/catalog.js' */
/** @import { Bake } from './bake.js' */
/** @import { Figure } from './figure.js' */

/**
 * @typedef {object} PlaybackState
 * @property {number} clip its number, or -1 at rest
 * @property {string} name the clip's, or empty at rest
 * @property {number} time seconds into the clip
 * @property {boolean} finished whether a clip that does not loop has reached its end
 */

/**
 * @typedef {object} ClipEvent
 * @property {number} index of the instance
 * @property {string} name the event's, or `finished`
 * @property {string} clipName
 * @property {number} time the model's, at which it came
 */

const [scratchMatrix, scratchBox, scratchRows] = [new Matrix4(), new Box3(), new Float32Array(12)];

export class Player {
  /** It is used again for each call. */
  command = new CommandReader();
  #drawing;
  #instances;
  #store;
  #catalog;
  #canPlay;
  #time = 0;
  /** The buffer's `loads`, when its clock was last taken over. */
  #loads = -1;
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
    this.#store = storeOf(instances);
    this.#catalog = catalog;
    const { canPlay, canMix } = playbackLayoutOf(instances);
    this.#canPlay = canPlay;
    this.canMix = canMix;
    this.mixes = new VisibleMixes(drawing);
    this.#partsAt = this.#store.layout.fieldNamed.get('parts')?.offset ?? 0;
    this.setTime(this.time);
  }

  /** It starts from the buffer's clock, and goes back to that when the buffer is restored. */
  get time() {
    const store = this.#store;
    if (this.#loads !== store.loads && store.lifetime.alive) {
      const clock = clockOf(this.#drawing.name, store);
      if (!Number.isNaN(clock)) this.#time = clock;
      this.#loads = store.loads;
    }
    return this.#time;
  }

  /**
   * The buffer saves the time that was last set on any of its models.
   * @param {number} time
   */
  setTime(time) {
    const store = this.#store;
    this.#time = time;
    this.#loads = store.loads;
    if (this.#canPlay && store.lifetime.alive) setClock(this.#drawing.name, store, time);
  }

  /** @param {number} index */
  #figureAt(index) {
    const catalog = this.#catalog;
    return catalog.figureOf(catalog.byKind ? this.#instances.getKind(index) : 0);
  }

  /**
   * Gives instances the command that has just been read. It checks everything before it changes anything.
   * @param {string} method
   * @param {any} indices
   * @param {CommandReader} command
   */
  give(method, indices, command) {
    command.time = checkModest(method, 'the model’s time', this.time);
    if (!this.canMix && command.needsRoom) {
      throw new RangeError(
        `${method}: ${command.needsRoom} needs a buffer that was made with {attributes: {...animationAttributes}}`,
      );
    }
    if (typeof indices === 'object') this.#giveAll(method, indices, command);
    else {
      checkIndex(method, 'index', indices, this.#store.count);
      this.#giveOne(method, indices, command, false);
    }
    this.setTime(command.time);
  }

  /** @type {(method: string, indices: any, command: CommandReader) => void} */
  #giveAll(method, indices, command) {
    const list = Array.from(
      checkArray(method, 'indices', indices?.[Symbol.iterator] ? [...indices] : indices),
    );
    const { count } = this.#store.checked(method);
    const figures = new Set();
    list.forEach((index, k) =>
      figures.add(
        this.#figureAt(
          isIndex(index, count) ? index : checkIndex(method, `indices[${k}]`, index, count),
        ),
      ),
    );
    for (const figure of figures) command.numberFor(method, figure);
    for (const onlyPrepares of [true, false])
      for (const index of list) this.#giveOne(method, index, command, onlyPrepares);
  }

  /** @type {(method: string, index: number, command: CommandReader, onlyPrepares: boolean) => void} */
  #giveOne(method, index, command, onlyPrepares) {
    const numbered = command.numberFor(method, this.#figureAt(index));
    this.#catalog.crowd(method).play(method, index, numbered, onlyPrepares);
  }

  /** @type {(method: string, seconds: number) => ClipEvent[]} */
  advance(method, seconds) {
    const from = this.time;
    const to = checkModest(
      method,
      'the model’s time',
      from + checkFiniteDistance(method, 'seconds', seconds),
    );
    const events = this.#canPlay
      ? this.#catalog.crowd(method).advance(method, from, to, this.#describeEvent)
      : [];
    this.setTime(to);
    return events;
  }

  /** @type {(index: number, clip: number, event: number, time: number) => ClipEvent} */
  #describeEvent = (index, clip, event, time) => {
    const { name, eventNames } = /** @type {Figure} */ (this.#figureAt(index)).clips[clip];
    return { index, name: event < 0 ? 'finished' : eventNames[event], clipName: name, time };
  };

  /**
   * @param {string} method
   * @param {number} index
   * @param {any} out
   * @returns {PlaybackState}
   */
  stateOf(method, index, out) {
    checkIndex(method, 'index', index, this.#store.count);
    if (!out || typeof out !== 'object') throw wrongType(method, 'out', 'an object', out);
    const clips = this.#figureAt(index)?.clips;
    if (!clips?.length) return Object.assign(out, { clip: -1, name: '', time: 0, finished: false });
    this.#catalog.crowd(method).readPlaying(method, index, this.time, out);
    out.name = out.clip < 0 ? '' : clips[out.clip].name;
    return out;
  }

  /** @type {(index: number, bake: Bake, which: 'worlds' | 'frame', first: number, out: Float32Array) => Float32Array} */
  #readPose(index, bake, which, first, out) {
    const [method, rig] = [
      this.#drawing.name,
      /** @type {Figure} */ (this.#figureAt(index)).bakes.indexOf(bake),
    ];
    return this.#catalog.crowd(method).readPose(method, index, this.time, rig, which, first, out);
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
    if (bake?.clipCount)
      target.multiply(
        readRows(this.#readPose(index, bake, 'worlds', 12 * joint, scratchRows), 0, scratchMatrix),
      );
    else if (bake) target.multiply(readRows(bake.restWorlds, 3 * joint, scratchMatrix));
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
    throw notAmong(method, 'name', names, 'that of one of its model’s nodes', name);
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
    const { bake } = pose;
    if (!bake.clipCount) return bake.frameAt(0);
    const key = `${index} ${bake.id} ${this.time} ${this.#store.version} ${this.#catalog.figuresVersion}`;
    if (key !== this.#last?.key)
      this.#last = {
        key,
        frame: this.#readPose(index, bake, 'frame', 0, new Float32Array(4 * bake.rig.frameTexels)),
      };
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
   * Gives an animated draw its clock, and the frames of its instances that mix clips.
   * @param {Draw} draw
   * @param {DrawInputs} inputs
   */
  fill(draw, inputs) {
    const { clock, span } = inputs;
    this.readClock(clock);
    if (!draw.variant.pose?.fades || !span?.indices) return;
    const poses = this.mixes.poseFor(
      this.#catalog.crowd(this.#drawing.name),
      span.indices,
      this.#store.version,
      this.time,
    );
    clock[2] = poses.wordCount;
    if (poses.wordCount) draw.upload(inputs, BLENDS, poses);
  }

  /** @param {Float32Array} clock gets the time, as in shading/variant.js */
  readClock(clock) {
    const { time } = this;
    clock[0] = Math.round(time / EPOCH);
    clock[1] = time - clock[0] * EPOCH;
  }
}
