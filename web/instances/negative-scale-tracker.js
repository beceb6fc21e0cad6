import { core } from '../core/core.js';
import { stores } from '../core/source.js';

/** @import { Source } from '../core/source.js' */
/** @import { Store } from '../core/store.js' */

/**
 * The index of a mirrored record in a range, or -1.
 * @param {Store} store
 * @param {number} first
 * @param {number} count
 */
function findMirrored({ start, stride, layout }, first, count) {
  const address = (start + first * stride) * 4;
  const place = core.ib_records_find_mirrored(address, count, stride, layout.names[0] === 'matrix');
  return place < 0 ? -1 : first + place;
}

/**
 * Knows whether a source has a mirrored instance. While it has none, GL can cull back faces, which
 * is cheaper than doing so in a shader.
 */
export class NegativeScaleTracker {
  #store;
  #version = 0;
  #membershipVersion = NaN;
  /** Other sources are rewritten without a change of `membershipVersion`. */
  #isBuffer;
  /** A mirrored record, or -1. */
  #found = -1;

  /** @param {Source} source */
  constructor(source) {
    this.#store = stores.get(source);
    this.#isBuffer = 'setLayers' in source;
  }

  /** True also for a source that is not the library's own, which is not searched. */
  anyMirrored() {
    const store = this.#store;
    if (!store) return true;
    const { version, count, membershipVersion } = store;
    const onlyPlainMoves = this.#found < 0 && membershipVersion === this.#membershipVersion;
    if (version !== this.#version && !onlyPlainMoves) {
      if (this.#found < 0) {
        const changes = store.changes(this.#version, 0, count);
        for (let i = 0; i < changes.length && this.#found < 0; i += 2)
          this.#found = findMirrored(store, changes[i], changes[i + 1]);
      } else if (this.#found >= count || findMirrored(store, this.#found, 1) < 0) {
        this.#found = findMirrored(store, 0, count);
      }
    }
    this.#version = version;
    this.#membershipVersion = this.#isBuffer ? membershipVersion : NaN;
    return this.#found >= 0;
  }
}
