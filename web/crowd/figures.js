/** Copies rigs and figures to the heap, as the structs of src/instancing/rig.h and crowd.h. */
import { remember } from '../base/remember.js';
import { allocated, checkStatus, core, heap, loadPart } from '../core/core.js';
import {
  IB_CLIP,
  IB_FIGURE,
  IB_JOINT,
  IB_PALETTE_ENTRY,
  IB_RIG,
  IB_SPARE_FLOATS,
} from '../generated/boundary.js';
import { modelWasm } from '../generated/wasm.js';

/**
 * A bone, or a node that a clip moves. Joint 0 stands for the model itself, and parents come first.
 * @typedef {object} Joint
 * @property {number} parent
 * @property {Float32Array | undefined} lead the matrix of the fixed nodes between the parent and this
 * @property {{x: number, y: number, z: number} | undefined} pivot
 * @property {string | undefined} order such as `XYZ`, if clips give the rotation as angles
 * @property {number} position where it is in the locals
 * @property {number} rotation where it is in the locals
 * @property {number} scale where it is in the locals
 */

/** @typedef {{joint: number, inverse: Float32Array}} PaletteEntry it is the joint's world times `inverse` */
/** @typedef {{at: number, count: number, relative: boolean, texel: number}} Morph `at` is in the locals */

/**
 * The joints of a model, as numbers alone, so that every model with the same joints can share it.
 * @typedef {object} Rig
 * @property {Joint[]} joints
 * @property {PaletteEntry[]} palette
 * @property {Morph[]} morphs
 * @property {Float32Array} rest the locals: first the quaternions that clips move, then the other
 *   values that they move, and then the constants
 * @property {number} quaternionFloats how many of the locals are in the first group
 * @property {number} movingFloats how many are in the first two
 * @property {number} frameTexels
 */

/**
 * @typedef {object} SampledRig
 * @property {Rig} rig
 * @property {Float32Array} keyframes
 * @property {number} frameCount
 * @property {{slots: Uint32Array, travels: boolean}[]} timelines
 * @property {Float32Array} travel
 */

/**
 * @typedef {object} FigureData
 * @property {{duration: number, loop: boolean, eventTimes: number[]}[]} clips
 * @property {{sampled: SampledRig, masks: number[][]}[]} rigs each mask is the words of an `ib_mask`
 * @property {{points: Float32Array, groups: number, size: number, unseen: number}} probes
 */

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];

/** Blocks of the heap that point to each other, and are freed together. */
export class FigureMemory {
  #method;
  /** @type {number[]} */
  #blocks = [];
  /** @type {Map<object, number>} what kinds share is copied once */
  #addresses = new Map();

  /** @param {string} method */
  constructor(method) {
    loadPart(modelWasm);
    this.#method = method;
  }

  /**
   * Returns the address of some zeroed bytes.
   * @param {number} bytes
   */
  allocate(bytes) {
    const address = allocated(this.#method, core.ib_exchange_block(bytes));
    this.#blocks.push(address);
    heap.u8.fill(0, address, address + bytes);
    return address;
  }

  /** @type {(numbers: ArrayLike<number>, type?: 'u32' | 'f32' | 'f64', spare?: number) => number} */
  copy(numbers, type = 'u32', spare = 0) {
    const size = heap[type].BYTES_PER_ELEMENT;
    const address = this.allocate(size * (numbers.length + spare));
    heap[type].set(numbers, address / size);
    return address;
  }

  /**
   * An array of structs. `fill` must not allocate.
   * @type {<T>(items: T[], bytes: number, fill: (item: T, address: number) => void) => number}
   */
  #structs(items, bytes, fill) {
    const address = this.allocate(bytes * items.length);
    items.forEach((item, k) => fill(item, address + k * bytes));
    return address;
  }

