/**
 * three.js tells nobody when a mesh or a geometry changes, so a model's parts must be looked at. That
 * takes about half a microsecond each, mostly in cache misses, which for thousands is more than the
 * rest of a frame. So how many are looked at depends on whether more frames are sure to follow.
 */
import { RANGE_WORDS } from '../../generated/boundary.js';

/** @import { RangeTable } from '../../for-adapters.js' */
/** @import { Part } from '../drawing/part.js' */

/** A model with no more parts than this has all looked at in every frame. */
const FEW_PARTS = 512;
/** An animation is so many renders in a row, each within so many milliseconds of the last. */
const [STEADY_RENDERS, STEADY_GAP] = [16, 100];
/** In each frame of an animation: so many of the parts in view, and so many of all, each in turn. */
const [SHARE_IN_VIEW, SHARE_OF_ALL] = [128, 32];
/** A part that has changed is looked at in each of the next so many frames, since it may be animated. */
const WATCHED_RENDERS = 120;
/** Enough for a few cameras and a point light's six views. */
const MOST_TABLES = 16;

export class ChangePoller {
  /** Counts the polls. */
  round = 0;

  /** @type {(Part | undefined)[]} by their numbers in the range tables */
  #parts = [];
  #partCount = 0;
  #partsOf;
  #onChange;
  #nextOfAll = 0;
  #nextInView = 0;
  #steadyRenders = 0;
  #lastTime = 0;
  /** @type {Map<number, number>} for each kind that has lately changed, the round in which it did */
  #watched = new Map();
  /** @type {RangeTable[]} these tell what is in view. A still camera's is not built again, but counts */
  #tables = [];

  /**
   * @param {(kind: number) => Part[]} partsOf
   * @param {(kind: number) => void} onChange
   */
  constructor(partsOf, onChange) {
    this.#partsOf = partsOf;
    this.#onChange = onChange;
  }

  /**
   * @param {number} number
   * @param {Part | undefined} part nothing if the part has gone
   */
  setPart(number, part) {
    this.#partCount += part ? 1 : -1;
    this.#parts[number] = part;
  }

  /** @param {RangeTable} table just built */
  noteTable(table) {
    if (this.#tables.includes(table)) return;
    const inUse = this.#tables.filter((each) => each.words().length);
    this.#tables = [...inUse, table].slice(-MOST_TABLES);
  }

  /** @param {boolean} forRender and not for a ray, say */
  poll(forRender) {
    const parts = this.#parts;
    this.round++;
    if (this.#partCount <= FEW_PARTS) return this.#pollInTurn(parts.length);

    for (const [kind, round] of this.#watched) {
      if (this.round - round > WATCHED_RENDERS) this.#watched.delete(kind);
      else for (const part of this.#partsOf(kind)) this.#check(part);
    }
    const now = performance.now();
    if (now - this.#lastTime >= STEADY_GAP) this.#steadyRenders = 0;
    this.#lastTime = now;
    const steady = (this.#steadyRenders += Number(forRender)) > STEADY_RENDERS;
    this.#pollInTurn(steady ? SHARE_OF_ALL : FEW_PARTS);
    for (const table of this.#tables) {
      const words = table.words();
      const ranges = words.length / RANGE_WORDS;
      for (let k = 0; k < Math.min(ranges, steady ? SHARE_IN_VIEW : ranges); k++)
        this.#check(parts[words[((this.#nextInView + k) % ranges) * RANGE_WORDS + 2]]);
    }
    this.#nextInView = (this.#nextInView + SHARE_IN_VIEW) % 2 ** 30;
  }

  /** @param {number} count */
  #pollInTurn(count) {
    const parts = this.#parts;
    while (count--) this.#check(parts[(this.#nextOfAll = (this.#nextOfAll + 1) % parts.length)]);
  }

  /** @param {Part | undefined} part */
  #check(part) {
    if (!part || part.polledAt === this.round) return;
    part.polledAt = this.round;
    if (part.isAsPlaced()) return;
    const { kind = 0 } = part;
    this.#watched.set(kind, this.round);
    this.#onChange(kind);
  }
}
