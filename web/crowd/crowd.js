/** The core's `ib_crowd`, `ib_poses` and clock. The adapter has checked all arguments. */
import { Lifetime } from '../base/lifetime.js';
import {
  checkStatus,
  construct,
  core,
  exchange,
  heap,
  passDoubles,
  passIntegers,
  wordAt,
} from '../core/core.js';
import { Layout } from '../core/layout.js';
import { storeOf, StoreSource } from '../core/source.js';
import { storeFrom } from '../core/store.js';
import {
  IB_CROWD_OPTIONS,
  IB_EVENT,
  IB_MOST_BLENDED,
  IB_COMMAND,
  IB_PLAYING,
} from '../generated/boundary.js';
import { FigureMemory } from './figures.js';

/** @import { Store } from '../core/store.js' */
/** @import { FigureData } from './figures.js' */

/** @typedef {{time: number, fade: number, speed: number, startAt: number, blendCount: number, clips: number[], weights: number[], then: number, mask: number}} Command an `ib_command` */

/** @type {(method: string, store: Store) => number} NaN if it has none */
export const clockOf = (method, store) => core.ib_clock(store.open(method));

/** @type {(method: string, store: Store, time: number) => void} */
export const setClock = (method, store, time) => void core.ib_set_clock(store.open(method), time);

/** @param {{address: number, memory: FigureMemory}} held */
function release({ address, memory }) {
  core.ib_crowd_free(address);
  memory.free();
}

export class Crowd {
  #store;

  /**
   * @param {string} method
   * @param {Store} store of a buffer
   * @param {{figures: (FigureData | undefined)[], byKind: boolean, offsets: number[]}} options
   */
  constructor(method, store, { figures, byKind, offsets }) {
    this.#store = store;
    const memory = new FigureMemory(method);
    try {
      const list = memory.copy(
        Array.from(figures, (figure) => (figure ? memory.copyFigure(figure) : 0)),
      );
      passIntegers([list, figures.length, +byKind], IB_CROWD_OPTIONS.figures);
      passIntegers(offsets, IB_CROWD_OPTIONS.offsets);
      this.address = construct(method, (out) =>
        core.ib_crowd_new(store.open(method), exchange, out),
      );
    } catch (error) {
      memory.free();
      throw error;
    }
    this.lifetime = new Lifetime('model', release, { address: this.address, memory })
      .ownedBy(this)
      .endWith(store.lifetime);
  }

  /**
   * The address, for one call into the core.
   * @param {string} method
   */
  open(method) {
    this.#store.open(method);
    return this.address;
  }

  /** @type {(method: string, index: number, command: Command, onlyPrepares: boolean) => void} */
  play(method, index, command, onlyPrepares) {
    const { f64, f32, u32 } = heap;
    f64[(exchange + IB_COMMAND.time) >> 3] = command.time;
    f64[(exchange + IB_COMMAND.fade) >> 3] = command.fade;
    f64[(exchange + IB_COMMAND.speed) >> 3] = command.speed;
    f64[(exchange + IB_COMMAND.start_at) >> 3] = command.startAt;
    u32[(exchange + IB_COMMAND.blend_count) >> 2] = command.blendCount;
    for (let k = 0; k < IB_MOST_BLENDED; k++) {
      u32[((exchange + IB_COMMAND.clips) >> 2) + k] = command.clips[k];
      f32[((exchange + IB_COMMAND.weights) >> 2) + k] = command.weights[k];
    }
    u32[(exchange + IB_COMMAND.then) >> 2] = command.then;
    u32[(exchange + IB_COMMAND.mask) >> 2] = command.mask;
    u32[(exchange + IB_COMMAND.only_prepares) >> 2] = +onlyPrepares;
    checkStatus(method, core.ib_crowd_play(this.open(method), index, exchange));
  }

  /** @type {(method: string, index: number, time: number, out: {clip: number, time: number, finished: boolean}) => void} */
  readPlaying(method, index, time, out) {
    checkStatus(method, core.ib_crowd_playing(this.open(method), index, time, exchange));
    const clip = wordAt(exchange + IB_PLAYING.clip) | 0;
    const inClip = heap.f64[(exchange + IB_PLAYING.time) >> 3];
    out.finished = wordAt(exchange + IB_PLAYING.finished) > 0;
    out.clip = clip;
    out.time = inClip;
  }

  /**
   * Poses an instance, and fills `out` with some floats of its worlds or of its frame.
   * @type {(method: string, index: number, time: number, rig: number, which: 'worlds' | 'frame', first: number, out: Float32Array) => Float32Array}
   */
  readPose(method, index, time, rig, which, first, out) {
    checkStatus(
      method,
      core.ib_crowd_pose(this.open(method), index, time, rig, exchange, exchange + 4),
    );
    const start = wordAt(which === 'worlds' ? exchange : exchange + 4) / 4 + first;
    for (let k = 0; k < out.length; k++) out[k] = heap.f32[start + k];
    return out;
  }

  /**
   * Applies root motion, and returns what `describe` makes of each event.
   * @template T
   * @param {string} method
   * @param {number} from
   * @param {number} to
   * @param {(index: number, clip: number, event: number, time: number) => T} describe must not allocate on the heap
   */
  advance(method, from, to, describe) {
    checkStatus(method, core.ib_crowd_advance(this.open(method), from, to, exchange, exchange + 4));
    const events = [];
    for (let at = wordAt(exchange), left = wordAt(exchange + 4); left--; at += IB_EVENT.bytes) {
      const time = heap.f64[(at + IB_EVENT.time) >>> 3];
      events.push(
        describe(
          wordAt(at + IB_EVENT.index),
          wordAt(at + IB_EVENT.clip),
          wordAt(at + IB_EVENT.event) | 0,
          time,
        ),
      );
    }
    return events;
  }
}

/** The texels of an `ib_poses`: the poses of the instances in view that mix clips. */
export class MixedPoses extends StoreSource {
  /** How many instances have a word. It is 0 while none needs one, so that stale words need no upload. */
  wordCount = 0;
  #address;

  /**
   * @param {string} method
   * @param {Crowd} crowd it ends with that
   */
  constructor(method, crowd) {
    const address = construct(method, core.ib_poses_new);
    const lifetime = new Lifetime('model', core.ib_poses_free, address).endWith(crowd.lifetime);
    super('model', storeFrom(core.ib_poses_records, address, lifetime, new Layout([['texel', 4]])));
    this.lifetime = lifetime.ownedBy(this);
    this.crowd = crowd;
    this.#address = address;
  }

  /**
   * @param {string} method
   * @param {any} list a cull's indices
   * @param {Float64Array} view the six numbers of an `ib_pose_view`
   */
  update(method, list, view) {
    const { start, count } = storeOf(list);
    const out = exchange + view.byteLength;
    checkStatus(
      method,
      core.ib_poses_update(
        this.#address,
        this.crowd.open(method),
        passDoubles(view),
        4 * start,
        count,
        out,
      ),
    );
    this.wordCount = wordAt(out);
  }
}
