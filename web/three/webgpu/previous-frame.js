/** Where a drawing's instances were, and how they were posed, in the frame before. Only velocity needs it. */
import { StaticSource, TEXEL_FIELDS } from '../drawing/static-source.js';

/** @import { Source } from '../../for-adapters.js' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { BufferDrawing } from '../drawing/buffer-drawing.js' */

/** @type {<T extends Float32Array | Float64Array>(array: T, length: number) => T} */
function withRoom(array, length) {
  if (length <= array.length) return array;
  const larger = new /** @type {any} */ (array.constructor)(
    Math.max(length, Math.ceil(1.5 * array.length)),
  );
  larger.set(array);
  return larger;
}

/**
 * Each instance's last record, at the index that it has now. It goes by ids, so one that a removal has moved keeps
 * its own past, and a new one has none. It costs only what has changed.
 */
class PreviousRecords extends StaticSource {
  /** @type {Map<number, number>} for each instance that has a new index, the old one, or -1 */
  moves = new Map();
  #instances;
  #stride;
  #current = new Float32Array(0);
  #ids = new Float64Array(0);
  #count = 0;
  /** The buffer's, at the last two frames. */
  #versions = [0, 0];
  #changes = new Uint32Array(0);
  #version = 0;

  /** @param {InstanceBuffer} instances */
  constructor(instances) {
    const { attributes, stride } = instances.drawInfo();
    super(attributes);
    this.#instances = instances;
    this.#stride = stride / 4;
  }

  get version() {
    return this.#version;
  }

  pack() {
    return this.floats.subarray(0, this.#count * this.#stride);
  }

  /** @param {number} version */
  changesSince(version) {
    return version === this.#version - 1 ? this.#changes : super.changesSince(version);
  }

  /** Starts a frame. */
  advance() {
    const [instances, stride] = [this.#instances, this.#stride];
    const { count } = instances;
    const [lately, now] = this.#versions.map((version) => instances.changesSince(version).slice());
    const before = this.#versions[1];
    this.moves.clear();
    this.floats = withRoom(this.floats, count * stride);
    this.#current = withRoom(this.#current, count * stride);
    const formerly = this.#followIds(now, count);
    this.#versions = [before, instances.version];
    if (!lately.length) return;

    const [records, current] = [instances.pack(), this.#current];
    /** @type {(to: Float32Array, at: number, from: Float32Array, first: number, count: number) => void} */
    const copy = (to, at, from, first, count) =>
      to.set(from.subarray(first * stride, (first + count) * stride), at * stride);
    for (let k = 0; k < lately.length; k += 2)
      copy(this.floats, lately[k], current, lately[k], lately[k + 1]);
    for (const [index, id] of formerly.arrivals) {
      const old = formerly.indices.get(id) ?? -1;
      this.moves.set(index, old);
      copy(this.floats, index, old < 0 ? records : current, old < 0 ? index : old, 1);
    }
    for (let k = 0; k < now.length; k += 2) copy(current, now[k], records, now[k], now[k + 1]);
    this.#changes = lately;
    this.#version++;
  }

  /**
   * Finds the indices that have another instance than before, and where those that have left an index were.
   * @param {Uint32Array} changes
   * @param {number} count
   */
  #followIds(changes, count) {
    const ids = (this.#ids = withRoom(this.#ids, count));
    /** @type {[index: number, id: number][]} */
    const arrivals = [];
    /** @type {Map<number, number>} */
    const indices = new Map();
    for (let k = 0; k < changes.length; k += 2) {
      for (let index = changes[k], end = index + changes[k + 1]; index < end; index++) {
        const id = this.#instances.idAt(index);
        if (id === ids[index]) continue;
        indices.set(ids[index], index);
        arrivals.push([index, (ids[index] = id)]);
      }
    }
    for (let index = count; index < this.#count; index++) indices.set(ids[index], index);
    ids.fill(0, count, this.#count);
    this.#count = count;
    return { arrivals, indices };
  }
}

/** A source of texels as it was. */
class PreviousTexels extends StaticSource {
  #current = new Float32Array(0);
  /** @type {[source?: Source, version?: number]} */
  #noted = [];
  #version = 0;

  constructor() {
    super(TEXEL_FIELDS);
  }

  get version() {
    return this.#version;
  }

  /** @param {Source} source */
  note(source) {
    if (source === this.#noted[0] && source.version === this.#noted[1]) return;
    this.#noted = [source, source.version];
    this.#current = source.pack().slice();
  }

  /**
   * @param {Map<number, number>} moves as in PreviousRecords
   * @param {number} words so many texel words, from the first, belong to the instances of those indices
   */
  advance(moves, words) {
    const isMoved = moves.size > 0 && words > 0;
    if (this.floats === this.#current && !isMoved) return;
    this.floats = isMoved ? this.#current.slice() : this.#current;
    const [to, from] = [this.floats, this.#current].map(({ buffer }) => new Uint32Array(buffer));
    for (const [index, old] of isMoved ? moves : [])
      if (index < words) to[index] = old >= 0 && old < words ? from[old] : 0;
    this.#version++;
  }
}

export class PreviousFrame {
  /** The blended frames of a model, or a mesh's morph weights. */
  poses = new PreviousTexels();
  /** As in shading/variant.js. */
  clock = new Float32Array(3);
  #currentClock = new Float32Array(3);
  #frame = NaN;
  #drawing;

  /** @param {BufferDrawing} drawing */
  constructor(drawing) {
    this.#drawing = drawing;
    this.records = new PreviousRecords(drawing.instances);
    // In the first frame, nothing has moved.
    this.records.advance();
    this.#note();
  }

  #note() {
    const { player, poses } = this.#drawing;
    player?.readClock(this.#currentClock);
    this.#currentClock[2] = player?.mixes.poses?.wordCount ?? 0;
    const source = player ? player.mixes.poses : poses;
    if (source) this.poses.note(source);
  }

  /**
   * To call for each draw that needs it, once that has been posed.
   * @param {number} frame
   */
  follow(frame) {
    if (frame !== this.#frame) {
      this.records.advance();
      this.clock.set(this.#currentClock);
      this.poses.advance(this.records.moves, this.clock[2]);
    }
    this.#frame = frame;
    this.#note();
  }
}
