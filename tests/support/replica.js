import * as assert from 'uvu/assert';
import { sameBytes } from './checks.js';

/** A copy of a source that learns only what `changesSince` tells it. */
export class Replica {
  #source;
  #version = 0;
  #bits = new Uint32Array(0);

  constructor(source) {
    this.#source = source;
  }

  /** Catches up, checks the copy against the source, and returns how many records it took. */
  check() {
    const source = this.#source;
    const { stride, count } = source.drawInfo();
    const floats = source.pack();
    const live = new Uint32Array(floats.buffer, floats.byteOffset, floats.length);
    const bits = new Uint32Array(live.length).fill(0xdeadbeef);
    bits.set(this.#bits.subarray(0, bits.length));
    if (source.version === this.#version) assert.is(bits.length, this.#bits.length);
    assert.ok(source.version >= this.#version);

    const changes = source.changesSince(this.#version);
    let taken = 0;
    for (let i = 0, end = 0; i < changes.length; i += 2) {
      assert.ok(changes[i] >= end && changes[i + 1] > 0, 'sorted and disjoint');
      end = changes[i] + changes[i + 1];
      assert.ok(end <= count, 'inside the count');
      const start = (changes[i] * stride) / 4;
      bits.set(live.subarray(start, (end * stride) / 4), start);
      taken += changes[i + 1];
    }
    sameBytes(bits, live, 'replicated records');
    this.#bits = bits;
    this.#version = source.version;
    return taken;
  }
}
