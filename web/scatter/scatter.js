import {
  checkBytes,
  checkDistance,
  checkFinite,
  checkFloat,
  checkNumber,
  checkRecord,
  checkUint32,
  checkVector,
  isFloat,
  isObject,
  wrongType,
  wrongValue,
} from '../base/check.js';
import { DISPOSE, Lifetime } from '../base/lifetime.js';
import {
  allocated,
  checkStatus,
  construct,
  core,
  exchange,
  heap,
  loadPart,
  passDoubles,
  passIntegers,
  stableBytes,
  withBlock,
  wordAt,
} from '../core/core.js';
import { storeOf } from '../core/source.js';
import { bytesWrittenBy, withReader } from '../core/streams.js';
import {
  IB_BAD_ARGUMENT,
  IB_FARTHEST_SCATTER_POINT,
  IB_LARGEST_SCATTER_RADIUS,
  IB_NEEDS_DENSITY,
  IB_NEEDS_NOTHING,
  IB_NEEDS_STEPS,
  IB_SCATTER_OPTIONS,
  IB_SCATTER_WORK,
} from '../generated/boundary.js';
import { scatterWasm } from '../generated/wasm.js';
import { checkBuffer } from '../instances/instance-buffer.js';
import { GroundMap } from './ground-map.js';
import { checkSpecies } from './species.js';

/** @import { Store } from '../core/store.js' */
/** @import { Box, Vector } from '../base/check.js' */
/** @import { InstanceBuffer } from '../instances/instance-buffer.js' */
/** @import { Ground } from './ground-map.js' */
/** @import { ScatterKind } from './species.js' */

/**
 * @template {string} [TAttribute=string]
 * @typedef {object} ScatterOptions
 * @property {number} spacing no two instances are nearer
 * @property {number} radius all within it of the point are in the buffer
 * @property {number} [seed] a whole number below 2^32
 * @property {Ground} [height]
 * @property {Ground} [density] from 0 to 1; a map of bytes runs to 255
 * @property {readonly ScatterKind<TAttribute>[]} [kinds]
 */

const OPTION_NAMES = ['spacing', 'radius', 'seed', 'height', 'density', 'kinds'];
const EVERYWHERE = { min: [-Infinity, -Infinity], max: [Infinity, Infinity] };
/** Reading the clock takes as long as a quick callback. */
const ANSWERS_BETWEEN_CLOCKS = 8;

/** @typedef {{scatter: number, blocks: number[], removesInstances: boolean, isAsking: boolean}} Held */

/** @type {(method: string, held: Held) => number} */
function addressOf(method, { scatter, isAsking }) {
  if (isAsking) throw new Error(`${method}: a scatter cannot be used by its own height or density`);
  return scatter;
}

/**
 * Has a scatter follow its buffer's `restore`. It is apart from the class, so that the buffer does not keep the scatter alive.
 * @type {(watchers: NonNullable<Store['loadWatchers']>, held: Held) => Lifetime}
 */
function watchLoads(watchers, held) {
  /** @type {(method: string, isLoaded: boolean) => void} */
  const watch = (method, isLoaded) => {
    const call = isLoaded ? core.ib_scatter_adopt : core.ib_scatter_note_removals;
    checkStatus(method, call(addressOf(method, held)));
  };
  watchers.add(watch);
  return new Lifetime('Scatter', () => watchers.delete(watch));
}

/** @param {Held} held */
function release({ scatter, blocks, removesInstances }) {
  core.ib_scatter_free(scatter, removesInstances);
  blocks.forEach(core.ib_heap_free);
}

/** @type {(method: string, name: string, corner: any) => number[]} x and z, of two numbers or three */
function checkCorner(method, name, corner) {
  const numbers = checkVector(method, name, corner, corner?.length === 2 ? 2 : 3, checkNumber);
  return [numbers[0], numbers[numbers.length - 1]];
}

/**
 * Keeps a buffer filled with evenly spaced instances around a point. What grows at a place depends on
 * the options and the place alone.
 * @template {string} [TAttribute=string]
 */
