/** The part of the saved form that the core leaves to its caller: the attributes, as JSON. */
import { checkStatus, core, errorOf, exchange, heap, withCopy, wordAt } from '../core/core.js';
import { checkLayout } from '../core/layout.js';
import { bytesWrittenBy, withReader } from '../core/streams.js';
import {
  IB_ALTERED,
  IB_CUT_SHORT,
  IB_OK,
  IB_SAVED_LAYOUT,
  SAVED_HEADER_BYTES,
  TRANSFER_BYTES,
} from '../generated/boundary.js';

/** @import { Layout } from '../core/layout.js' */
/** @import { Store } from '../core/store.js' */

const STRINGS = /"[^"\\]*(?:\\.[^"\\]*)*"?/g;
/** The most attributes that fit in a record take about 500 characters, besides their strings. */
const MOST_PUNCTUATION = 2 ** 14;

/** @param {Layout['fields']} fields */
export const describeFields = (fields) =>
  JSON.stringify(fields.map(({ name, size, type }) => ({ name, size, type })));

/**
 * @param {string} method
 * @param {Store} store
 */
export function serialize(method, store) {
  const buffer = store.open(method);
  const json = new TextEncoder().encode(describeFields(store.layout.custom));
  const save = (/** @type {number} */ address) =>
    bytesWrittenBy(method, (writer) => core.ib_serialize_to(buffer, address, json.length, writer));
  if (json.length > TRANSFER_BYTES) return withCopy(method, json, save);
  // This area is always there, so a full heap can still be saved.
  heap.u8.set(json, core.ib_transfer_area());
  return save(core.ib_transfer_area());
}

/** @param {Uint8Array} bytes */
const readHeader = (bytes) => withReader(bytes, (reader) => core.ib_read_layout(reader, exchange));

/**
 * Whether bytes start with a whole, sound header. Records whose first float spells the magic number do not.
 * @param {Uint8Array} bytes
 */
export const hasHeader = (bytes) =>
  bytes.length >= SAVED_HEADER_BYTES && [IB_OK, IB_CUT_SHORT].includes(readHeader(bytes));

/**
 * The layout that saved bytes have, and the options of a buffer with that layout.
 * @param {string} method
 * @param {Uint8Array} bytes
 */
export function readLayout(method, bytes) {
  checkStatus(method, readHeader(bytes));
  const rotation = Boolean(heap.u8[exchange + IB_SAVED_LAYOUT.rotation]);
  const first = wordAt(exchange + IB_SAVED_LAYOUT.first);
  const json = bytes.slice(first, first + wordAt(exchange + IB_SAVED_LAYOUT.count));
  const extraFloats = wordAt(exchange + IB_SAVED_LAYOUT.extra_floats);
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(json);
    // Names may be of any length, but megabytes of tiny items would take many times their size to parse.
    if (text.replace(STRINGS, '').length > MOST_PUNCTUATION) throw new RangeError();
    /** @type {any[]} */
    const described = JSON.parse(text);
    const attributes = Object.fromEntries(described.map(({ name, ...rest }) => [name, rest]));
    const layout = checkLayout(method, rotation, attributes);
    const inOrder = described.every(({ name }, k) => name === layout.custom[k]?.name);
    if (inOrder && layout.extraFloats === extraFloats)
      return { layout, options: { rotation, attributes } };
  } catch {
    // Whatever is wrong with the text, the library did not write it so.
  }
  throw errorOf(method, IB_ALTERED);
}
