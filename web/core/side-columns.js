/** The values that follow an instance without being in its record, as columns. */
import { ALL_LAYERS, HIDDEN_LAYERS, KINDS } from '../generated/boundary.js';
import { checkKind, checkLayers } from '../base/check.js';
import { allocated, core } from './core.js';
import { receivePieces, sendPieces } from './transfer.js';

/** @import { NumberCheck } from '../base/check.js' */
/** @import { Store } from './store.js' */

/** @typedef {{id: number, Type: Uint8ArrayConstructor | Uint16ArrayConstructor, check: NumberCheck, initial: number}} SideColumn */

/** @type {Record<string, SideColumn>} */
export const SIDE_COLUMNS = {
  layers: { id: HIDDEN_LAYERS, Type: Uint8Array, check: checkLayers, initial: ALL_LAYERS },
  kind: { id: KINDS, Type: Uint16Array, check: checkKind, initial: 0 },
};

/** @param {ArrayBufferView} values */
const bytesOf = (values) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength);

/** @type {(method: string, store: Store, column: SideColumn, first: number, values: ArrayBufferView) => void} */
export function readSideColumn(method, store, { id, Type }, first, values) {
  receivePieces(bytesOf(values), 'u8', Type.BYTES_PER_ELEMENT, (to, row, count) =>
    core.ib_side_read(store.open(method), id, first + row, count, to),
  );
}

/**
 * A copy of some instances' kinds, even if an attribute has that name.
 * @type {(method: string, store: Store, first: number, count: number) => Uint16Array}
 */
export function readKinds(method, store, first, count) {
  const kinds = new Uint16Array(count);
  readSideColumn(method, store, SIDE_COLUMNS.kind, first, kinds);
  return kinds;
}

/** @typedef {Record<string, ArrayBufferView>} SideValues by the name of a side column */

/**
 * Makes room for the columns, so that writing them cannot fail.
 * @type {(method: string, store: Store, sides: SideValues) => void}
 */
export function reserveSideColumns(method, store, sides) {
  for (const name in sides)
    allocated(method, core.ib_side_use(store.open(method), SIDE_COLUMNS[name].id));
}

/**
 * Marks only the records whose values change.
 * @type {(method: string, store: Store, sides: SideValues, first: number) => void}
 */
export function writeSideColumns(method, store, sides, first) {
  for (const name in sides) {
    const { id, Type } = SIDE_COLUMNS[name];
    sendPieces(bytesOf(sides[name]), 'u8', Type.BYTES_PER_ELEMENT, (from, row, count) =>
      core.ib_side_write(store.open(method), id, first + row, count, from),
    );
  }
}
