/** Lets the core read or write bytes that stay outside the heap, so that saving needs none of it. */
import { checkStatus, core, loadCore, stream } from './core.js';

const NO_BYTES = stream.bytes;

/**
 * Lends `use` an `ib_reader` of some bytes, which must not be a view of the heap.
 * @template T
 * @param {Uint8Array} bytes
 * @param {(reader: number) => T} use
 */
export function withReader(bytes, use) {
  loadCore();
  stream.bytes = bytes;
  try {
    return use(core.ib_host_reader(Math.min(bytes.length, 2 ** 32 - 1)));
  } finally {
    stream.bytes = NO_BYTES;
  }
}

/**
 * The bytes that `save` gives to an `ib_writer`.
 * @param {string} method
 * @param {(writer: number) => number} save returns a status
 */
export function bytesWrittenBy(method, save) {
  checkStatus(method, save(core.ib_host_writer()));
  const { bytes } = stream;
  stream.bytes = NO_BYTES;
  return /** @type {Uint8Array<ArrayBuffer>} */ (bytes);
}
