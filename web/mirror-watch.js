import { core } from './core.js';
import { MATRIX_LAYOUT } from './layout.js';
import { insides } from './source.js';

/** @import { Source } from './source.js' */

/**
 * Knows whether a source has a mirrored instance. While it has none, GL can cull back faces, which
 * is cheaper than doing so in a shader.
 */
export class MirrorWatch {
  #inside;
  #version = 0;
  /** A mirrored record, or -1. */
  #found = -1;

  /** @param {Source} source */
  constructor(source) {
    this.#inside = insides.get(source);
  }

  /** True also for a source that is not the library's own, which is not searched. */
  get mirrored() {
    if (!this.#inside) return true;
    const { store, layout } = this.#inside;
    const { version, count, start, stride } = store;
    if (version === this.#version) return this.#found >= 0;

    const matrices = Number(layout === MATRIX_LAYOUT);
    const old = this.#found;
    // With none before, only changed records matter. Else the old one is most likely still there.
    const ranges =
      old < 0 ? store.changes(this.#version, 0, count) : [old, +(old < count), 0, count];
    this.#version = version;
    this.#found = -1;
    for (let i = 0; i < ranges.length && this.#found < 0; i += 2) {
      const address = (start + ranges[i] * stride) * 4;
      const place = core.ib_records_find_mirrored(address, ranges[i + 1], stride, matrices);
      if (place >= 0) this.#found = ranges[i] + place;
    }
    return this.#found >= 0;
  }
}