  /**
   * Returns an `ib_rig` without keyframes.
   * @param {Rig} rig
   */
  copyRig({ joints, palette, morphs, rest, quaternionFloats, movingFloats, frameTexels }) {
    const lists = [
      this.#structs(
        joints,
        IB_JOINT.bytes,
        ({ parent, position, rotation, scale, order = '', pivot, lead }, at) => {
          const axes = [...order].reduce(
            (bits, axis, k) => bits | ('XYZ'.indexOf(axis) << (2 * k)),
            0,
          );
          heap.u32.set(
            [parent, position, rotation, scale, axes, +Boolean(pivot || lead)],
            (at + IB_JOINT.parent) / 4,
          );
          if (pivot) heap.f32.set([pivot.x, pivot.y, pivot.z], (at + IB_JOINT.pivot) / 4);
          heap.f32.set(lead ?? IDENTITY, (at + IB_JOINT.lead) / 4);
        },
      ),
      this.#structs(palette, IB_PALETTE_ENTRY.bytes, ({ joint, inverse }, at) => {
        heap.u32[(at + IB_PALETTE_ENTRY.joint) / 4] = joint;
        heap.f32.set(inverse, (at + IB_PALETTE_ENTRY.inverse) / 4);
      }),
      this.copy(morphs.flatMap(({ at, count, texel, relative }) => [at, count, texel, +relative])),
    ];
    const locals = this.copy(rest, 'f32', IB_SPARE_FLOATS);
    return this.#structs([lists], IB_RIG.bytes, (_, at) => {
      heap.u32.set(lists, (at + IB_RIG.joints) / 4);
      heap.u32.set([joints.length, palette.length, morphs.length], (at + IB_RIG.joint_count) / 4);
      heap.u32.set(
        [locals, quaternionFloats, movingFloats, rest.length, frameTexels],
        (at + IB_RIG.rest) / 4,
      );
    });
  }

  /** @param {SampledRig} sampled */
  #copySampled({ rig, keyframes, frameCount, timelines, travel }) {
    const [address, ways] = [this.copyRig(rig), this.copy(travel, 'f32')];
    const lists = [
      this.copy(keyframes, 'f32', IB_SPARE_FLOATS),
      this.copy(
        timelines.flatMap(({ slots, travels }) => [
          this.copy(slots),
          slots.length,
          travels ? ways : 0,
        ]),
      ),
    ];
    heap.u32.set([...lists, frameCount, timelines.length], (address + IB_RIG.keyframes) / 4);
    return address;
  }

  /**
   * Returns an `ib_figure`.
   * @param {FigureData} figure
   */
  copyFigure({ clips, rigs, probes }) {
    const timed = clips.map((clip) => ({ ...clip, events: this.copy(clip.eventTimes, 'f64') }));
    const lists = [
      this.#structs(timed, IB_CLIP.bytes, ({ duration, events, eventTimes, loop }, at) => {
        heap.f64[(at + IB_CLIP.duration) / 8] = duration;
        heap.u32.set([events, eventTimes.length, +loop], (at + IB_CLIP.events) / 4);
      }),
      this.copy(
        rigs.flatMap(({ sampled, masks }) => [
          remember(this.#addresses, sampled, () => this.#copySampled(sampled)),
          this.copy(masks.flat()),
          masks.length,
        ]),
      ),
    ];
    const points = this.copy(probes.points, 'f32');
    return this.#structs([lists], IB_FIGURE.bytes, (_, at) => {
      heap.u32.set([...lists, clips.length, rigs.length], (at + IB_FIGURE.clips) / 4);
      heap.u32.set([points, probes.groups], (at + IB_FIGURE.probes) / 4);
      heap.f32.set([probes.size, probes.unseen], (at + IB_FIGURE.size) / 4);
    });
  }

  free() {
    for (const block of this.#blocks.splice(0)) core.ib_heap_free(block);
  }
}

/** @typedef {(moving: Float32Array) => {worlds: Float32Array, frame: Float32Array}} Poser its views last until the next call into the core */

/**
 * Lends `use` a function that poses a rig, from the locals that move.
 * @template T
 * @param {string} method
 * @param {Rig} rig
 * @param {(pose: Poser) => T} use
 */
export function withPoser(method, rig, use) {
  const memory = new FigureMemory(method);
  try {
    const [address, locals] = [memory.copyRig(rig), memory.copy(rig.rest, 'f32', IB_SPARE_FLOATS)];
    const [worldFloats, frameFloats] = [12 * rig.joints.length, 4 * rig.frameTexels];
    const [worlds, frame] = [
      memory.allocate(4 * (worldFloats + 3 * 12)),
      memory.allocate(4 * frameFloats),
    ];
    return use((moving) => {
      heap.f32.set(moving, locals / 4);
      checkStatus(method, core.ib_rig_pose(address, locals, worlds, frame));
      return {
        worlds: heap.f32.subarray(worlds / 4, worlds / 4 + worldFloats),
        frame: heap.f32.subarray(frame / 4, frame / 4 + frameFloats),
      };
    });
  } finally {
    memory.free();
  }
}
