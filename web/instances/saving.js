/** Writes and reads the format that docs/data.md describes. The core checks all that is read. */
import { core, exchange, heap, loadCore, withCopy } from '../core/core.js';
import { checkChecksum, checkFault, sealed } from '../core/saved-bytes.js';
import { receivePieces } from '../core/transfer.js';
import {
  SAVED_HEADER,
  SAVED_INCONSISTENT,
  SAVED_KINDS,
  SAVED_LAYERS,
  SAVED_ROTATION,
  SAVED_SECTIONS,
  ID_SLOT,
} from '../generated/boundary.js';
import { checkLayout } from '../core/layout.js';
import { readSideColumn, SIDE_COLUMNS } from '../core/side-columns.js';
import { writeBatch } from './columns.js';

/** @import { Layout } from '../core/layout.js' */
/** @import { Store } from '../core/store.js' */

/**
 * The fields of the header, which is in the exchange, and where the sections are.
 * @param {string} method
 * @param {number} length
 */
function locateSections(method, length) {
  const sections = exchange + SAVED_HEADER.bytes;
  checkFault(method, core.ib_saved_locate(exchange, length, sections));
  const field = (/** @type {number} */ offset) => heap.u32[(exchange + offset) / 4];
  const start = (/** @type {number} */ offset) => heap.u32[(sections + offset) / 4];
  /** @type {(offset: number, bytes: number) => [number, number]} */
  const range = (offset, bytes) => [start(offset), start(offset) + bytes];
  const [flags, count, stride] = [SAVED_HEADER.flags, SAVED_HEADER.count, SAVED_HEADER.stride].map(
    field,
  );
  return {
    flags,
    count,
    stride,
    attributes: range(SAVED_SECTIONS.attributes, field(SAVED_HEADER.attributes_length)),
    records: range(SAVED_SECTIONS.records, count * stride * 4),
    /** @type {Record<string, [number, number]>} */
    sides: {
      ...(flags & SAVED_LAYERS ? { layers: range(SAVED_SECTIONS.layers, count) } : {}),
      ...(flags & SAVED_KINDS ? { kind: range(SAVED_SECTIONS.kinds, 2 * count) } : {}),
    },
    ids: range(SAVED_SECTIONS.ids, field(SAVED_HEADER.id_count) * ID_SLOT.bytes),
  };
}

/**
 * @param {string} method
 * @param {{store: Store, layout: Layout}} buffer
 */
export function writeSaved(method, { store, layout }) {
  const described = layout.custom.map(({ name, size, type }) => ({ name, size, type }));
  const text = new TextEncoder().encode(JSON.stringify(described));
  core.ib_saved_describe(store.open(method), text.length, exchange);
  const bytes = new Uint8Array(heap.u32[(exchange + SAVED_HEADER.length) / 4]);
  bytes.set(heap.u8.subarray(exchange, exchange + SAVED_HEADER.bytes));
  const { attributes, records, sides, ids } = locateSections(method, bytes.length);

  bytes.set(text, attributes[0]);
  bytes.set(
    heap.u8.subarray(store.start * 4, store.start * 4 + records[1] - records[0]),
    records[0],
  );
  for (const name in sides)
    readSideColumn(method, store, SIDE_COLUMNS[name], 0, bytes.subarray(...sides[name]));
  receivePieces(bytes.subarray(...ids), 'u8', ID_SLOT.bytes, (to, first, count) =>
    core.ib_saved_write_ids(store.open(method), first, count, to),
  );
  return sealed(bytes);
}

/**
 * The options of a buffer with the saved layout, or null if that makes no sense.
 * @param {Uint8Array} text
 * @param {boolean} rotation
 * @param {number} stride
 */
function parseLayout(text, rotation, stride) {
  try {
    /** @type {any[]} */
    const described = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(text.slice()));
    const attributes = Object.fromEntries(described.map(({ name, ...rest }) => [name, rest]));
    const layout = checkLayout('', rotation, attributes);
    const inOrder = described.every(({ name }, k) => name === layout.custom[k]?.name);
    return inOrder && layout.stride === stride ? { rotation, attributes } : null;
  } catch {
    return null;
  }
}

/**
 * Checks all that can be checked with no allocation, and returns the parts.
 * @param {string} method
 * @param {Uint8Array} bytes
 */
export function readSaved(method, bytes) {
  loadCore();
  heap.u8.fill(0, exchange, exchange + SAVED_HEADER.bytes);
  heap.u8.set(bytes.subarray(0, SAVED_HEADER.bytes), exchange);
  const { flags, count, stride, attributes, records, sides, ids } = locateSections(
    method,
    bytes.length,
  );
  checkChecksum(method, bytes);
  const layout = parseLayout(
    bytes.subarray(...attributes),
    Boolean(flags & SAVED_ROTATION),
    stride,
  );
  if (!layout) checkFault(method, SAVED_INCONSISTENT);
  return {
    options: { ...layout, capacity: count },
    records: bytes.subarray(...records),
    sides: Object.fromEntries(
      Object.entries(sides).map(([name, range]) => [name, bytes.subarray(...range)]),
    ),
    ids: bytes.subarray(...ids),
  };
}

/**
 * Gives a new buffer, which has the saved records, their side columns.
 * @param {string} method
 * @param {{store: Store, layout: Layout}} buffer
 * @param {ReturnType<typeof readSaved>} saved
 */
export function restoreSideColumns(method, buffer, { sides, ids }) {
  const { count } = buffer.store;
  writeBatch(method, buffer, { count, fields: [], sides, origin: [] }, () => 0);
  const read = (/** @type {number} */ from) =>
    core.ib_saved_read_ids(buffer.store.open(method), from, ids.length / ID_SLOT.bytes);
  if (ids.length) checkFault(method, withCopy(method, ids, read));
}
