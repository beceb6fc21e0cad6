/** Writes and reads the format that docs/data.md describes. The core checks all that is read. */
import { allocated, core, exchange, heap, loadCore, withBlock } from '../core/core.js';
import { checkChecksum, checkFault, sealed } from '../core/saved-bytes.js';
import { receivePieces, sendPieces } from '../core/transfer.js';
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
import { readSideColumn, SIDE_COLUMNS, writeSideColumns } from '../core/side-columns.js';
import { replaceRecords } from './replace-records.js';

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

/** An array of the most attributes that fit in a record has about 200. */
const MOST_JSON_ITEMS = 256;

/**
 * Whether JSON has few enough items to be a list of attributes. Parsing megabytes of tiny items would
 * take many times their size in memory. The length is no guide, since names may be of any length.
 * @param {Uint8Array} text
 */
function hasFewItems(text) {
  let [items, inString] = [0, false];
  for (let at = 0; at < text.length && items <= MOST_JSON_ITEMS; at++) {
    const letter = String.fromCharCode(text[at]);
    if (letter === '"') inString = !inString;
    else if (letter === '\\') at++;
    else if (!inString && '[{,'.includes(letter)) items++;
  }
  return items <= MOST_JSON_ITEMS;
}

/**
 * The saved layout and the options of a buffer that has it, or null if that makes no sense.
 * @param {Uint8Array} text
 * @param {boolean} rotation
 * @param {number} stride
 */
function parseLayout(text, rotation, stride) {
  if (!hasFewItems(text)) return null;
  try {
    /** @type {any[]} */
    const described = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(text.slice()));
    const attributes = Object.fromEntries(described.map(({ name, ...rest }) => [name, rest]));
    const layout = checkLayout('', rotation, attributes);
    const inOrder = described.every(({ name }, k) => name === layout.custom[k]?.name);
    return inOrder && layout.stride === stride
      ? { layout, options: { rotation, attributes } }
      : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} method
 * @param {Uint8Array} ids
 * @param {number} count of instances
 */
function areIdsSound(method, ids, count) {
  const bitmapBytes = (count >> 3) + 1;
  return withBlock(method, bitmapBytes, (named) => {
    heap.u8.fill(0, named, named + bitmapBytes);
    let sound = 1;
    sendPieces(ids, 'u8', ID_SLOT.bytes, (from, _, many) => {
      sound &&= core.ib_saved_check_ids(from, many, count, named);
    });
    return sound;
  });
}

/**
 * Checks everything, with no more of the heap than a bit for each instance, and returns the parts.
 * @param {string} method
 * @param {Uint8Array} bytes
 */
export function readSaved(method, bytes) {
  loadCore();
  heap.u8.fill(0, exchange, exchange + SAVED_HEADER.bytes);
  heap.u8.set(bytes.subarray(0, SAVED_HEADER.bytes), exchange);
  const { flags, count, stride, ...ranges } = locateSections(method, bytes.length);
  checkChecksum(method, bytes);
  const rotation = Boolean(flags & SAVED_ROTATION);
  const parsed = parseLayout(bytes.subarray(...ranges.attributes), rotation, stride);
  const ids = bytes.subarray(...ranges.ids);
  if (!parsed || (ids.length && !areIdsSound(method, ids, count)))
    checkFault(method, SAVED_INCONSISTENT);
  return {
    ...parsed,
    flags,
    count,
    records: bytes.subarray(...ranges.records),
    sides: Object.fromEntries(
      Object.entries(ranges.sides).map(([name, range]) => [name, bytes.subarray(...range)]),
    ),
    ids,
  };
}

/**
 * Replaces all that a store of the saved layout holds, or throws and changes nothing.
 * @param {string} method
 * @param {Store} store
 * @param {ReturnType<typeof readSaved>} saved
 */
export function loadSaved(method, store, { flags, count, records, sides, ids }) {
  const address = store.open(method);
  const oldCount = store.count;
  allocated(method, core.ib_saved_start_loading(address, count, flags, ids.length / ID_SLOT.bytes));
  replaceRecords(method, store, records, oldCount);
  writeSideColumns(method, store, sides, 0);
  sendPieces(ids, 'u8', ID_SLOT.bytes, (from, _, many) =>
    core.ib_saved_read_ids(address, from, many),
  );
}
