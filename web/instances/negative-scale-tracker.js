import { core } from '../core/core.js';
import { sourceInternals } from '../core/source.js';

/** @import { Layout } from '../core/layout.js' */
/** @import { Store } from '../core/store.js' */
/** @import { Source } from '../core/source.js' */

/**
 * The index of a mirrored record in a range, or -1.
 * @param {{store: Store, layout: Layout}} source
 * @param {number} first
 * @param {number} count
 */
function findMirrored({ store: { start, stride }, layout }, first, count) {
  const address = (start + first * stride) * 4;
  const place = core.ib_records_find_mirrored(address, count, stride, layout.names[0] === 'matrix');
  return place < 0 ? -1 : first + place;
}

/**
 * Knows whether a source has a mirrored instance. While it has none, GL can cull back faces, which
 * is cheaper than doing so in a shader.
 */
export class NegativeScaleTracker {
  #internals;
  #version = 0;
  #membershipVersion = NaN;
  /** Other sources are rewritten without a change of `membershipVersion`. */
  #isBuffer;
  /** A mirrored record, or -1. */
  #found = -1;

  /** @param {Source} source */
  constructor(source) {
    this.#internals = sourceInternals.get(source);
    this.#isBuffer = 'setLayers' in source;
  }

  /** True also for a source that is not the library's own, which is not searched. */
  get mirrored() {
    if (!this.#internals) return true;
    const { version, count } = this.#internals.store;
    const { membershipVersion } = this.#internals.store;
    const onlyPlainMoves = this.#found < 0 && membershipVersion === this.#membershipVersion;
    this.#membershipVersion = this.#isBuffer ? membershipVersion : NaN;
    if (onlyPlainMoves) this.#version = version;
    if (version !== this.#version) {
      if (this.#found < 0) {
        const changes = this.#internals.store.changes(this.#version, 0, count);
        for (let i = 0; i < changes.length && this.#found < 0; i += 2) {
          this.#found = findMirrored(this.#internals, changes[i], changes[i + 1]);
        }
      } else if (this.#found >= count || findMirrored(this.#internals, this.#found, 1) < 0) {
        this.#found = findMirrored(this.#internals, 0, count);
      }
      this.#version = version;
    }
    return this.#found >= 0;
  }
}
