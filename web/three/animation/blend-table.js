/**
 * The frames of the instances that are fading, posed here and uploaded for each new time. Blending baked
 * matrices on the GPU would shrink limbs, so these are blended joint by joint, as AnimationMixer does.
 *
 * The texels start with a word for each instance: the texel of its frames, or 0 if it is not fading.
 */
import { storeOf } from '../../for-adapters.js';
import { StaticSource, TEXEL_FIELDS } from '../drawing/static-source.js';

/** @import { Source } from '../../for-adapters.js' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { Catalog } from '../models/catalog.js' */
/** @import { Playback } from './playback.js' */

/** What is known of an instance: it has no fade left; it may have; or it has, and has not been posed. */
const [SETTLED, LISTED, DUE] = [0, 1, 2];

export class BlendTable extends StaticSource {
  /** How many instances have a word. It is 0 while none is posed, so that stale words need no upload. */
  length = 0;

  #instances;
  #store;
  #catalog;
  #playback;
  /** @type {number[]} the instances that may have a fade left */
  #listed = [];
  #states = new Uint8Array(0);
  #due = 0;
  /** @type {number[]} the instances whose word is not 0 */
  #posed = [];
  #words = new Uint32Array(0);
  #wordTexels = 0;
  #usedTexels = 0;
  /** @type {WeakMap<Source, number>} the round and version in which each list of indices was last posed */
  #listsSeen = new WeakMap();
  #round = 0;
  // What the round is for.
  #time = -Infinity;
  #recordsVersion = 0;
  #kindsVersion = -1;

  #version = 0;
  /** @type {number[]} the texels that the last version changed, as pairs of first and count */
  #changes = [];
  // The words that have been written since then.
  #lowestWord = Infinity;
  #highestWord = -1;

  /**
   * @param {InstanceBuffer} instances
   * @param {Catalog} catalog
   * @param {Playback} playback
   */
  constructor(instances, catalog, playback) {
    super(TEXEL_FIELDS);
    this.#instances = instances;
    this.#store = storeOf(instances);
    this.#catalog = catalog;
    this.#playback = playback;
  }

  get version() {
    return this.#version;
  }

  pack() {
    return this.floats.subarray(0, 4 * this.#usedTexels);
  }

  /** @param {number} version */
  changesSince(version) {
    if (version === this.#version - 1) return Uint32Array.from(this.#changes);
    return super.changesSince(version);
  }

  /**
   * Poses those of a cull's instances that are fading, unless another cull has.
   * @param {Source} list of indices
   * @param {number} time
   */
  poseFor(list, time) {
    const kindsVersion = this.#catalog.figuresVersion + this.#store.placementVersion;
    const same = time === this.#time && kindsVersion === this.#kindsVersion;
    if (!same || this.#store.version !== this.#recordsVersion) this.#startRound(time);
    this.#kindsVersion = kindsVersion;
    const stamp = this.#round + list.version;
    if (!this.#due || this.#listsSeen.get(list) === stamp) return;
    this.#listsSeen.set(list, stamp);

    const { buffer, byteOffset, length } = list.pack();
    const indices = new Uint32Array(buffer, byteOffset, length);
    const records = this.#instances.pack();
    const [states, first] = [this.#states, this.#usedTexels];
    for (let k = 0; k < length && this.#due; k++)
      if (states[indices[k]] === DUE) this.#pose(records, indices[k], time);
    if (this.#usedTexels === first) return;

    const firstWord = this.#lowestWord >> 2;
    const wordTexels = (this.#highestWord >> 2) + 1 - firstWord;
    this.#changes = [firstWord, wordTexels, first, this.#usedTexels - first];
    this.#lowestWord = Infinity;
    this.#highestWord = -1;
    this.length = 4 * this.#wordTexels;
    this.#version++;
  }

  /**
   * Forgets the poses, and finds who is due for a new one.
   * @param {number} time
   */
  #startRound(time) {
    const { count, version } = this.#store;
    const [playback, listed] = [this.#playback, this.#listed];
    const records = this.#instances.pack();
    // Only a record that has changed can have gained a fade, unless time has run backwards.
    if (time < this.#time) this.#list(records, 0, count, time);
    else if (version !== this.#recordsVersion) {
      const changes = this.#instances.changesSince(this.#recordsVersion);
      for (let k = 0; k < changes.length; k += 2)
        this.#list(records, changes[k], changes[k] + changes[k + 1], time);
    }
    this.#time = time;
    this.#recordsVersion = version;
    this.#round++;

    let [kept, highest] = [0, 0];
    for (const index of listed) {
      const stays = index < count && playback.hasFadeLeft(records, index, time);
      this.#states[index] = stays ? DUE : SETTLED;
      if (stays) listed[kept++] = index;
      if (stays) highest = Math.max(highest, index);
    }
    this.#due = listed.length = kept;
    for (const index of this.#posed) this.#setWord(index, 0);
    this.length = this.#posed.length = 0;
    if (kept && highest >= 4 * this.#wordTexels) this.#growWords(count);
    this.#usedTexels = this.#wordTexels;
  }

  /** @type {(records: Float32Array, first: number, end: number, time: number) => void} */
  #list(records, first, end, time) {
    const playback = this.#playback;
    for (let index = first; index < end; index++) {
      if (!playback.hasFadeLeft(records, index, time) || this.#states[index]) continue;
      if (index >= this.#states.length) {
        const old = this.#states;
        (this.#states = new Uint8Array(this.#store.capacity)).set(old);
      }
      this.#states[index] = LISTED;
      this.#listed.push(index);
    }
  }

  /**
   * The new words take the place of old frames, so they are all cleared and sent.
   * @param {number} count
   */
  #growWords(count) {
    this.#wordTexels = Math.ceil(Math.max(count / 4, 1.5 * this.#wordTexels));
    this.#reserve(this.#wordTexels);
    this.#words.fill(0, 0, 4 * this.#wordTexels);
    this.#lowestWord = 0;
    this.#highestWord = 4 * this.#wordTexels - 1;
  }

  /** @param {number} texels */
  #reserve(texels) {
    const old = this.#words;
    if (4 * texels <= old.length) return;
    (this.#words = new Uint32Array(4 * Math.ceil(1.5 * texels))).set(old);
    this.floats = new Float32Array(this.#words.buffer);
  }

  /** @type {(index: number, texel: number) => void} */
  #setWord(index, texel) {
    this.#words[index] = texel;
    this.#lowestWord = Math.min(this.#lowestWord, index);
    this.#highestWord = Math.max(this.#highestWord, index);
  }

  /** @type {(records: Float32Array, index: number, time: number) => void} */
  #pose(records, index, time) {
    this.#states[index] = LISTED;
    this.#due--;
    const figure = this.#catalog.figureOf(this.#instances.getKind(index));
    if (!figure?.bakes.length) return;
    const playback = this.#playback.read(records, index, figure.clips, time);
    if (!playback.isFading(time)) return;
    const mix = playback.mixAt(figure.clips, time);
    this.#setWord(index, this.#usedTexels);
    this.#posed.push(index);
    for (const bake of figure.bakes) {
      const texel = this.#usedTexels;
      this.#reserve((this.#usedTexels += bake.rig.frameTexels));
      bake.pose(mix).writeFrame(this.floats, texel);
    }
  }
}