export class Scatter {
  #instances;
  #store;
  #spacing;
  #height;
  #density;
  #lifetime;
  /** @type {Held} */
  #held = { scatter: 0, blocks: [], removesInstances: false, isAsking: false };

  /**
   * @param {InstanceBuffer<TAttribute>} instances
   * @param {ScatterOptions<NoInfer<TAttribute>>} options
   */
  constructor(instances, options) {
    const method = 'new Scatter';
    this.#instances = instances;
    const store = (this.#store = storeOf(checkBuffer(method, instances)));
    const {
      spacing,
      radius,
      seed = 0,
      height = 0,
      density = 1,
      kinds = [{}],
    } = checkRecord(method, 'options', options, OPTION_NAMES);
    if (checkFinite(method, 'spacing', spacing) < 1e-6 || spacing > 1e30)
      throw wrongValue(method, 'spacing', 'from 1e-6 to 1e30', spacing);
    if (checkDistance(method, 'radius', radius) > IB_LARGEST_SCATTER_RADIUS * spacing)
      throw wrongValue(
        method,
        'radius',
        `at most ${IB_LARGEST_SCATTER_RADIUS} times the spacing of ${spacing}`,
        radius,
      );
    checkUint32(method, 'seed', seed);
    this.#spacing = spacing;
    this.#height = new GroundMap(method, 'height', height);
    this.#density = new GroundMap(method, 'density', density);
    const species = checkSpecies(method, store.layout, kinds);
    const copySamples = this.#readSamples(method, EVERYWHERE.min, EVERYWHERE.max);

    loadPart(scatterWasm);
    const held = this.#held;
    this.#lifetime = new Lifetime('Scatter', release, held);
    try {
      for (const map of [this.#height, this.#density])
        if (map.bytes)
          held.blocks.push((map.address = allocated(method, core.ib_exchange_block(map.bytes))));
      copySamples();
      held.scatter = withBlock(method, species.bytes, (address) => {
        species.write(address);
        passDoubles([spacing, radius], IB_SCATTER_OPTIONS.spacing);
        this.#height.describe(exchange + IB_SCATTER_OPTIONS.height);
        this.#density.describe(exchange + IB_SCATTER_OPTIONS.density);
        passIntegers([address, species.count, seed], IB_SCATTER_OPTIONS.species);
        return construct(method, (out) => core.ib_scatter_new(store.open(method), exchange, out));
      });
    } catch (error) {
      this.#lifetime.end();
      throw error;
    }
    this.#lifetime.ownedBy(this).endWith(store.lifetime);
    watchLoads((store.loadWatchers ??= new Set()), held).endWith(this.#lifetime);
    store.onResize();
  }

  /** The buffer that it fills. */
  get instances() {
    return this.#instances;
  }

  /** @type {(method: string, min: number[], max: number[]) => () => void} */
  #readSamples(method, min, max) {
    const copies = [this.#height, this.#density].map((map) => map.readSamples(method, min, max));
    return () => copies.forEach((copy) => copy());
  }

  /**
   * The address, for one call into the core.
   * @param {string} method
   */
  #open(method) {
    this.#lifetime.check(method);
    this.#store.open(method);
    return addressOf(method, this.#held);
  }

  /**
   * Takes steps until the core needs no more than `enough`, or the clock passes a deadline.
   * @type {(method: string, enough: number, deadline: number) => boolean}
   */
  #work(method, enough, deadline) {
    for (let answered = 0, isLate = false; ;) {
      const status = core.ib_scatter_step(this.#open(method), answered, exchange);
      this.#store.onResize();
      checkStatus(method, status);
      const need = wordAt(exchange + IB_SCATTER_WORK.need);
      if (need <= enough) return true;
      const count = wordAt(exchange + IB_SCATTER_WORK.count);
      if (isLate || (!count && deadline < Infinity && performance.now() >= deadline)) return false;
      const map = need === IB_NEEDS_DENSITY ? this.#density : this.#height;
      answered =
        count &&
        this.#answer(method, map, wordAt(exchange + IB_SCATTER_WORK.places) / 8, count, deadline);
      isLate = answered < count;
    }
  }

  /**
   * Returns how many of the places it had time for.
   * @type {(method: string, map: GroundMap, at: number, count: number, deadline: number) => number}
   */
  #answer(method, { name, ask }, at, count, deadline) {
    this.#held.isAsking = true;
    try {
      for (let done = 1; ; done++, at += 3) {
        const x = heap.f64[at];
        const z = heap.f64[at + 1];
        const answer = ask?.(x, z);
        this.#lifetime.check(method);
        heap.f64[at + 2] = isFloat(answer)
          ? answer
          : checkFloat(method, `${name}(${x}, ${z})`, answer);
        if (
          done === count ||
          (done % ANSWERS_BETWEEN_CLOCKS === 0 &&
            deadline < Infinity &&
            performance.now() >= deadline)
        )
          return done;
      }
    } finally {
      this.#held.isAsking = false;
    }
  }

  /**
   * Loads what is near a point, the nearest first, and unloads what is far. Returns whether all is done.
   * @param {Vector} point in the buffer's space; its y is ignored
   * @param {{maxMilliseconds?: number}} [options] 2 by default; `Infinity` finishes
   */
  update(point, options = {}) {
    const method = 'Scatter.update';
    const [x, , z] = checkVector(method, 'point', point, 3);
    const { maxMilliseconds = 2 } = checkRecord(method, 'options', options, ['maxMilliseconds']);
    const deadline = performance.now() + checkDistance(method, 'maxMilliseconds', maxMilliseconds);
    if (core.ib_scatter_move(this.#open(method), x, z) === IB_BAD_ARGUMENT) {
      const limit = `within ${IB_FARTHEST_SCATTER_POINT} times the spacing of ${this.#spacing} from the origin, in x and z`;
      throw wrongValue(method, 'point', limit, [x, z]);
    }
    return this.#work(method, IB_NEEDS_NOTHING, deadline);
  }

  /**
   * Reads `height` and `density` again, and brings the instances there up to date at once.
   * @param {Box} [box] by default everywhere. Its corners may be x and z alone
   */
  refresh(box = EVERYWHERE) {
    const method = 'Scatter.refresh';
    if (!isObject(box)) throw wrongType(method, 'box', 'a box {min, max}', box);
    const [min, max] = [
      checkCorner(method, 'box.min', box.min),
      checkCorner(method, 'box.max', box.max),
    ];
    if (min[0] > max[0] || min[1] > max[1])
      throw wrongValue(method, 'box.max', 'at least box.min', max);
    const copySamples = this.#readSamples(method, min, max);
    checkStatus(
      method,
      core.ib_scatter_refresh(this.#open(method), passDoubles(min), passDoubles(max, 16)),
    );
    copySamples();
    this.#work(method, IB_NEEDS_STEPS, Infinity);
  }

  /** Bytes that say which of its instances have been removed from the buffer. */
  serialize() {
    const method = 'Scatter.serialize';
    const scatter = this.#open(method);
    return bytesWrittenBy(method, (writer) => core.ib_scatter_serialize_to(scatter, writer));
  }

  /**
   * Replaces the removals with those that `serialize()` saved, under the same seed and spacing.
   * @param {ArrayBufferLike | ArrayBufferView} bytes
   */
  restore(bytes) {
    const method = 'Scatter.restore';
    const saved = stableBytes(checkBytes(method, bytes));
    const scatter = this.#open(method);
    const status = withReader(saved, (reader) => core.ib_scatter_restore_from(scatter, reader));
    if (status === IB_BAD_ARGUMENT)
      throw new RangeError(`${method}: the bytes are from a scatter with another seed or spacing`);
    checkStatus(method, status);
    this.#work(method, IB_NEEDS_STEPS, Infinity);
  }

  /** Removes its instances from the buffer, and frees its memory. */
  dispose() {
    if (!this.#lifetime.alive) return;
    this.#store.open('Scatter.dispose');
    this.#held.removesInstances = true;
    this.#lifetime.end();
    this.#store.onResize();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
